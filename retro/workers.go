package retro

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"github.com/crosscheck/crosscheck/game"
)

// A worker is one thread's share of a solver.
type worker struct {
	unmover
	scratch row
	pool    rowPool
	plays   []play
	links   []link
	found   [2]progressCount // by verdict, since they were last collected
	held    []heldLosses
	spilled []row
	written []row // the planes of its last block, if the table did not keep them

	// For the exits.
	sheet     game.BitSheet
	nearer    [labelBits]row
	schedules [2][2]schedule // by the side to move, and by verdict
	pages     pagePool

	_ [64]byte // keeps the next worker's fields out of this one's cache lines
}

// A progressCount counts the positions that were decided together.
type progressCount struct {
	positions int64 // as a Summary counts them
	rows      int
}

type workers []worker

// batchRows is how many rows a worker takes at a time.
const batchRows = 128

// each shares out the numbers from 0 to n in batches, and returns when all are
// done, or one has failed, or ctx is done.
func (ws workers) each(ctx context.Context, n int, do func(w *worker, start, end int) error) error {
	return inBatches(ctx, len(ws), n, batchRows, func(thread, start, end int) error { return do(&ws[thread], start, end) })
}

// inBatches is [workers.each] for threads that have only a number.
func inBatches(ctx context.Context, threads, n, size int, do func(thread, start, end int) error) error {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	work := func(thread int) {
		for ctx.Err() == nil && failure.Load() == nil {
			start := int(next.Add(int64(size))) - size
			if start >= n {
				return
			}
			if err := do(thread, start, min(start+size, n)); err != nil {
				failure.CompareAndSwap(nil, new(err))
			}
		}
	}
	var others sync.WaitGroup
	for thread := 1; thread < threads && thread*size < n; thread++ {
		others.Go(func() { work(thread) })
	}
	work(0)
	others.Wait()
	if err := failure.Load(); err != nil {
		return cmp.Or(ctx.Err(), *err)
	}
	return ctx.Err()
}

// collect returns what the workers have found of a verdict, and resets it.
func (ws workers) collect(v verdict) (sum progressCount) {
	for i := range ws {
		sum.positions += ws[i].found[v].positions
		sum.rows += ws[i].found[v].rows
		ws[i].found[v] = progressCount{}
	}
	return sum
}

// pooledRows returns how many rows of the workers' pools are in use.
func (ws workers) pooledRows() (n int) {
	for i := range ws {
		n += ws[i].pool.inUse
	}
	return n
}
