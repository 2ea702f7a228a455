package trace

import (
	"fmt"

	"github.com/nqueens/nqueens/queens"
)

// objection takes a square that is no candidate, or that one of the search's
// queens attacks, and gives the first reason why it cannot take a queen.
func (t *Tracer) objection(s queens.Square) string {
	if t.blocked[s] {
		return "blocked"
	}
	for _, queen := range t.queens {
		if how := t.attack(s, queen); how != "" {
			return fmt.Sprintf("%s the queen at %v", how, queen)
		}
	}
	for _, queen := range t.problem.Placed {
		if how := t.attack(s, queen); how != "" && queen != s {
			return fmt.Sprintf("%s the placed queen at %v", how, queen)
		}
	}
	return "on an excluded diagonal"
}

// attack says how two squares attack each other, if they do, in words that go
// before the name of one.
func (t *Tracer) attack(a, b queens.Square) string {
	n, torus := t.problem.N, t.problem.Torus
	sums, differences := a.Row+a.Column-(b.Row+b.Column), a.Row-a.Column-(b.Row-b.Column)
	switch {
	case a.Row == b.Row:
		return "same row as"
	case a.Column == b.Column:
		return "same column as"
	case sums == 0 || torus && sums%n == 0:
		return "same rising diagonal as"
	case differences == 0 || torus && differences%n == 0:
		return "same falling diagonal as"
	case t.problem.Attacks(a, b):
		return "a jump from"
	}
	return ""
}
