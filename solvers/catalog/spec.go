package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens/nqueens/solvers"
)

// A Spec names a solver and its settings.
type Spec struct {
	Name string // "name" or "name:variant"

	// Options has values for the options in the solver's description, by name.
	Options map[string]string

	// The rest are short forms of the options encoding, group_size,
	// blocked_units and args. A zero value says nothing.
	Encoding     string   // the at-most-one encoding; empty lets the solver pick
	GroupSize    int      // of an encoding that forms groups; zero is its default
	BlockedUnits bool     // blocked squares stay in their groups, as unit clauses
	Args         []string // further arguments for an external program
}

// Solver returns the solver that spec describes. It refuses settings that the
// solver has no use for.
func (c *Catalog) Solver(spec Spec) (solvers.Solver, error) {
	e, err := c.Lookup(spec.Name)
	if err != nil {
		return nil, err
	}
	values, err := spec.values(solvers.Describe(e.Solver).Options)
	if err != nil {
		return nil, err
	}
	solver, err := solvers.Configure(e.Solver, values)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", spec.Name, err)
	}
	return solver, nil
}

// values returns the options of s with its short forms among them, for a solver
// that has the declared ones.
func (s Spec) values(declared []solvers.Option) (map[string]string, error) {
	values := map[string]string{}
	maps.Copy(values, s.Options)

	// The name sat:ENCODING says the encoding, and the settings may only repeat it.
	if named, ok := strings.CutPrefix(s.Name, satPrefix); ok {
		for _, encoding := range []string{s.Encoding, values["encoding"]} {
			if encoding != "" && encoding != named {
				return nil, fmt.Errorf("the solver %s cannot have the encoding %q; name one encoding", s.Name, encoding)
			}
		}
		s.Encoding = ""
		delete(values, "encoding")
	}

	const satSolvers = "sat and external:PROGRAM"
	for _, short := range []struct {
		given                        bool
		name, value, refusal, takers string
	}{
		{len(s.Args) > 0, "args", solvers.WordsOption(&s.Args, "", "").Value, "takes no arguments", "one that runs an outside program"},
		{s.Encoding != "", "encoding", s.Encoding, "has no use for an encoding", satSolvers},
		{s.GroupSize != 0, "group_size", strconv.Itoa(s.GroupSize), "has no use for a group size", satSolvers},
		{s.BlockedUnits, "blocked_units", "true", "has no use for blocked squares as unit clauses", satSolvers},
	} {
		if !short.given {
			continue
		}
		if !slices.ContainsFunc(declared, func(o solvers.Option) bool { return o.Name == short.name }) {
			return nil, fmt.Errorf("the solver %s %s; that is for %s", s.Name, short.refusal, short.takers)
		}
		if other, ok := values[short.name]; ok && other != short.value {
			return nil, fmt.Errorf("the option %s is given twice, as %q and as %q", short.name, short.value, other)
		}
		values[short.name] = short.value
	}
	return values, nil
}
