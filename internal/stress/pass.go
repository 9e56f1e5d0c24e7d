package stress

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/subject"
)

// laterPasses returns the passes that follow the first, the same every time.
func laterPasses[Q any](d problem.Domain[Q]) []iter.Seq2[[]Q, error] {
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
		problem.InBatches(reversed, d.MaxBatch),
		problem.InBatches(shuffled, min(len(shuffled)/3+1, d.MaxBatch)),
		smallBatches,
		problem.InBatches(d.Examples, d.MaxBatch),
	}
}

// A tally is the outcome of a pass.
type tally[Q, A any] struct {
	checked, wrong int64

	// The worst run is the one with the simplest wrong answer or, if there is none,
	// the one that failed in another way.
	worst    run[Q, A]
	simplest uint32 // the complexity of that wrong answer's query
}

// runPass goes on after wrong answers, to count them, and stops at any other
// failure. It prepares each batch while the subject works on the one before.
func (s *session[Q, A]) runPass(ctx context.Context, pass iter.Seq2[[]Q, error], phase problem.Phase) (tally[Q, A], error) {
	ctx, stop := context.WithCancel(ctx)
	batches := make(chan subject.Batch[Q])
	var preparing errgroup.Group
	preparing.Go(func() error {
		defer close(batches)
		for queries, err := range pass {
			if err != nil {
				return err
			}
			select {
			case batches <- batchOf(s.subject, queries):
			case <-ctx.Done():
				return nil
			}
		}
		return nil
	})
	sum, err := s.runBatches(ctx, batches, phase)
	err = cmp.Or(err, ctx.Err())
	stop()
	return sum, cmp.Or(err, preparing.Wait())
}

func (s *session[Q, A]) runBatches(ctx context.Context, batches <-chan subject.Batch[Q], phase problem.Phase) (sum tally[Q, A], err error) {
	for batch := range batches {
		r, err := s.try(ctx, batch, s.options.Timeout, phase)
		if err != nil {
			return sum, err
		}
		if r.failed() && r.wrong == nil {
			if sum.worst.failed() {
				s.report.note("the count is incomplete, because in a later run " + r.Cause)
			} else {
				sum.worst = r
			}
			break
		}
		s.count(&sum, r)
		if phase == problem.FirstPass && s.options.Progress != nil {
			s.options.Progress(int(sum.checked), s.domain.Size)
		}
	}
	return sum, nil
}

func (s *session[Q, A]) count(sum *tally[Q, A], r run[Q, A]) {
	sum.checked += int64(len(r.Queries))
	sum.wrong += int64(len(r.wrong))
	for _, i := range r.wrong {
		if c := s.domain.Complexity(r.Queries[i]); !sum.worst.failed() || c < sum.simplest {
			r.blame(s.problem, i)
			sum.worst, sum.simplest = r, c
		}
	}
}
