package retro

import (
	"context"
	"sync"
	"sync/atomic"
)

// A worker is one thread's share of a build.
type worker struct {
	unmover
	scratch row
	pool    rowPool
	plays   []play
	links   []link
	found   [2]tally // by verdict, since they were last collected

	_ [64]byte // keeps the next worker's fields out of this one's cache lines
}

// A tally counts the positions that were decided together.
type tally struct {
	positions int64 // as a Summary counts them
	rows      int
}

// A crew is the workers of one build.
type crew []worker

// batchRows is how many rows a worker takes at a time.
const batchRows = 128

// each shares out the numbers from 0 to n in batches, and returns when all are
// done or ctx is.
func (c crew) each(ctx context.Context, n int, do func(w *worker, start, end int)) error {
	var next atomic.Int64
	work := func(w *worker) {
		for ctx.Err() == nil {
			start := int(next.Add(batchRows)) - batchRows
			if start >= n {
				return
			}
			do(w, start, min(start+batchRows, n))
		}
	}
	var others sync.WaitGroup
	for i := 1; i < len(c) && i*batchRows < n; i++ {
		others.Go(func() { work(&c[i]) })
	}
	work(&c[0])
	others.Wait()
	return ctx.Err()
}

// collect returns what the workers have found of a verdict, and resets it.
func (c crew) collect(v verdict) (sum tally) {
	for i := range c {
		sum.positions += c[i].found[v].positions
		sum.rows += c[i].found[v].rows
		c[i].found[v] = tally{}
	}
	return sum
}
