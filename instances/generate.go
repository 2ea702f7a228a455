package instances

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/nqueens/nqueens/queens"
)

const (
	// maxSquares keeps a generated file within what Read takes.
	maxSquares = 3_000_000

	// maxDiagonalsN bounds a generator whose time is quadratic.
	maxDiagonalsN = 10_000

	// fewestFree is the number of free squares that the published generator
	// of diagonals leaves in every row and column.
	fewestFree = 4

	// completionTries is the number of squares that RandomCompletion tries
	// before it stops starting over: about a second's work.
	completionTries = 50_000_000
)

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1850)) }

// RandomCompletion places queens one by one, each on a uniformly random square
// that no earlier one attacks, and starts over if none is left. The problem
// may have no solution. With nearly n queens the process can jam every time,
// which is an error. The same arguments always give the same problem.
func RandomCompletion(n, placed int, seed uint64) (queens.Problem, error) {
	p := queens.Problem{N: n}
	if err := cmp.Or(p.Validate(), checkPlaced(n, placed)); err != nil {
		return queens.Problem{}, err
	}
	random := newRandom(seed)
	for tried := 0; tried < completionTries; {
		squares, tries := scatter(random, n, placed)
		if len(squares) == placed {
			p.Placed = squares
			return p.Normalized(), nil
		}
		tried += tries
	}
	return queens.Problem{}, fmt.Errorf("random queens leave no safe square before %d stand on the %dx%[2]d board; place fewer, or take them from a solution", placed, n)
}

// RandomPart places a uniformly random set of that many of a board's queens. If
// the board is a solution, the problem has one. The same arguments always give
// the same problem.
func RandomPart(b queens.Board, placed int, seed uint64) (queens.Problem, error) {
	if err := checkPlaced(len(b), placed); err != nil {
		return queens.Problem{}, err
	}
	p := queens.Problem{N: len(b)}
	for _, row := range sample(newRandom(seed), len(b), placed) {
		p.Placed = append(p.Placed, queens.Square{Row: row, Column: b[row]})
	}
	return p, p.Validate()
}

func checkPlaced(n, placed int) error {
	if most := min(n, maxSquares); placed < 0 || placed > most {
		return fmt.Errorf("cannot place %d queens; give a number from 0 to %d", placed, most)
	}
	return nil
}

// sample returns count numbers below limit, in ascending order. Floyd's method
// takes one draw for each, however dense the set.
func sample(random *rand.Rand, limit, count int) []int {
	chosen := make(map[int]bool, count)
	for last := limit - count; last < limit; last++ {
		k := random.IntN(last + 1)
		if chosen[k] {
			k = last
		}
		chosen[k] = true
	}
	return slices.Sorted(maps.Keys(chosen))
}

// scatter places up to wanted queens, and returns them with the work it took.
func scatter(random *rand.Rand, n, wanted int) (placed []queens.Square, tries int) {
	rows, columns := make([]int32, n), make([]int32, n) // those without a queen
	for i := range rows {
		rows[i], columns[i] = int32(i), int32(i)
	}
	rising, falling := make([]bool, 2*n), make([]bool, 2*n)
	isSafe := func(i, j int) bool {
		tries++
		row, column := int(rows[i]), int(columns[j])
		return !rising[row+column] && !falling[row-column+n]
	}
	hasSafe := func(free int) bool {
		for k := range free * free {
			if isSafe(k/free, k%free) {
				return true
			}
		}
		return false
	}
	for free := n; len(placed) < wanted && hasSafe(free); free-- {
		i, j := random.IntN(free), random.IntN(free)
		for !isSafe(i, j) {
			i, j = random.IntN(free), random.IntN(free)
		}
		row, column := int(rows[i]), int(columns[j])
		placed = append(placed, queens.Square{Row: row, Column: column})
		rising[row+column], falling[row-column+n] = true, true
		rows[i], columns[j] = rows[free-1], columns[free-1]
	}
	return placed, tries + n
}

// RandomBlocked blocks a uniformly random set of that many squares. The same
// arguments always give the same problem.
func RandomBlocked(n, blocked int, seed uint64) (queens.Problem, error) {
	p := queens.Problem{N: n}
	if err := p.Validate(); err != nil {
		return queens.Problem{}, err
	}
	if most := min(n*n, maxSquares); blocked < 0 || blocked > most {
		return queens.Problem{}, fmt.Errorf("cannot block %d squares; give a number from 0 to %d", blocked, most)
	}
	for _, k := range sample(newRandom(seed), n*n, blocked) {
		p.Blocked = append(p.Blocked, queens.Square{Row: k / n, Column: k % n})
	}
	return p, nil
}

// RandomDiagonals follows the generator of CSPLib problem 079. It tries every
// diagonal once, in random order with a coin toss for the direction, and skips
// one that would leave a row or column fewer than 4 free squares. Take
// instances from the sequence with [FirstDiagonals]. The same arguments always
// give the same problem.
func RandomDiagonals(n int, seed uint64) (queens.Problem, error) {
	if n <= fewestFree || n > maxDiagonalsN {
		return queens.Problem{}, fmt.Errorf("cannot exclude diagonals at size %d; sizes run from %d to %d", n, fewestFree+1, maxDiagonalsN)
	}
	p, random := queens.Problem{N: n}, newRandom(seed)
	untried := [2][]int{random.Perm(2*n - 1), random.Perm(2*n - 1)}
	excluded := [2][]bool{make([]bool, 2*n-1), make([]bool, 2*n-1)}
	inRow, inColumn := slices.Repeat([]int{n}, n), slices.Repeat([]int{n}, n) // free squares
	var lost []queens.Square
	for range 2 * (2*n - 1) {
		direction := queens.Direction(random.IntN(2))
		if len(untried[direction]) == 0 {
			direction = queens.Rising - direction
		}
		index := untried[direction][0]
		untried[direction] = untried[direction][1:]

		lost = lost[:0]
		for row := max(0, index-n+1); row <= min(index, n-1); row++ {
			column := index - row
			if direction == queens.Falling {
				column = n - 1 - column
			}
			if !excluded[queens.Rising][row+column] && !excluded[queens.Falling][row-column+n-1] {
				lost = append(lost, queens.Square{Row: row, Column: column})
			}
		}
		if slices.ContainsFunc(lost, func(s queens.Square) bool { return min(inRow[s.Row], inColumn[s.Column]) == fewestFree }) {
			continue
		}
		for _, s := range lost {
			inRow[s.Row]--
			inColumn[s.Column]--
		}
		excluded[direction][index] = true
		p.Excluded = append(p.Excluded, queens.Diagonal{Index: index, Direction: direction})
	}
	return p, nil
}
