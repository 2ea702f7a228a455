package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/nqueens/nqueens/internal/console"
	"github.com/nqueens/nqueens/internal/drat"
	"github.com/nqueens/nqueens/queens"
	"github.com/nqueens/nqueens/solvers"
)

// prove runs the task, and saves the proof at path if there is no solution.
// The proof grows in a draft, so that no part of one ever takes the place of a
// file. A pipe or a device gets it as it comes.
func (t task) prove(ctx context.Context, path string) (solvers.Result, error) {
	prover, ok := t.solver.(solvers.Prover)
	if !ok {
		return solvers.Result{}, solvers.Unsupported(t.solverName + " cannot write a proof; exactcover can, and so can external:cadical")
	}
	draft := fmt.Sprintf("%s.%d.new", path, os.Getpid())
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		draft = path
	} else {
		defer func() { _ = os.Remove(draft) }()
	}
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return solvers.Result{}, fmt.Errorf("cannot write the proof %s: %w", path, errors.Unwrap(err))
	}
	result, err := prover.Prove(ctx, t.request, file)
	t.announce(result)
	saveErr := file.Close()
	if err != nil || !result.Complete || result.Board != nil {
		return result, runError(err)
	}
	if saveErr == nil && draft != path {
		saveErr = os.Rename(draft, path)
	}
	return result, console.Stopped.Wrap(saveErr)
}

func (a *app) verifyProof(ctx context.Context, p queens.Problem, name string, proof io.Reader) error {
	if err := drat.Refutes(ctx, p, proof); err != nil {
		return withStatus(fmt.Errorf("%s: %w", name, err))
	}
	_, err := fmt.Fprintln(a.stdout, "ok: the proof shows that there is no solution")
	return err
}
