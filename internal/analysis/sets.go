// Package analysis answers a researcher's questions from the results of a study:
// who is fastest and on which problems, whether a difference is noise, what each
// solver adds to a portfolio, and how a cost is spread over the seeds. Tables
// and figures both draw on it, so that they agree.
package analysis

import (
	"cmp"
	"slices"

	"github.com/nqueens/nqueens/experiments"
)

// A Group is some of a study's problems, with a name for them.
type Group struct {
	Name string
	*experiments.Results
}

// Within returns the results with only the rows that keep accepts. Records still
// holds every run.
func Within(r *experiments.Results, keep func(*experiments.Row) bool) *experiments.Results {
	var kept []int
	for i := range r.Rows {
		if keep(&r.Rows[i]) {
			kept = append(kept, i)
		}
	}
	some := *r
	if len(kept) < len(r.Rows) { // rows are large, so they are copied only if need be
		some.Rows = make([]experiments.Row, len(kept))
		for at, i := range kept {
			some.Rows[at] = r.Rows[i]
		}
	}
	return &some
}

// Sets returns a group for each set of problems. A lone set needs no name, and
// has none.
func Sets(r *experiments.Results) []Group {
	if len(r.Sets) < 2 {
		return []Group{{"", r}}
	}
	var groups []Group
	for _, name := range r.Sets {
		set := Within(r, func(row *experiments.Row) bool { return row.Set == name })
		set.Sets, set.Report.Sets = []string{name}, []string{name}
		groups = append(groups, Group{name, set})
	}
	return groups
}

// ByAnswer splits a set into its solvable and its unsolvable problems, if it has
// both. An undecided problem is in neither. Empty boards are not split, since
// only n=2 and n=3 have no solution.
func ByAnswer(set Group) []Group {
	var groups []Group
	for _, name := range []string{"solvable", "unsolvable"} {
		part := Within(set.Results, func(row *experiments.Row) bool {
			return row.Answer != nil && row.Answer.Solvable == (name == "solvable")
		})
		if !slices.ContainsFunc(part.Rows, func(row experiments.Row) bool { return row.Constraints > 0 }) {
			return nil
		}
		if set.Name != "" {
			name = set.Name + ", " + name
		}
		part.Sets = []string{name} // for the titles of figures
		groups = append(groups, Group{name, part})
	}
	return groups
}

// HasSeveralOfASize tells a sample of problems from a row of growing boards.
func HasSeveralOfASize(r *experiments.Results) bool {
	for i := 1; i < len(r.Rows); i++ {
		if r.Rows[i].N == r.Rows[i-1].N {
			return true
		}
	}
	return false
}

// Distinct returns the different values that a trait has among the series, sorted.
func Distinct[T cmp.Ordered](r *experiments.Results, trait func(experiments.Series) T) []T {
	var values []T
	for _, s := range r.Series {
		values = append(values, trait(s))
	}
	slices.Sort(values)
	return slices.Compact(values)
}
