package main

import (
	"context"
	"math"
	"path/filepath"

	"gonum.org/v1/gonum/stat"

	"github.com/nqueens/nqueens/internal/units/audit"
)

// diagonalsFolder has the count of n=24 with both long diagonals empty, and the
// script that makes it.
const diagonalsFolder = studiesFolder + "/empty-diagonals"

// A shardSum is a line of halves.jsonl.
type shardSum struct{ Shard, Of, Sum int }

// A doubleCount is the count by colours, and the shards that halves has counted.
type doubleCount struct {
	Count, Units int
	Shards       []shardSum
}

// readDoubleCount refuses a ledger that is incomplete or damaged.
func readDoubleCount(root string) (c doubleCount, err error) {
	ledger, err := audit.Read(context.Background(), []string{filepath.Join(root, diagonalsFolder, "colours.ledger")})
	if err != nil {
		return c, err
	}
	count, err := ledger.Count()
	if err != nil {
		return c, err
	}
	c.Count, c.Units = int(count.Int64()), ledger.Present()
	c.Shards, err = readLines[shardSum](filepath.Join(root, diagonalsFolder, "halves.jsonl"))
	return c, err
}

// Second is the count by halves, scaled up from its shards, with its standard
// error. That is 0 once all are counted.
func (c doubleCount) Second() (second struct{ Count, Error float64 }) {
	var sums []float64
	for _, s := range c.Shards {
		sums = append(sums, float64(s.Sum*s.Of))
	}
	mean, deviation := stat.MeanStdDev(sums, nil)
	second.Count, second.Error = mean, deviation*math.Sqrt(1/float64(len(sums))-1/float64(c.Shards[0].Of))
	return second
}

// Agrees reports whether the counts are within three standard errors.
func (c doubleCount) Agrees() bool {
	return math.Abs(c.Second().Count-float64(c.Count)) <= 3*c.Second().Error
}
