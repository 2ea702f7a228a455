package answers

import (
	"regexp"
	"runtime"
	"slices"

	"github.com/nqueens/nqueens/internal/memory"
	"github.com/nqueens/nqueens/queens"
)

// A run is a row of numbers with nothing but punctuation between them. A word or
// a bracket ends it, and outside brackets so does the end of a line.
type run struct {
	numbers   []int // all of them, unless they are too many for any shape
	length    int
	name      string // the last word before it
	line      int
	isBare    bool // it follows its name, or starts the line, without a bracket
	isIndexed bool // it has a colon, as in [1: 2, 2: 4]
	within    int  // the brackets around it, without its own
}

func (p *parser) number(value int) {
	r, n := &p.run, p.problem.N
	r.length++
	if r.length == 1 {
		r.name, r.line, r.within = p.word, p.line, len(p.open)
		r.isBare = len(p.open) == 0 || p.word != p.open[len(p.open)-1].name
		if !r.isBare && p.innermost() != '|' {
			r.within--
		}
	}
	p.previous = '0'
	if len(r.numbers) == smallRun && cap(r.numbers) < longestRun(n) {
		r.numbers = grow(p, r.numbers, longestRun(n), 8)
	}
	if r.length <= longestRun(n) {
		r.numbers = append(r.numbers, value)
	}
}

// Up to smallRun numbers or squares, a list grows as usual.
const smallRun = 1 << 12

// grow takes a list to its full length in one step, since doubling would take
// three times its size. What verifying needs beside it is a byte for each row.
func grow[T int | queens.Square](p *parser, list []T, length int, bytesEach int64) []T {
	const hugeBytes = 32 << 20
	if need := int64(length) * (bytesEach + 1); need > hugeBytes && length > cap(list) {
		if !p.hasGrown && need > memory.Available() {
			p.fail("a board of size %d in this form needs %d MB of memory, and %d MB are available", p.problem.N, need/1e6, memory.Available()/1e6)
			return list
		}
		p.hasGrown = true
		runtime.GC() // the board before it leaves its room
	}
	return slices.Grow(list, max(length-len(list), 0))
}

// longestRun is a whole matrix for a small board, and otherwise a numbered board.
func longestRun(n int) int {
	if n <= 1000 {
		return max(n*n, 2*n)
	}
	return n + 1
}

var (
	rowName    = regexp.MustCompile(`(?i)^(r|row|y)$`)
	columnName = regexp.MustCompile(`(?i)^(c|col|column|x)$`)
)

// endRun tells by its length, and its name, what a run of numbers is.
func (p *parser) endRun() {
	r, n := p.run, p.problem.N
	if r.length == 0 {
		return
	}
	p.run = run{numbers: r.numbers[:0]}
	followsWord := r.isBare && r.name != ""
	isProse := followsWord && (r.length == 1 || r.length != n && !boardName.MatchString(r.name) && r.name != p.guess)
	switch {
	case followsWord && r.length == 1 && (rowName.MatchString(r.name) || columnName.MatchString(r.name)):
		p.coordinate(r)
	case isProse || r.length == 1 && n > 1 && r.name != "" && !queensName.MatchString(r.name):
		if len(p.open) == 0 {
			p.passedOver += r.length
		}
	case !p.admits(r.name):
	case r.length == 2 && (n != 2 || r.name != ""):
		p.addSquare(pairs, r.numbers[0], r.numbers[1], r.within)
	case r.length == 1 && n > 1:
		p.addSquare(singles, 0, r.numbers[0], r.within)
	case r.length == len(r.numbers) && isMatrix(r.numbers):
		p.matrix(r)
	default:
		p.columns(r)
	}
}

// coordinate takes a row or a column by name. One of each makes a square.
func (p *parser) coordinate(r run) {
	switch isRow := rowName.MatchString(r.name); {
	case p.half.name == "" || rowName.MatchString(p.half.name) == isRow:
		p.half.name, p.half.value = r.name, r.numbers[0]
	case !isRow:
		p.addSquare(pairs, p.half.value, r.numbers[0], max(r.within-1, 0))
	default:
		p.addSquare(pairs, r.numbers[0], p.half.value, max(r.within-1, 0))
	}
}

// isMatrix tells the cells of a grid from columns: they are 0 and 1, or mostly 0.
func isMatrix(numbers []int) bool {
	zeros, ones := 0, 0
	for _, value := range numbers {
		switch value {
		case 0:
			zeros++
		case 1:
			ones++
		}
	}
	return len(numbers) > 1 && zeros > 0 && (zeros+ones == len(numbers) || 2*zeros > len(numbers))
}

// matrix takes a row of a matrix, or all of its rows in one.
func (p *parser) matrix(r run) {
	switch n := p.problem.N; r.length {
	case n + 1:
		p.fail("this row of a matrix has %d numbers, and the board %d columns; if the first one numbers the row, remove it", n+1, n)
	case n * n:
		p.makeRoom(grid)
		for row := range slices.Chunk(r.numbers, n) {
			p.addRow(row, r.within)
		}
	default:
		p.addRow(r.numbers, r.within)
	}
}
