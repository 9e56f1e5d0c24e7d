package oracle

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/crosscheck/crosscheck/game"
)

// A part is one thread's share of an ending at a time: all the ways to complete a
// board.
type part struct {
	ending game.Material
	board  board
	placed int // the number of its men that have squares

	findings
	err error
}

// findings count the positions that were found right.
type findings struct {
	tally               Tally // of those without any right
	enPassant, castling int64
}

// A partProver is the state of one thread of a checker.
type partProver interface {
	provePart(ctx context.Context, b board, placed int) (findings, error)
}

// proveAll fills in the parts, and returns the error of the first that fails.
// They start in order and none is abandoned for another's flaw, so which that is
// does not depend on timing.
func proveAll(ctx context.Context, parts []part, options CheckOptions, newProver func() partProver) error {
	var next atomic.Int64
	finished := reporter(parts, options.Progress)
	var workers sync.WaitGroup
	for range min(len(parts), cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0))) {
		p := newProver()
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(parts)); i = next.Add(1) - 1 {
				part := &parts[i]
				if part.findings, part.err = p.provePart(ctx, part.board, part.placed); part.err != nil {
					next.Store(int64(len(parts)))
				}
				finished(part)
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return err
	}
	for i := range parts {
		if err := parts[i].err; err != nil {
			return err
		}
	}
	return nil
}

// reporter returns a function that tells progress of each finished part.
func reporter(parts []part, progress func(done, total int)) func(*part) {
	// Two of the open men are left out, so that the total for six men fits 32 bits.
	weight := func(p *part) int { return 1 << (6 * max(p.board.count-p.placed-2, 0)) }
	var mu sync.Mutex
	var done, total int
	for i := range parts {
		total += weight(&parts[i])
	}
	return func(p *part) {
		mu.Lock()
		defer mu.Unlock()
		if done += weight(p); progress != nil {
			progress(done, total)
		}
	}
}
