package cli

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/pflag"

	"github.com/nqueens/nqueens/internal/console"
	"github.com/nqueens/nqueens/internal/cpu"
	"github.com/nqueens/nqueens/internal/units"
	"github.com/nqueens/nqueens/internal/units/ledger"
	"github.com/nqueens/nqueens/solvers"
	"github.com/nqueens/nqueens/solvers/catalog"
)

// bindSampling binds those flags of a question that estimate and audit share.
func (q *question) bindSampling(set *pflag.FlagSet) {
	set.IntVar(&q.threads, "threads", runtime.GOMAXPROCS(0), "the most threads to use")
	set.Uint64Var(&q.seed, "seed", 0, "the seed that picks the sample")
	set.BoolVar(&q.json, "json", false, "print one JSON object a line")
	q.mode, q.kernel = solvers.Count, cpu.Auto
}

func cutterOf(solver solvers.Solver, name string) (units.Cutter, error) {
	cutter, ok := solver.(units.Cutter)
	if !ok {
		return nil, solvers.Unsupported(fmt.Sprintf("%s does not cut a count into units; use colours, halves or bitboard", name))
	}
	return cutter, nil
}

// recut returns the plan of a stored count, by the solver that began it. A scheme
// names one of this module's solvers, even if a program has given that name to its own.
func recut(id units.Identity, r solvers.Request) (units.Plan, error) {
	solver, err := catalog.Default().Solver(catalog.Spec{Name: id.Solver()})
	if err != nil {
		return nil, fmt.Errorf("no solver here cuts units by %s", id.Scheme)
	}
	cutter, err := cutterOf(solver, id.Solver())
	if err != nil {
		return nil, err
	}
	return id.Recut(cutter, r)
}

// withLedgerStatus gives an error from reading or opening a ledger its exit status.
func withLedgerStatus(err error) error {
	if _, faulty := errors.AsType[ledger.Fault](err); faulty {
		return console.CheckFailed.Wrap(err)
	} else if errors.Is(err, ledger.ErrWrite) {
		return console.Stopped.Wrap(err)
	}
	return err
}
