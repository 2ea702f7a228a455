package analysis

import (
	"maps"
	"math"
	"slices"

	"github.com/nqueens/nqueens/experiments"
	"github.com/nqueens/nqueens/internal/stats"
)

// A Speedup is how many times as fast as another solver one is. Its value is NaN
// if they solved no problem in common, and its interval if they have no two pairs.
type Speedup struct {
	stats.Interval
	Problems int // that both solved
	N        int // the largest size among those
}

// Verdict says what the interval shows.
func (s Speedup) Verdict() string {
	switch {
	case math.IsNaN(s.Value):
		return ""
	case math.IsNaN(s.Low):
		return "untested"
	case s.IsNoise():
		return "within noise"
	case s.Low > 1:
		return "faster"
	}
	return "slower"
}

// IsNoise reports whether there is an interval, and it holds 1.
func (s Speedup) IsNoise() bool { return s.Low <= 1 && 1 <= s.High }

// Compare returns the speed-up of one series over another, on all the problems
// that both solved and on those of the largest size alone. Their medians are
// paired by problem. On a single problem, their runs are paired instead.
func Compare(r *experiments.Results, series, other int) (all, largest Speedup) {
	var ratios []float64
	var last experiments.Row
	from := 0 // where the ratios of the largest size start
	for _, row := range r.Rows {
		theirs, own := r.Estimate(row.Cells[other], experiments.Time), r.Estimate(row.Cells[series], experiments.Time)
		if theirs.Known() && own.Known() && theirs.Median > 0 && own.Median > 0 {
			if row.N > last.N {
				from = len(ratios)
			}
			ratios, last = append(ratios, theirs.Median/own.Median), row
		}
	}
	speedup := func(ratios []float64) Speedup {
		s := Speedup{stats.MeanRatio(ratios), len(ratios), last.N}
		if len(ratios) == 1 {
			if paired, ok := pairRuns(r, last.Cells[other], last.Cells[series]); ok {
				s.Interval = paired
			}
		}
		return s
	}
	return speedup(ratios), speedup(ratios[from:])
}

// pairRuns compares two cells run by run, if they have enough pairs. It pairs
// them by seed, or by repeat if there is one seed: repeats of a seed say nothing
// of the other seeds.
//
// Leaving out a pair that lacks an answer would bias the mean. So if there is
// one, the result is the median ratio, where no answer loses to any time.
func pairRuns(r *experiments.Results, top, bottom experiments.Cell) (stats.Interval, bool) {
	key := func(run *experiments.Record) uint64 { return uint64(run.Repeat) }
	if Seeds(top) > 1 {
		key = func(run *experiments.Record) uint64 { return run.Seed }
	}
	pairs := map[uint64][2]experiments.Cell{}
	for side, cell := range []experiments.Cell{top, bottom} {
		for _, run := range cell.Runs {
			pair := pairs[key(run)]
			pair[side].Runs = append(pair[side].Runs, run)
			pairs[key(run)] = pair
		}
	}
	var ratios []float64
	complete := true
	for _, k := range slices.Sorted(maps.Keys(pairs)) {
		a, b := r.Estimate(pairs[k][0], experiments.Time), r.Estimate(pairs[k][1], experiments.Time)
		switch {
		case a.Median == 0 || b.Median == 0: // not run, or too short for the clock
			continue
		case !a.Known() && !b.Known():
			ratios = append(ratios, 1)
		default:
			ratios = append(ratios, a.Median/b.Median)
		}
		complete = complete && a.Known() && b.Known()
	}
	if !complete && len(ratios) >= stats.MinSamples {
		return stats.Median(ratios), true
	}
	return stats.MeanRatio(ratios), complete && len(ratios) > 1
}
