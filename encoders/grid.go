package encoders

import (
	"slices"

	"github.com/nqueens/nqueens/queens"
)

// A grid is the board as a formula sees it. Squares are numbered from 0, row by
// row. Lines are numbered too: n rows, n columns, 2n-1 falling diagonals and
// 2n-1 rising ones. On a torus, see pieces.
type grid struct {
	n       int
	open    []bool // by square: nothing in the problem keeps a queen off it
	lengths []int  // by line: its open squares

	torus bool
	jumps []queens.Jump // those that lead down
}

// newGrid closes each square that is blocked, on an excluded diagonal, or
// attacked by a placed queen. p is normalized.
func newGrid(p queens.Problem) grid {
	n := p.N
	g := grid{n: n, lengths: make([]int, 6*n-2), torus: p.Torus, jumps: jumpsDown(p)}
	if len(p.Placed)+len(p.Excluded) > 0 {
		g.openFreeSquares(p)
	} else { // the same, without a step for each square
		g.open = slices.Repeat([]bool{true}, n*n)
		for line := range g.lengths {
			_, _, g.lengths[line] = g.span(line)
		}
	}
	for _, s := range p.Blocked {
		g.close(s)
	}
	for _, jump := range p.Jumps() {
		for _, queen := range p.Placed {
			if s, ok := jump.From(queen, n); ok {
				g.close(s)
			}
		}
	}
	return g
}

func (g *grid) close(s queens.Square) {
	if g.open[s.Row*g.n+s.Column] {
		g.set(s.Row, s.Column, false)
	}
}

// openFreeSquares opens each square whose four lines hold no queen but its own,
// and are not excluded, nor joined by the torus to a queen's diagonal.
func (g *grid) openFreeSquares(p queens.Problem) {
	const shut = 2 // so many queens leave a line no square, not even their own
	n := g.n
	g.open = make([]bool, n*n)
	placed := make([]int, len(g.lengths)) // by line
	for _, s := range p.Placed {
		for _, line := range g.linesThrough(s.Row, s.Column) {
			placed[line]++
			if other, isJoined := g.partner(line); isJoined {
				placed[other] = shut
			}
		}
	}
	for _, d := range p.Excluded {
		placed[g.lineOf(d)] = shut
	}
	admit := func(row, column, own int) {
		lines := g.linesThrough(row, column)
		if placed[lines[0]] == own && placed[lines[1]] == own && placed[lines[2]] == own && placed[lines[3]] == own {
			g.set(row, column, true)
		}
	}
	for row := range n {
		for column := 0; column < n && placed[row] == 0; column++ {
			admit(row, column, 0)
		}
	}
	for _, s := range p.Placed {
		admit(s.Row, s.Column, 1)
	}
}

// set changes the state of a square.
func (g *grid) set(row, column int, open bool) {
	g.open[row*g.n+column] = open
	change := -1
	if open {
		change = 1
	}
	for _, line := range g.linesThrough(row, column) {
		g.lengths[line] += change
	}
}

func (g *grid) linesThrough(row, column int) [4]int {
	n := g.n
	return [4]int{row, n + column, 2*n + (row - column + n - 1), 4*n - 1 + (row + column)}
}

func (g *grid) lineOf(d queens.Diagonal) int { return 2*g.n + int(d.Direction)*(2*g.n-1) + d.Index }

func (g *grid) needsQueen(line int) bool { return line < 2*g.n }

// span locates the squares of a line, open or not.
func (g *grid) span(line int) (first, step, length int) {
	n := g.n
	switch {
	case line < n:
		return line * n, 1, n
	case line < 2*n:
		return line - n, n, n
	case line < 4*n-1:
		difference := line - 2*n - (n - 1)
		return max(difference, 0)*n + max(-difference, 0), n + 1, n - max(difference, -difference)
	}
	sum := line - (4*n - 1)
	row := max(sum-(n-1), 0)
	return row*n + sum - row, n - 1, min(sum+1, 2*n-1-sum)
}

// squaresOf returns the squares that span locates.
func (g *grid) squaresOf(line int) (squares []queens.Square) {
	for square, step, length := g.span(line); len(squares) < length; square += step {
		squares = append(squares, g.square(square))
	}
	return squares
}

func (g *grid) square(number int) queens.Square {
	return queens.Square{Row: number / g.n, Column: number % g.n}
}
