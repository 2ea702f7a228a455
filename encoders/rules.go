package encoders

import (
	"iter"
	"slices"

	"github.com/nqueens/nqueens/queens"
)

// The other rules, as a grid sees them. A torus joins diagonals into longer lines.
// A leaper adds pairs of squares, of which at most one holds a queen.

// pieces returns the lines of the flat board that make up a line. On a torus,
// diagonal k takes in diagonal k+n, which is left without squares of its own.
func (g *grid) pieces(line int) []int {
	switch other, isJoined := g.partner(line); {
	case !isJoined:
		return []int{line}
	case other > line:
		return []int{line, other}
	}
	return nil
}

// partner returns the diagonal that the torus joins to a line, if there is one.
func (g *grid) partner(line int) (int, bool) {
	if !g.torus || g.needsQueen(line) {
		return 0, false
	}
	index := (line - 2*g.n) % (2*g.n - 1)
	if index >= g.n {
		return line - g.n, true
	}
	return line + g.n, index < g.n-1
}

// jumpsDown returns one jump for each two that are each other's reverse.
func jumpsDown(p queens.Problem) []queens.Jump {
	jumps := p.Jumps()
	return jumps[len(jumps)/2:]
}

// jumpPairs yields each two squares that are a jump apart, the upper one first.
// Unless all are wanted, it keeps to the open ones.
func (g *grid) jumpPairs(all bool) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for _, jump := range g.jumps {
			for row := range g.n - jump.Rows {
				for column := max(0, -jump.Columns); column < min(g.n, g.n-jump.Columns); column++ {
					from, to := row*g.n+column, (row+jump.Rows)*g.n+column+jump.Columns
					if (all || g.open[from] && g.open[to]) && !yield(from, to) {
						return
					}
				}
			}
		}
	}
}

// countJumpPairs returns the number of pairs that jumpPairs yields.
func (g *grid) countJumpPairs(all bool) (count int64) {
	if all || slices.Min(g.lengths[:g.n]) == g.n { // without a step for each square
		for _, jump := range g.jumps {
			count += int64(g.n-jump.Rows) * int64(g.n-max(jump.Columns, -jump.Columns))
		}
		return count
	}
	for range g.jumpPairs(false) {
		count++
	}
	return count
}
