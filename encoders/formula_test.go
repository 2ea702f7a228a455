package encoders_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/irifrance/gini"
	"github.com/irifrance/gini/z"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nqueens/nqueens/encoders"
	"github.com/nqueens/nqueens/queens"
)

func randomProblem(random *rand.Rand) queens.Problem {
	p := queens.Problem{N: 1 + random.IntN(14)}
	square := func() queens.Square { return queens.Square{Row: random.IntN(p.N), Column: random.IntN(p.N)} }
	for range random.IntN(3) {
		p.Placed = append(p.Placed, square())
	}
	for range random.IntN(3 * p.N) {
		p.Blocked = append(p.Blocked, square())
	}
	for range random.IntN(3) {
		p.Excluded = append(p.Excluded, queens.Diagonal{Index: random.IntN(2*p.N - 1), Direction: queens.Direction(random.IntN(2))})
	}
	return p
}

func formula(t *testing.T, p queens.Problem, o encoders.Options) *encoders.Formula {
	t.Helper()
	f, err := encoders.New(t.Context(), p, o)
	require.NoError(t, err)
	return f
}

func dimacs(t *testing.T, f *encoders.Formula) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, f.WriteDIMACS(t.Context(), &text))
	return text.String()
}

func TestHeaderAndSizesAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 120 {
		p := randomProblem(random)
		o := encoders.Options{Encoding: encoders.All()[i%6], BlockedUnits: random.IntN(2) == 0, Seed: random.Uint64N(3)}
		f := formula(t, p, o)
		text := dimacs(t, f)

		var clauses, literals int64
		variables := map[string]bool{}
		for line := range strings.Lines(text) {
			if words := strings.Fields(line); words[0] != "c" && words[0] != "p" {
				require.Equal(t, len(words)-1, slices.Index(words, "0"))
				clauses++
				for _, word := range words[:len(words)-1] {
					literals++
					variables[strings.TrimPrefix(word, "-")] = true
				}
			}
		}
		require.Contains(t, text, fmt.Sprintf("\np cnf %d %d\n", len(variables), clauses))
		require.True(t, variables[fmt.Sprint(len(variables))], "the variables have no gaps")
		require.Equal(t, literals, f.Size().Literals)
		predicted, err := encoders.Predict(p, o)
		require.NoError(t, err)
		require.Equal(t, f.Size(), predicted)
	}
}

func TestForbiddenSquaresAreThoseThatAreNoCandidates(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 600 {
		p := randomProblem(random)
		if trial >= 200 {
			p.Torus = trial%2 == 0
			p.Leapers = []queens.Leaper{{A: 1, B: 2}, {A: 2, B: 5}}[:trial%3]
		}
		f, isCandidate := formula(t, p, encoders.Options{Encoding: encoders.Product()}), p.Candidates()
		for i := range p.N * p.N {
			s := queens.Square{Row: i / p.N, Column: i % p.N}
			require.Equal(t, !isCandidate(s), f.Forbids(s), "%v of %+v", s, p)
			require.EqualValues(t, i+1, f.Variable(s))
		}
	}
}

func TestPredictionIsClose(t *testing.T) {
	for _, e := range encoders.All() {
		for _, n := range []int{65, 130, 257} {
			p, o := queens.Problem{N: n}, encoders.Options{Encoding: e}
			predicted, err := encoders.Predict(p, o)
			require.NoError(t, err)
			exact := formula(t, p, o).Size()
			assert.InEpsilon(t, exact.Clauses, predicted.Clauses, 0.1, "%s at %d", e.Name, n)
			assert.InEpsilon(t, exact.Variables, predicted.Variables, 0.1, "%s at %d", e.Name, n)
		}
	}
	const n = encoders.MaxN
	predicted, err := encoders.Predict(queens.Problem{N: n}, encoders.Options{Encoding: encoders.Pairwise()})
	require.NoError(t, err)
	assert.InEpsilon(t, int64(n*(n-1)*(5*n-1)/3+2*n), predicted.Clauses, 0.01)
}

