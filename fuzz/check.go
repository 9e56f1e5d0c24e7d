package fuzz

import (
	"context"
	"iter"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/fuzzer"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/positions"
)

const shrinkTime = 10 * time.Second

// A check puts a user's function to a problem, which needs Record and Recall.
type check[Q, A any] struct {
	problem  harness.Problem[Q, A]
	solver   harness.Func[Q, A]
	generate func(ctx context.Context, data []byte) ([]Q, error) // for fuzz
	simpler  func(Q) iter.Seq[Q]                                 // for generated queries; may be nil
	settings
}

func (c *check[Q, A]) series(queries []Q) harness.Series[Q, A] {
	s := harness.Series[Q, A]{Problem: &c.problem, Queries: queries, Simpler: c.simpler, Warm: c.solver}
	if c.reset != nil {
		s.Fresh = func() harness.Func[Q, A] {
			c.reset()
			return c.solver
		}
	}
	return s
}

func (c *check[Q, A]) decode(ctx context.Context, data []byte) (harness.Series[Q, A], error) {
	queries, err := c.generate(ctx, data)
	return c.series(queries), err
}

func (c *check[Q, A]) recall(ctx context.Context, r record.Record) (harness.Series[Q, A], error) {
	queries, err := c.problem.Recall(ctx, r)
	return c.series(queries), err
}

// fuzz makes f a fuzz test, from the given seeds and a few random ones of so many bytes.
func (c *check[Q, A]) fuzz(f *testing.F, size int, seeds ...[]byte) {
	f.Helper()
	for seed := range uint64(16) {
		seeds = append(seeds, positions.Noise(seed, size))
	}
	if c.reset != nil {
		c.reset()
	}
	fuzzer.Target[Q, A]{Decode: c.decode, Recall: c.recall, Seeds: seeds, Records: c.records, ShrinkTime: shrinkTime}.Fuzz(f)
}
