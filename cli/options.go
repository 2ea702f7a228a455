package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/encoders"
	"github.com/nqueens/nqueens/solvers"
	"github.com/nqueens/nqueens/solvers/catalog"
	"github.com/nqueens/nqueens/solvers/sat"
)

// tuningFlags change how a command works, rather than what it answers. The help
// of each command lists them apart.
var tuningFlags = []string{
	"option", "encoding", "group-size", "blocked-units", "solver-arg",
	"threads", "jobs", "kernel", "memory", "shard", "progress", "trace", "clock", "depends", "retry", "rerun",
}

// bindOptions adds --option and its short forms to a command.
func bindOptions(set *pflag.FlagSet, spec *catalog.Spec) {
	spec.Options = map[string]string{}
	set.Func("option", "set one of the solver's options as `KEY=VALUE`; 'nqueens solvers NAME' lists them (repeatable)", func(text string) error {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("give KEY=VALUE, as in encoding=product")
		}
		if earlier, ok := spec.Options[key]; ok && earlier != value {
			return fmt.Errorf("%s is %q already; to try several values, use compare", key, earlier)
		}
		spec.Options[key] = value
		return nil
	})
	set.StringVar(&spec.Encoding, "encoding", "", satOption("encoding").Meaning)
	bindFormulaFlags(set, spec)
	set.StringArrayVar(&spec.Args, "solver-arg", nil, "pass this `argument` to the solver's outside program (repeatable)")
}

func bindFormulaFlags(set *pflag.FlagSet, spec *catalog.Spec) {
	set.IntVar(&spec.GroupSize, "group-size", 0, satOption("group_size").Meaning)
	set.BoolVar(&spec.BlockedUnits, "blocked-units", false, satOption("blocked_units").Meaning)
}

// satOption returns the option for which a flag is short.
func satOption(name string) solvers.Option {
	options := solvers.Describe(sat.New(encoders.Options{})).Options
	return options[slices.IndexFunc(options, func(o solvers.Option) bool { return o.Name == name })]
}

// encodingAnnouncer names the encoding that plain sat picks, each time that it
// differs from the last. A JSON line has it already.
func (a *app) encodingAnnouncer(q *question) func(solvers.Result) {
	picks := q.spec.Name == "sat" && q.spec.Encoding == "" && q.spec.Options["encoding"] == ""
	last := ""
	return func(result solvers.Result) {
		if encoding := result.Params["encoding"]; picks && !q.json && encoding != "" && encoding != last {
			a.notef("sat picked the %s encoding", encoding)
			last = encoding
		}
	}
}
