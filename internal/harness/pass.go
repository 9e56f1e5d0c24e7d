package harness

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// laterPasses returns the passes that follow the first, the same every time.
func laterPasses[Q any](d Domain[Q]) []iter.Seq2[[]Q, error] {
	if d.Sample == nil {
		return nil
	}
	reversed, shuffled := slices.Clone(d.Sample()), slices.Clone(d.Sample())
	slices.Reverse(reversed)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(shuffled), func(i, j int) {
		shuffled[i], shuffled[j] = shuffled[j], shuffled[i]
	})
	smallBatches := func(yield func([]Q, error) bool) {
		rest := shuffled
		for _, size := range []int{1, 1, 2, 3, 10, 100, 1000, 10_000} {
			if size >= min(len(rest), d.MaxBatch) || !yield(rest[len(rest)-size:], nil) {
				return
			}
			rest = rest[:len(rest)-size]
		}
	}
	return []iter.Seq2[[]Q, error]{
		// Where one query spoils the answer to another, they may have come in the
		// harmless order the first time. In reverse they come in the other.
		InBatches(reversed, d.MaxBatch),
		InBatches(shuffled, min(len(shuffled)/3+1, d.MaxBatch)),
		smallBatches,
		InBatches(d.Examples, d.MaxBatch),
	}
}

// A passOutcome is the outcome of a pass.
type passOutcome[Q, A any] struct {
	checked, wrong int64

	// The worst run is the one with the simplest wrong answer or, if there is none,
	// the one that failed in another way.
	worst    trial[Q, A]
	simplest uint64 // the complexity of that wrong answer's query, plus any minorRank
}

// minorRank puts the minor kinds of failure after all others.
const minorRank = 1 << 32

// runPass goes on after wrong answers, to count them, and stops at any other
// failure. It prepares each batch while the subject works on the one before.
func (s *session[Q, A]) runPass(ctx context.Context, pass iter.Seq2[[]Q, error], phase Phase) (passOutcome[Q, A], error) {
	ctx, stop := context.WithCancel(ctx)
	jobs := max(s.options.Jobs, 1)
	runs := make(chan pendingRun[Q, A], jobs-1)
	var preparing errgroup.Group
	preparing.Go(func() error {
		defer close(runs)
		for queries, err := range pass {
			if err != nil {
				return err
			}
			pending := s.prepare(ctx, queries)
			select {
			case runs <- pending:
			case <-ctx.Done():
				return nil
			}
			if jobs > 1 && s.fits(queries) {
				preparing.Go(func() error {
					_, _ = pending.outcome() // runBatches takes the outcome, in its turn
					return nil
				})
			}
		}
		return nil
	})
	sum, err := s.runBatches(func(yield func(trial[Q, A], error) bool) {
		for pending := range runs {
			if !s.paced(ctx, pending, yield) {
				return
			}
		}
	}, phase)
	err = cmp.Or(err, ctx.Err())
	stop()
	return sum, cmp.Or(err, preparing.Wait())
}

// A pendingRun is a run that may have been begun.
type pendingRun[Q, A any] struct {
	queries []Q
	outcome func() (trial[Q, A], error) // makes it, or waits for it
}

func (s *session[Q, A]) prepare(ctx context.Context, queries []Q) pendingRun[Q, A] {
	batch := batchOf(s.subject, queries)
	return pendingRun[Q, A]{queries, sync.OnceValues(func() (trial[Q, A], error) { return ask(ctx, s.problem, s.subject, batch, s.options.Timeout) })}
}

// runBatches counts the runs in order, so that no report depends on the jobs.
func (s *session[Q, A]) runBatches(runs iter.Seq2[trial[Q, A], error], phase Phase) (sum passOutcome[Q, A], err error) {
	for r, err := range runs {
		if err != nil {
			return sum, err
		}
		r = s.keep(r, phase)
		if r.failed() && r.wrong == nil {
			if sum.worst.failed() && sum.simplest < minorRank {
				s.report.note("the count is incomplete, because in a later run " + r.Cause)
			} else {
				sum.worst = r
			}
			break
		}
		s.count(&sum, r)
		if phase == FirstPass && s.options.Progress != nil {
			s.options.Progress(int(sum.checked), s.domain.Size)
		}
		if s.domain.StopsEarly && sum.worst.failed() {
			break
		}
	}
	return sum, nil
}

func (s *session[Q, A]) count(sum *passOutcome[Q, A], r trial[Q, A]) {
	sum.checked += int64(len(r.Queries))
	sum.wrong += int64(len(r.wrong))
	minor := s.problem.Minor
	for _, i := range r.wrong {
		c := uint64(s.domain.Complexity(r.Queries[i]))
		if minor != nil && slices.Contains(minor, r.kindAt(s.problem, i)) {
			c += minorRank
		}
		if !sum.worst.failed() || c < sum.simplest {
			r.blame(s.problem, i)
			sum.worst, sum.simplest = r, c
		}
	}
}
