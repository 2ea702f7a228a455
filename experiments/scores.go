package experiments

import (
	"math"

	"github.com/nqueens/nqueens/internal/stats"
	"github.com/nqueens/nqueens/solvers"
)

// growthSizes is the number of sizes in a fit. Smaller boards show fixed costs
// and not growth. It is odd, so that a zigzag between odd and even n cancels.
const growthSizes = 5

// A Score sums up one series. A figure that the data cannot give is NaN.
type Score struct {
	// Attempted and Solved count the series' own problems. A skipped one is
	// attempted, and an unsupported one is not.
	Attempted, Solved int

	// PAR2 is the mean time over [Results.Shared], with twice the time limit
	// for each problem that is not solved. It is a score, and not a time.
	PAR2 float64

	// Speedup is the geometric mean of the baseline's time divided by this
	// series', over the Pairs problems that both solved. LargestSpeedup is
	// the same over those of the largest size, LargestN, alone.
	Speedup, LargestSpeedup float64
	Pairs, LargestN         int

	// Growth is the factor by which the time to count or list the empty board
	// grows from one n to the next: a least-squares fit of its logarithm over
	// the largest sizes solved, GrowthFrom to GrowthTo. It needs three, and
	// leaves out those whose time is [Estimate.Looped].
	Growth               float64
	GrowthFrom, GrowthTo int
}

// Scores returns the score of each series.
func (r *Results) Scores() []Score {
	common := shared(r.Rows)
	scores := make([]Score, len(r.Series))
	for series := range scores {
		s := &scores[series]
		for _, row := range r.Rows {
			if row.Cells[series].Attempted() {
				s.Attempted++
			}
			if row.Cells[series].Solved() {
				s.Solved++
			}
		}
		s.PAR2 = r.par2(common, series)
		r.compare(s, series)
		r.fitGrowth(s, series)
	}
	return scores
}

func (r *Results) par2(rows []Row, series int) float64 {
	total := 0.0
	for _, row := range rows {
		switch cell := row.Cells[series]; {
		case cell.Solved():
			total += r.Estimate(cell, Time).Median
		case cell.Attempted():
			total += 2 * r.Series[series].TimeLimit
		default:
			return math.NaN()
		}
	}
	return total / float64(len(rows))
}

// hasLogarithm reports whether the median can enter a geometric mean or a fit.
func (e Estimate) hasLogarithm() bool { return e.Known() && e.Median > 0 }

func (r *Results) compare(s *Score, series int) {
	var ratios []float64
	largest := 0 // where the ratios of LargestN start
	for _, row := range r.Rows {
		own, baseline := r.Estimate(row.Cells[series], Time), r.Estimate(row.Cells[r.Baseline], Time)
		if !own.hasLogarithm() || !baseline.hasLogarithm() {
			continue
		}
		if row.N > s.LargestN {
			s.LargestN, largest = row.N, len(ratios)
		}
		ratios = append(ratios, baseline.Median/own.Median)
	}
	s.Speedup, s.LargestSpeedup, s.Pairs = stats.MeanRatio(ratios).Value, stats.MeanRatio(ratios[largest:]).Value, len(ratios)
}

func (r *Results) fitGrowth(s *Score, series int) {
	var sizes, times []float64
	for _, row := range r.Rows {
		if row.Constraints > 0 || len(sizes) > 0 && float64(row.N) == sizes[len(sizes)-1] {
			continue
		}
		if e := r.Estimate(row.Cells[series], Time); e.hasLogarithm() && !e.Looped {
			sizes, times = append(sizes, float64(row.N)), append(times, e.Median)
		}
	}
	s.Growth = math.NaN()
	if len(sizes) < 3 || r.Series[series].Mode == solvers.Solve {
		return
	}
	from := max(0, len(sizes)-growthSizes)
	s.Growth, s.GrowthFrom, s.GrowthTo = stats.Growth(sizes[from:], times[from:]), int(sizes[from]), int(sizes[len(sizes)-1])
}
