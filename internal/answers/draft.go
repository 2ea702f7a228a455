package answers

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nqueens/nqueens/queens"
)

// A form is what a board that comes in parts is made of.
type form int

const (
	none      form = iota
	announced      // a heading, so far without a board
	ruler          // 1 2 3 4: a wrong board, unless a drawing follows
	singles        // one column a line, or the number of the next board
	grid
	pairs
	chess
)

// A draft is a board that is under way.
type draft struct {
	form    form
	began   int // its first line
	within  int // the brackets around it, whose end is its end
	named   string
	squares []queens.Square // as written; those of a grid count from 0
	rows    int
	fault   error
}

// begin goes on with the draft if it has this form, and otherwise starts another.
func (p *parser) begin(f form, within int) {
	if p.form == f {
		return
	}
	p.makeRoom(f)
	p.draft = draft{form: f, began: p.line, within: within, named: p.word, squares: p.squares[:0]}
}

// makeRoom ends the draft. It drops one that was only the heading of what follows.
func (p *parser) makeRoom(next form) {
	switch {
	case p.form == ruler && next == grid:
		p.remark(p.began, rulerRemark)
		p.form = none
	case p.isNumbering():
		if !p.isLone(p.listed + 1) {
			p.remark(p.began, totalRemark)
		}
		p.form = none
	case p.form == announced:
		p.form = none
	}
	p.finish()
}

const totalRemark = "this number is taken for a size or a total, and not for a board"

// isLone reports whether the draft is this number alone.
func (d *draft) isLone(number int) bool {
	return d.form == singles && len(d.squares) == 1 && d.squares[0].Column == number
}

// isNumbering reports whether the draft is one number that is no queen: a size or
// a total before the first board, the number of the next, or their total.
func (p *parser) isNumbering() bool {
	if p.listed == 0 {
		return p.form == singles && len(p.squares) == 1
	}
	return p.isLone(p.problem.N) || p.isLone(p.listed+1) || p.isLone(p.listed)
}

// announce says that a board must follow.
func (p *parser) announce() {
	p.endRun()
	p.endSection()
	p.begin(announced, len(p.open))
}

func (p *parser) claimNone() {
	p.endSection()
	p.answer(Answer{Line: p.line})
}

func (p *parser) endSection() {
	p.finish()
	p.settleName()
}

// isHeader reports whether the chess squares look like q1,q2,q3,q4 above a table.
func (p *parser) isHeader() bool {
	return p.form == chess && p.listed == 0 && len(p.squares) > 1 &&
		!slices.ContainsFunc(p.squares, func(s queens.Square) bool { return s.Column != p.squares[0].Column })
}

func (p *parser) addRow(cells []int, within int) {
	var columns []int
	for column, cell := range cells {
		if cell > 0 {
			columns = append(columns, column)
		}
	}
	p.addQueensOfRow(columns, len(cells), within)
}

func (p *parser) addQueensOfRow(columns []int, width, within int) {
	n := p.problem.N
	p.begin(grid, within)
	if width != n && p.fault == nil {
		p.fault = fmt.Errorf("row %d of the drawing has %d squares, and the board has %d", p.rows+1, width, n)
	}
	for _, column := range columns[:min(len(columns), 2)] { // two make a fault
		p.squares = append(p.squares, queens.Square{Row: p.rows, Column: column})
	}
	p.rows++
	p.lastUsed = p.line
	if p.rows == n {
		p.finish()
	}
}

// addSquare takes a row and a column as they are written. Singles have no row.
func (p *parser) addSquare(f form, row, column, within int) {
	p.begin(f, within)
	if f == singles {
		row = len(p.squares) + 1
	}
	if len(p.squares) == smallRun {
		p.squares = grow(p, p.squares, p.problem.N, 16+8) // a square, and then a column
	}
	p.squares = append(p.squares, queens.Square{Row: row, Column: column})
	p.lastUsed, p.half.name = p.line, ""
	if n := p.problem.N; len(p.squares) > 4*n || f == singles && len(p.squares) == n {
		p.finish()
	}
}

// finish ends the draft, if there is one.
func (p *parser) finish() {
	d, n := p.draft, p.problem.N
	if p.isHeader() && d.squares[0].Column > n { // its letter is no file of the board
		d.form = none
	}
	p.form = none
	answer := Answer{Line: d.began, name: d.named, Fault: d.fault}
	switch {
	case d.form == none:
		return
	case p.listed > 0 && d.isLone(p.listed):
		p.remark(d.began, totalRemark)
		return
	case d.form == announced:
		answer.Fault = errors.New("this answer has no queens")
	case p.listed > 0 && d.isLone(p.listed+1):
		answer.Fault = errors.New("no board follows this number")
	case d.form == singles && len(d.squares) < n:
		answer.Fault = wrongLength(len(d.squares), n)
	case d.form == grid && len(d.squares) == 0 && p.hasOtherMarks:
		p.failAt(d.began, "the drawing has no Q; mark each queen with one")
	case d.fault != nil: // it stands
	case d.form == grid:
		answer.Board, answer.Fault = p.arrange(d.squares, 0, 0)
	case d.form == chess:
		answer.Board, answer.Fault = p.judgeChess(d)
	default:
		answer.Board, answer.Fault = p.judgeSquares(d)
	}
	if d.form == grid {
		p.gridEnded = p.line
		if before := p.last; answer.Board != nil && before.Line == answer.Line-1 && slices.Equal(before.Board, answer.Board) {
			return // solve --board draws the board of the line above
		}
	}
	p.answer(answer)
}
