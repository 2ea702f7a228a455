package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/cli/internal/anneal"
	"github.com/nqueens/nqueens/cli/internal/uniform"
	"github.com/nqueens/nqueens/internal/console"
	"github.com/nqueens/nqueens/internal/input"
	"github.com/nqueens/nqueens/internal/words"
	"github.com/nqueens/nqueens/queens"
	"github.com/nqueens/nqueens/solvers"
)

// exactFreeRows is the most rows without a placed queen at which a sample is exact
// unless --method says otherwise. A draw then takes a second or so.
const exactFreeRows = 24

type sampleOptions struct {
	question
	count  int64
	method string
}

func (a *app) sampleCommand() *cobra.Command {
	var o sampleOptions
	cmd := &cobra.Command{
		Use:   "sample PROBLEM",
		Short: "Draw solutions uniformly at random",
		Long: fmt.Sprintf(`Draw solutions uniformly at random, one a line. The draws are independent, so a
solution may come twice. With up to %d rows that have no placed queen, they are
exactly uniform. Beyond, they come from a Markov chain, and are approximate.`, exactFreeRows) + "\n\n" + input.Help,
		Example: `  nqueens sample 20 --count 5 --seed 1
  nqueens sample 12 --place 1,3 --count 1000 --json
  nqueens sample 1000`,
		Args: console.Arguments("PROBLEM"),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch err := o.validate(); {
			case err != nil:
				return err
			case o.count < 1:
				return fmt.Errorf("--count %d is out of range; give 1 or more", o.count)
			case cmd.Flags().Changed("method") && o.method != "exact" && o.method != "chain":
				return fmt.Errorf("unknown --method %q; the methods are exact and chain", o.method)
			}
			return a.eachProblem(cmd.Context(), &o.problems, args[0], func(item input.Item) error {
				return a.sample(cmd.Context(), item, &o)
			})
		},
	}
	set := cmd.Flags()
	o.bindSampling(set, "timeout")
	o.problems.Bind(set)
	set.Int64Var(&o.count, "count", 1, "draw `K` solutions")
	set.StringVar(&o.method, "method", "", "exact, or chain for the Markov chain; by default exact where that is quick")
	_ = cmd.RegisterFlagCompletionFunc("method", afterCommas([]string{"exact", "chain"})) // the flag exists
	return cmd
}

func (a *app) sample(ctx context.Context, item input.Item, o *sampleOptions) error {
	// The chain takes no other rules, so those are left to the exact method, however slow.
	p := item.Problem
	exact := o.method == "exact" || o.method == "" && (freeRows(p) <= exactFreeRows || p.HasOtherRules())
	head, separator, tail := []byte(item.Prefix()), byte(' '), "\n"
	if o.json {
		object, err := json.Marshal(struct {
			subject
			Exact bool `json:"exact"`
		}{subjectOf(item), exact})
		if err != nil {
			return err
		}
		head, separator, tail = slices.Concat(object[:len(object)-1], []byte(`,"board":[`)), ',', "]}\n" // the object goes on
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if o.timeout > 0 {
		ctx, stop = context.WithTimeout(ctx, o.timeout)
		defer stop()
	}
	out := newPromptWriter(a.stdout, stop)
	var (
		drawn int64
		text  []byte
		wrong error
	)
	err := a.draw(ctx, item, o, exact, func(b queens.Board) bool {
		if wrong = queens.Verify(p, b); wrong != nil {
			return false
		}
		drawn++
		text = append(appendColumns(append(text[:0], head...), b, separator), tail...)
		return out.write(text) && drawn < o.count
	})
	switch failure := out.close(); {
	case failure != nil:
		return failure
	case wrong != nil:
		return console.CheckFailed.Wrap(fmt.Errorf("%w: %w", solvers.ErrWrongAnswer, wrong))
	case errors.Is(err, uniform.ErrNoSolution):
		a.notef("%sthere is no solution to draw", item.Prefix())
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return console.Stopped.Wrap(fmt.Errorf("timeout: %d of %d solutions were drawn within %s", drawn, o.count, words.Seconds(o.timeout.Seconds())))
	case errors.Is(err, solvers.ErrGaveUp):
		return console.Stopped.Wrap(fmt.Errorf("%w; try solve, or --method exact", err))
	}
	return err
}

func (a *app) draw(ctx context.Context, item input.Item, o *sampleOptions, exact bool, yield func(queens.Board) bool) error {
	if exact {
		return uniform.Sample(ctx, item.Problem, o.count, o.seed, o.threads, yield)
	}
	model, err := anneal.New(item.Problem)
	if err != nil {
		return err
	}
	if model == nil {
		return uniform.ErrNoSolution
	}
	a.notef("%sthis sample comes from a Markov chain, so it is only approximately uniform", item.Prefix())
	return model.Sample(ctx, o.seed, yield)
}
