package external

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqueens/nqueens/internal/program"
	"github.com/nqueens/nqueens/solvers"
)

// A dialect is a way in which a program departs from the SAT competition's
// conventions, or goes beyond them.
type dialect string

const (
	competition dialect = ""
	cadical     dialect = "cadical"
	kissat      dialect = "kissat"
	glucose     dialect = "glucose"
	minisat     dialect = "minisat"
	picosat     dialect = "picosat"
	clasp       dialect = "clasp"
)

// dialectOf goes by the start of the program's name, so that clasp-3.4 and
// minisat.exe are known too.
func dialectOf(name string) dialect {
	for _, d := range []dialect{cadical, kissat, glucose, minisat, picosat, clasp} {
		if strings.HasPrefix(strings.ToLower(filepath.Base(name)), string(d)) {
			return d
		}
	}
	return competition
}

// proofArguments returns what goes before and after the other arguments to have
// a DRAT proof written to path as text, or nothing if the program cannot write one.
// CryptoMiniSat is left out: its proofs are FRAT, which is another format.
func (d dialect) proofArguments(path string) (before, after []string) {
	switch d {
	case cadical, kissat:
		return []string{"--no-binary"}, []string{path}
	case glucose:
		return []string{"-certified", "-certified-output=" + path}, nil
	case picosat:
		return []string{"-R", path}, nil
	}
	return nil, nil
}

// arguments returns the whole command line after the program's name.
func (d dialect) arguments(mode solvers.Mode, own []string, f *files) []string {
	var args []string
	switch d {
	case minisat:
		return slices.Concat(own, []string{f.path(f.formula), f.path(f.result)})
	case glucose:
		args = []string{"-model"}
	case picosat:
		args = []string{"-v"} // the version and statistics
	case clasp:
		args = program.Offer(own, "--stats -s", "--stats")
		if mode == solvers.Count {
			args = append(args, program.Offer(own, "--quiet -q", "--quiet=1")...) // print the last model alone
			// All models that differ in the squares. These are not the
			// user's to change: the count would be of something else.
			args = append(args, "--models=0", "--parse-ext", "--project")
		}
	}
	return slices.Concat(args, own, []string{f.path(f.formula)})
}
