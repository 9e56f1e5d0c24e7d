package fuzz

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/positions"
)

const (
	generatedInputs = 10_000
	generatedBytes  = 64
	sweepBatch      = 1024 // queries; the batch that fails is asked again
)

// A sweep runs a subject on a whole domain.
type sweep[Q, A any] func(context.Context, harness.Fresh[Q, A]) (harness.Result[Q, A], error)

// over returns the sweep that is one run of the harness.
func (c *check[Q, A]) over(domain harness.Domain[Q]) sweep[Q, A] {
	return func(ctx context.Context, under harness.Fresh[Q, A]) (harness.Result[Q, A], error) {
		return harness.Run(ctx, c.problem, domain, under, harness.Options{ShrinkTime: shrinkTime})
	}
}

// inOrder sweeps the queries, and blames the first that fails.
func (c *check[Q, A]) inOrder(ctx context.Context, under harness.Fresh[Q, A], queries iter.Seq[Q]) (harness.Result[Q, A], error) {
	result, err := c.over(harness.Domain[Q]{
		Batches: harness.Batched(queries, 1, sweepBatch), Complexity: func(Q) uint32 { return 0 }, Simpler: c.simpler,
	})(ctx, under)
	if err == nil && result.Checked == 0 {
		err = errors.New("the problem's Domain is empty")
	}
	return result, err
}

// generated sweeps the queries of inputs that are the same every time, and shrinks the bytes
// behind the first that fails.
func (c *check[Q, A]) generated(ctx context.Context, under harness.Fresh[Q, A]) (harness.Result[Q, A], error) {
	var inputs [][]byte // for each query
	var queries []Q
	for seed := range uint64(generatedInputs) {
		data := positions.Noise(seed, generatedBytes)
		some, err := c.generate(ctx, data)
		if err != nil {
			return harness.Result[Q, A]{}, err
		}
		queries, inputs = append(queries, some...), append(inputs, slices.Repeat([][]byte{data}, len(some))...)
	}
	// With no time to shrink, the failure is the first as it came.
	all, err := harness.Series[Q, A]{Problem: &c.problem, Queries: queries, Fresh: under}.Run(ctx, 0)
	if err != nil || !all.Failed() {
		return all, err
	}
	shrunk, err := harness.Decoder[Q, A](c.decode).Shrink(ctx, inputs[:all.Smallest.Blamed+1], shrinkTime)
	if err != nil || !shrunk.Failed() {
		return all, err
	}
	shrunk.Wrong, shrunk.Checked = all.Wrong, all.Checked
	return shrunk, nil
}

// test replays the records, and then sweeps. It returns nil if all passes. Otherwise it saves
// a record, and describe makes the error from the result, whose Record is the path if any.
func (c *check[Q, A]) test(ctx context.Context, all sweep[Q, A], describe func(harness.Result[Q, A]) error) error {
	result, err := c.replay(ctx)
	if err != nil {
		return err
	} else if result.Failed() {
		return describe(result)
	}
	series, log := c.series(nil), transcript[Q, A]{check: c}
	if c.reset == nil && c.records != "" {
		series.Warm = log.ask
	}
	switch result, err = all(ctx, series.Subject()); {
	case err != nil || !result.Failed():
		return err
	case c.records == "":
		return describe(result)
	}
	r, err := result.Recorded(ctx)
	if err == nil && c.reset == nil {
		r.Entries, err = log.before(ctx, r.Entries)
	}
	path := ""
	if r.Rerun = record.GoTest; err == nil {
		path, err = r.Save(c.records)
	}
	if err != nil {
		return fmt.Errorf("%w; it could not be recorded: %w", describe(result), err)
	}
	result.Record = path
	return describe(result)
}

// replay returns the result of the first record that fails, if any does.
func (c *check[Q, A]) replay(ctx context.Context) (result harness.Result[Q, A], err error) {
	if c.records == "" {
		return result, nil
	}
	files, err := record.LoadAny(c.records)
	for _, file := range files {
		series, err := c.recall(ctx, file.Record)
		if err == nil {
			result, err = series.Run(ctx, shrinkTime)
		}
		if err != nil {
			return result, fmt.Errorf("%s: %w", file.Path, err)
		} else if result.Failed() {
			result.Record = file.Path
			break
		}
	}
	return result, err
}

// maxTranscript keeps a record within the size that can be read back.
const maxTranscript = 1 << 19

// A transcript holds what a function was asked, up to its first wrong answer. If the function
// cannot be reset, only all of that is sure to fail again.
type transcript[Q, A any] struct {
	*check[Q, A]
	queries []Q
	failed  bool
}

func (t *transcript[Q, A]) ask(q Q) (A, error) {
	if t.failed || len(t.queries) == maxTranscript {
		return t.solver(q)
	}
	t.queries, t.failed = append(t.queries, q), true // a panic leaves it so
	answer, err := t.solver(q)
	t.failed = err != nil || t.problem.Judge(q, answer) != harness.Right
	return answer, err
}

// before puts the transcript in front of the entries of the shrunk failure.
func (t *transcript[Q, A]) before(ctx context.Context, shrunk []record.Entry) ([]record.Entry, error) {
	if !t.failed {
		return nil, errors.New("too many queries came before it; say how to Reset the solver")
	}
	r, err := t.series(t.queries).Unanswered(ctx, "")
	if last := len(r.Entries) - 1; err == nil && len(shrunk) == 1 && r.Entries[last].Query == shrunk[0].Query {
		r.Entries = r.Entries[:last]
	}
	return append(r.Entries, shrunk...), err
}

// seeRecord returns the end of a test's error.
func seeRecord(path string) string {
	if path == "" {
		return ""
	}
	return "\nrecord: " + path + "\nreplay: " + record.GoTest
}

// listed words the queries that a failure needs first, or counts them if they are many.
func listed[Q any](queries []Q, word func(Q) string) string {
	if len(queries) > harness.ShortInput {
		return fmt.Sprint(len(queries), " other queries")
	}
	return strings.Join(harness.Map(queries, word), " and ")
}
