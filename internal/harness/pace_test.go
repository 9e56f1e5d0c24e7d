package harness

import (
	"context"
	"slices"
	"testing"
	"time"
)

// A plodder echoes numbers, and says how long that would have taken.
type plodder struct {
	Fresh[int, int]
	takes func(queries []int) time.Duration
}

func (p plodder) Ask(_ context.Context, batch Batch[int], timeout time.Duration) (Reply[int], error) {
	if elapsed := p.takes(batch.Queries); elapsed < timeout {
		return Reply[int]{Answers: batch.Queries, Elapsed: elapsed}, nil
	}
	return Reply[int]{Kind: Timeout, Cause: "it was still running", Elapsed: timeout}, nil
}

func TestBatchesFollowThePace(t *testing.T) {
	queries := make([]int, 389_000)
	for i := range queries {
		queries[i] = i
	}
	steady := func(queries []int) time.Duration {
		return 20*time.Second + time.Duration(len(queries))*time.Millisecond
	}
	hangs := func(queries []int) time.Duration {
		if slices.Contains(queries, 77_777) {
			return time.Hour
		}
		return steady(queries)
	}
	word := func(int) string { return "" }
	p := Problem[int, int]{Timeout: time.Minute, Judge: func(q, a int) Kind { return Verdict(q == a) }, Query: word, Expected: word, Given: word}
	for name, test := range map[string]struct {
		takes          func([]int) time.Duration
		timed, timeout bool
	}{
		"slow":                   {steady, false, false},
		"slow, for a time limit": {steady, true, true},
		"slow, and then hanging": {hangs, false, true},
	} {
		d := Domain[int]{Batches: InBatches(queries, len(queries)), MaxBatch: len(queries), Timed: test.timed, Complexity: func(int) uint32 { return 0 }}
		result, err := Run(t.Context(), p, d, Subject[int, int](plodder{takes: test.takes}), Options{})
		if err != nil || result.Failed() != test.timeout || !test.timeout && result.Checked != int64(len(queries)) {
			t.Errorf("%s: got %+v and %v", name, result.Report, err)
		}
	}
}
