package halves

import (
	"slices"

	"github.com/nqueens/nqueens/queens"
)

// The cuts fall after n/2 rows and n/2 columns, so the middle row of an odd
// board belongs to the bottom, and its middle column to the right.
const (
	top, bottom = 0, 1 // the halves
	left, right = 0, 1 // the sides
)

// A lineSet is a set of the rows of one half, or of the columns of one side.
// Bit 0 is the line at the edge of the board, and a middle line comes last.
type lineSet uint32

func (s lineSet) has(line int) bool { return s>>line&1 != 0 }

// A board says where queens may stand: board[row] has a bit for each column.
type board []uint32

func candidatesOf(p queens.Problem) board {
	b, isCandidate := make(board, p.N), p.Candidates()
	for row := range b {
		for column := range b {
			if isCandidate(queens.Square{Row: row, Column: column}) {
				b[row] |= 1 << column
			}
		}
	}
	return b
}

func (b board) allows(row, column int) bool { return b[row]>>column&1 != 0 }

// lines returns the number of rows in a half, or of columns on a side. Here and
// below, end is top, bottom, left or right.
func (b board) lines(end int) int { return (len(b) + end) / 2 }

// every returns all the rows of a half, or all the columns of a side.
func (b board) every(end int) lineSet { return 1<<b.lines(end) - 1 }

// line returns the row of a half, or the column of a side, that is i lines from
// its edge.
func (b board) line(end, i int) int {
	if end == 0 {
		return i
	}
	return len(b) - 1 - i
}

// isOpen reports whether a column has an allowed square in a half.
func (b board) isOpen(half, column int) bool {
	for i := range b.lines(half) {
		if b.allows(b.line(half, i), column) {
			return true
		}
	}
	return false
}

// keepOut returns a copy of b in which a column has no square in a half.
func (b board) keepOut(half, column int) board {
	b = slices.Clone(b)
	for i := range b.lines(half) {
		b[b.line(half, i)] &^= 1 << column
	}
	return b
}
