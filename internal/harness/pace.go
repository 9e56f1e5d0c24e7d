package harness

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// paced yields the trial of a pending run or, if that is too long for the subject's
// pace, those of its parts. It reports whether yield wants more.
func (s *session[Q, A]) paced(ctx context.Context, run pendingRun[Q, A], yield func(trial[Q, A], error) bool) bool {
	if s.fits(run.queries) {
		r, err := run.outcome()
		if err == nil && r.Kind == Timeout && r.Reached == 0 && !s.domain.Timed {
			err = s.measurePace(ctx, run.queries)
		}
		if err != nil || s.fits(run.queries) {
			return yield(r, err)
		}
	}
	for part := range slices.Chunk(run.queries, int(s.perRun.Load())) {
		if !s.paced(ctx, s.prepare(ctx, part), yield) {
			return false
		}
	}
	return true
}

func (s *session[Q, A]) fits(queries []Q) bool {
	most := int(s.perRun.Load())
	return most == 0 || len(queries) <= most
}

// measurePace times ever larger samples of a run that timed out. If their pace accounts
// for that, it sets how many queries later runs get. A subject that hangs on some query,
// or is slow only on long inputs, keeps its timeout.
func (s *session[Q, A]) measurePace(ctx context.Context, queries []Q) error {
	// A sample is timed once it has taken 1/telling of the time that the subject's start
	// leaves. None then takes over half, and later runs are meant to take a third.
	const growth, telling, margin = 8, 16, 3
	var start time.Duration
	for size := 1; size < len(queries); size *= growth {
		sample := make([]Q, size)
		for i := range sample {
			sample[i] = queries[i*len(queries)/size]
		}
		s.report.Runs++
		reply, err := s.subject.Ask(ctx, batchOf(s.subject, sample), s.options.Timeout)
		if err != nil || reply.Kind != Right {
			return err
		}
		if size == 1 {
			start = reply.Elapsed
		}
		if left, taken := s.options.Timeout-start, reply.Elapsed-start; size > 1 && taken > left/telling {
			each := taken / time.Duration(size-1)
			s.perRun.Store(int64(max(min(int(left/margin/each), len(queries)/2), 1)))
			s.report.note(fmt.Sprintf("it is too slow for %s in %v, so it was given shorter runs", Count(len(queries), "line"), s.options.Timeout))
			return nil
		}
	}
	return nil
}
