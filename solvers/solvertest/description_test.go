package solvertest_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nqueens/nqueens/solvers"
	"github.com/nqueens/nqueens/solvers/backtrack"
	"github.com/nqueens/nqueens/solvers/solvertest"
)

// A described solver is backtrack with two options, and with its description or
// its run tampered with.
type described struct {
	solvers.Solver
	style    string
	depth    int
	describe func(*described, *solvers.Description)
	run      func(described, *solvers.Request)
}

func (s described) Describe() solvers.Description {
	d := solvers.Description{
		Stats: map[string]string{"threads": "as asked", "row_NN": "a series"},
		Options: []solvers.Option{
			solvers.ChoiceOption(&s.style, "style", "how to search", "plain", "fancy"),
			solvers.IntOption(&s.depth, "depth", "how far to look", 0, 9),
		},
		Configured: func() (solvers.Solver, error) { return s, nil },
	}
	if s.describe != nil {
		s.describe(&s, &d)
	}
	return d
}

func (s described) Run(ctx context.Context, r solvers.Request) (solvers.Result, error) {
	if s.run != nil {
		s.run(s, &r)
	}
	result, err := s.Solver.Run(ctx, r)
	result.Stats = map[string]uint64{"threads": uint64(r.Threads), "row_07": 1}
	return result, err
}

type describedByPointer struct{ solvers.Solver }

func (*describedByPointer) Describe() solvers.Description { return solvers.Description{} }

func TestDescriptionOutOfReachIsFound(t *testing.T) {
	require.ErrorContains(t, solvertest.Check(describedByPointer{backtrack.New()}), "pointer receiver")
}

func TestEachFaultOfADescriptionIsFound(t *testing.T) {
	sound := described{Solver: backtrack.New(), style: "plain"}
	require.NoError(t, solvertest.Check(sound))

	shared := 0
	for message, describe := range map[string]func(*described, *solvers.Description){
		`no meaning for the statistic "threads"`: func(_ *described, d *solvers.Description) { d.Stats = map[string]string{"row_NN": "a series"} },
		"no Configured":                          func(_ *described, d *solvers.Description) { d.Configured = nil },
		"two options have one name":              func(_ *described, d *solvers.Description) { d.Options[1].Name = "style" },
		`"Look-Ahead" cannot name an option`:     func(_ *described, d *solvers.Description) { d.Options[1].Name = "Look-Ahead" },
		"depth needs a meaning":                  func(_ *described, d *solvers.Description) { d.Options[1].Meaning = "" },
		"the default of the option depth": func(s *described, d *solvers.Description) {
			d.Options[1] = solvers.IntOption(&s.depth, "depth", "how far to look", 1, 9)
		},
		"with a function such as IntOption": func(_ *described, d *solvers.Description) {
			d.Options[1] = solvers.Option{Name: "depth", Meaning: "how far to look"}
		},
		"must point into a copy": func(_ *described, d *solvers.Description) {
			d.Options[1] = solvers.IntOption(&shared, "depth", "how far to look", 0, 9)
		},
		"with style=fancy: the solver that Configured returns lacks the value": func(s *described, d *solvers.Description) {
			stale := *s
			d.Configured = func() (solvers.Solver, error) { return stale, nil }
		},
	} {
		s := sound
		s.describe = describe
		require.ErrorContains(t, solvertest.Check(s), message)
	}

	for message, run := range map[string]func(described, *solvers.Request){
		"does not say Random": func(_ described, r *solvers.Request) { r.Threads = int(r.Seed) },
		"with style=fancy: count": func(s described, r *solvers.Request) {
			if s.style == "fancy" {
				r.Problem.Blocked = nil
			}
		},
		"with depth=1: count": func(s described, r *solvers.Request) {
			if s.depth > 0 {
				r.Problem.Placed = nil
			}
		},
	} {
		s := sound
		s.run = run
		require.ErrorContains(t, solvertest.Check(s), message)
	}
}