func TestSeedShufflesVariablesAndClauses(t *testing.T) {
	p := queens.Problem{N: 7, Blocked: []queens.Square{{Row: 1, Column: 2}}}
	// clauses are written in terms of squares, whatever their variables.
	clauses := func(seed uint64) (numbers []encoders.Literal, all []string) {
		numbers, err := encoders.SquareVariables(t.Context(), p.N, seed)
		require.NoError(t, err)
		f := formula(t, p, encoders.Options{Encoding: encoders.Pairwise(), Seed: seed})
		require.NoError(t, f.Clauses(t.Context(), func(clause []encoders.Literal) error {
			text := ""
			for _, l := range clause {
				text += fmt.Sprintln(l > 0, slices.Index(numbers, max(l, -l)))
			}
			all = append(all, text)
			return nil
		}))
		return numbers, all
	}
	plainNumbers, plain := clauses(0)
	firstNumbers, first := clauses(1)
	_, again := clauses(1)
	secondNumbers, second := clauses(2)
	assert.True(t, slices.IsSorted(plainNumbers))
	assert.False(t, slices.IsSorted(firstNumbers))
	assert.NotEqual(t, firstNumbers, secondNumbers)
	assert.Equal(t, first, again)
	assert.NotEqual(t, first, second)
	assert.NotEqual(t, plain, first)
	assert.ElementsMatch(t, plain, first)
}

func TestShufflingALargeFormulaLosesNoClause(t *testing.T) {
	f := formula(t, queens.Problem{N: 60}, encoders.Options{Encoding: encoders.Pairwise(), Seed: 1})
	var clauses, literals int64
	require.NoError(t, f.Clauses(t.Context(), func(clause []encoders.Literal) error {
		clauses++
		literals += int64(len(clause))
		return nil
	}))
	assert.Equal(t, clauses, f.Size().Clauses)
	assert.Equal(t, literals, f.Size().Literals)
}

func TestEncodingStops(t *testing.T) {
	for seed := range uint64(2) {
		f := formula(t, queens.Problem{N: 40}, encoders.Options{Encoding: encoders.Pairwise(), Seed: seed})
		ctx, cancel := context.WithCancel(t.Context())
		written := 0
		err := f.Clauses(ctx, func([]encoders.Literal) error {
			cancel()
			written++
			return nil
		})
		require.ErrorIs(t, err, context.Canceled)
		assert.Less(t, written, 2000)

		errFull := errors.New("full")
		require.ErrorIs(t, f.Clauses(t.Context(), func([]encoders.Literal) error { return errFull }), errFull)
	}
}

func TestUnsteadyEncodingIsAnError(t *testing.T) {
	for seed := range uint64(2) {
		extra := 1
		e := encoders.Encoding{Name: "unsteady", AtMostOne: func(s *encoders.Sink, _ []encoders.Literal, _ int) {
			s.Clause(s.Fresh(extra)...)
		}}
		f := formula(t, queens.Problem{N: 4}, encoders.Options{Encoding: e, Seed: seed})
		extra++
		assert.ErrorContains(t, f.WriteDIMACS(t.Context(), new(strings.Builder)), "different sizes")
	}
}

func TestBadArguments(t *testing.T) {
	pairwise := encoders.Options{Encoding: encoders.Pairwise()}
	for fault, c := range map[string]struct {
		n int
		o encoders.Options
	}{
		"board size 0":          {0, pairwise},
		"up to size 4000":       {encoders.MaxN + 1, pairwise},
		"no AtMostOne function": {8, encoders.Options{}},
	} {
		_, err := encoders.New(t.Context(), queens.Problem{N: c.n}, c.o)
		require.ErrorContains(t, err, fault)
		_, err = encoders.Predict(queens.Problem{N: c.n}, c.o)
		require.ErrorContains(t, err, fault)
	}
}

// The docs tell users which encodings they can count without projection.
func TestWhichEncodingsHaveOneModelForEachBoard(t *testing.T) {
	const n = 20
	var exact []string
	for _, e := range encoders.All() {
		formula, err := encoders.New(t.Context(), queens.Problem{N: n}, encoders.Options{Encoding: e})
		require.NoError(t, err)
		solver := gini.New()
		add := func(clause []encoders.Literal) error {
			for _, l := range clause {
				solver.Add(z.Dimacs2Lit(int(l)))
			}
			solver.Add(z.LitNull)
			return nil
		}
		require.NoError(t, formula.Clauses(t.Context(), add))
		require.Equal(t, 1, solver.Solve())
		var board, another []encoders.Literal // the same squares, but not all of the same values
		for v := encoders.Literal(1); int64(v) <= formula.Size().Variables; v++ {
			value := -v
			if solver.Value(z.Dimacs2Lit(int(v))) {
				value = v
			}
			if another = append(another, -value); v <= n*n {
				board = append(board, value)
			}
		}
		for _, value := range board {
			require.NoError(t, add([]encoders.Literal{value}))
		}
		require.NoError(t, add(another))
		if solver.Solve() != 1 {
			exact = append(exact, e.Name)
		}
	}
	require.Equal(t, []string{"pairwise", "commander"}, exact)
	page, err := os.ReadFile("../docs/sat.md")
	require.NoError(t, err)
	assert.Regexp(t, "only `pairwise` and `commander`\\s+have one model", string(page))
}
