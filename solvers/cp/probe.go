package cp

import (
	"context"
	"math/rand/v2"

	"github.com/nqueens/nqueens/internal/probe"
	"github.com/nqueens/nqueens/queens"
	"github.com/nqueens/nqueens/solvers"
)

// Probes implements [probe.Tree]. It refuses a search in which one branch
// depends on what happened in another, for a probe sees only one.
func (s solver) Probes(r solvers.Request) (func() probe.Probe, error) {
	switch {
	case s.propagation == Backjump:
		return nil, s.Refuse("skips branches for what it met in others, so a probe cannot estimate its tree; that of cp:none is an upper bound")
	case s.order == domWdeg:
		return nil, s.Refuse("learns from its failures with order=%s, so a probe cannot estimate its tree; try order=%s", domWdeg, fewestValues)
	}
	return func() probe.Probe {
		search := newSearch(context.Background(), r, s.settings, func(queens.Board) bool { return true })
		return func(ctx context.Context, random *rand.Rand) (probe.Guess, error) {
			search.ctx = ctx
			guess := search.probe(search.exploreRoot, random)
			return guess, search.err
		}
	}, nil
}

// probe guesses the nodes and solutions that explore would find. It runs the real
// search one level at a time, and twice: to count the choices that survive
// propagation, and then to follow one of them.
func (s *search) probe(explore func(), random *rand.Rand) probe.Guess {
	seed, nodes, solutions := random.Uint64(), s.nodes, s.solutions
	survivors := 0
	s.level(explore, seed, func() { survivors++ })
	guess := probe.Guess{Nodes: float64(s.nodes - nodes), Solutions: float64(s.solutions - solutions)}
	if survivors == 0 {
		return guess
	}
	skip := random.IntN(survivors)
	s.level(explore, seed, func() {
		if skip--; skip < 0 {
			below := s.probe(s.explore, random)
			guess.Nodes += float64(survivors) * below.Nodes
			guess.Solutions += float64(survivors) * below.Solutions
			s.hasEnough = true
		}
	})
	return guess
}

// level explores, but calls survived where the search would go deeper. The seed
// gives both passes the same random order of values.
func (s *search) level(explore func(), seed uint64, survived func()) {
	start, propagate := s.mark(), lookAheads[s.propagation]
	s.random, s.hasEnough = rand.New(rand.NewPCG(seed, 0)), false
	s.propagate = func(_ *search, since mark) bool {
		isChoice := len(s.queens) > since.queens // not the root, or a square given up
		isAlive := propagate(s, since)
		if isAlive && isChoice {
			survived()
			return false
		}
		return isAlive
	}
	explore()
	s.undo(start)
}
