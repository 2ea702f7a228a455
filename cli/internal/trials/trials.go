// Package trials repeats a random experiment, and gives the mean of its results
// an interval.
package trials

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/nqueens/nqueens/internal/units"
	"github.com/nqueens/nqueens/internal/units/estimate"
)

// A Trial returns the natural logarithms of some results, always as many.
type Trial func(context.Context, *rand.PCG) ([]float64, error)

// An Experiment is a series of independent trials. For a seed and a number of
// trials, the threads do not change its results.
type Experiment struct {
	Name     string       // of its trials, such as "runs"
	NewTrial func() Trial // for one goroutine
	Seed     uint64
	Threads  int
	Limits   estimate.Options // the sample's units are trials
}

var errEnough = errors.New("the budget is spent")

// Run returns the mean of each result. It fails unless the first has an interval.
//
// The means take the trials in order, up to the first that was not finished: to
// keep later ones would favour trials that are quick.
func (e Experiment) Run(parent context.Context) ([]Mean, error) {
	size := e.Limits.Sample.Units
	switch {
	case e.Limits.Sample.Percent > 0:
		return nil, fmt.Errorf("--sample %v is a share of units; give a number of %s, such as 1000", e.Limits.Sample, e.Name)
	case size == 0:
		size = math.MaxInt
	case size < estimate.MinSample:
		return nil, fmt.Errorf("a sample of %d %s is too small for an interval; give %d or more", size, e.Name, estimate.MinSample)
	}
	ctx, began := parent, time.Now()
	if e.Limits.Budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(parent, max(e.Limits.Budget, e.Limits.Patience))
		defer cancel()
	}
	s := series{means: make([]Mean, 1), waiting: map[int][]float64{}}
	job := units.Job{Threads: e.Threads, Len: size, Done: func(int, uint64) error { return nil }}
	job.NewCounter = func() units.Counter {
		trial := e.NewTrial()
		return func(ctx context.Context, number int) (uint64, error) {
			results, err := trial(ctx, e.random(number))
			if err != nil {
				return 0, err
			}
			// Patience is for slow trials. Many uneven ones will not become even.
			first := s.add(number, results)
			if e.Limits.Budget > 0 && time.Since(began) > e.Limits.Budget && (first.HasInterval() || first.Size > 10*estimate.MinSample) {
				return 0, errEnough
			}
			return 0, nil
		}
	}
	if err := job.Run(ctx); parent.Err() != nil || err != nil && !errors.Is(err, errEnough) && !errors.Is(err, context.DeadlineExceeded) {
		return nil, cmp.Or(parent.Err(), err)
	}
	if err := e.judge(s.means[0]); err != nil {
		return s.means, estimate.Stop{Cause: err}
	}
	return s.means, nil
}

// random gives each trial a generator of its own. Neighbouring states of a PCG
// give related numbers, so the trial's number is scrambled first.
func (e Experiment) random(number int) *rand.PCG {
	scramble := rand.NewPCG(e.Seed, uint64(number))
	return rand.NewPCG(scramble.Uint64(), scramble.Uint64())
}

func (e Experiment) judge(m Mean) error {
	switch {
	case m.HasInterval():
		return nil
	case m.Size < estimate.MinSample:
		return fmt.Errorf("the budget is too short: %d %s were finished, and an interval needs %d; give a longer --budget", m.Size, e.Name, estimate.MinSample)
	case m.Effective() == 0:
		return fmt.Errorf("none of %d %s found a solution, so there are few or none; try count or solve", m.Size, e.Name)
	}
	return fmt.Errorf("no interval can be trusted: about %.0f of the %d %s outweigh all others; a longer --budget or a larger --sample may help",
		m.Effective(), m.Size, e.Name)
}

// A series puts the results of trials in order.
type series struct {
	mutex   sync.Mutex
	means   []Mean
	waiting map[int][]float64 // by the trial's number
}

// add returns the first mean as it then stands.
func (s *series) add(number int, results []float64) Mean {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.means = append(s.means, make([]Mean, len(results)-len(s.means))...)
	s.waiting[number] = results
	for next := s.means[0].Size; s.waiting[next] != nil; next++ {
		for i, logarithm := range s.waiting[next] {
			s.means[i].add(logarithm)
		}
		delete(s.waiting, next)
	}
	return s.means[0]
}
