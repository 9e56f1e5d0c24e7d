package harness

import (
	"cmp"
	"context"
	"iter"
	"time"
)

// A shrinker looks for a smaller input with the same kind of failure. Once it has
// an error or has spent its time it runs nothing, and every input passes.
type shrinker[Q, A any] struct {
	*session[Q, A]
	ctx      context.Context
	deadline time.Time
	err      error

	best     trial[Q, A] // the smallest failure so far
	repeated bool        // some rerun has failed too

	// Waiting out the timeout at every step would spend the budget on a few
	// runs. A hasty shrinker gives up on a run that is far slower than any that passed.
	hasty            bool
	fastest, slowest time.Duration
}

// shrink returns the smallest failure that it can make of first. That has been
// seen more than once, or else its kind is Flaky, unless the problem lets answers vary.
func (s *session[Q, A]) shrink(ctx context.Context, first trial[Q, A]) (trial[Q, A], error) {
	k := &shrinker[Q, A]{session: s, ctx: ctx, deadline: time.Now().Add(s.options.ShrinkTime), best: first}
	if first.Kind == Timeout {
		k.shrinkTimeout()
	} else if s.problem.Varies {
		if k.reduce(); !k.repeated && !k.spent() {
			s.report.note("it did not fail again on the same input, so its answers depend on time or on threads")
			return k.best, k.err
		}
	} else if k.isSteady(1) {
		k.reduce()
		k.isSteady(steadyRuns)
	}
	switch {
	case len(k.best.Queries) == 1:
	case k.spent():
		s.report.note("shrinking ran out of time, so a smaller input may fail too")
	case k.isMerelySlow():
		s.report.note("its time grows with its input, so it may only need a longer --timeout")
	case k.best.Kind != Flaky:
		s.report.note("no line was found that fails alone: look for state kept between cases, or a limit on their number")
	}
	return k.best, k.err
}

// shrinkTimeout shrinks hastily, and patiently if that misleads. If neither gives
// a smaller input that is sure to time out, the first input stands.
func (k *shrinker[Q, A]) shrinkTimeout() {
	first := k.best
	if first.Reached > 0 {
		// The query to blame is known, and each try costs a whole timeout.
		if len(first.Queries) > 1 {
			k.reduce()
		}
		return
	}
	for _, hasty := range []bool{true, false} {
		k.best, k.hasty = first, hasty
		k.reduce()
		// A long input that only just times out would pass on another day.
		borderline := len(k.best.Queries) > ShortInput && k.isMerelySlow()
		if borderline || len(k.best.Queries) == len(first.Queries) {
			break
		}
		if confirmed := k.rerun(k.best.Queries, k.options.Timeout); confirmed.Kind == Timeout {
			k.best = confirmed
			return
		}
	}
	k.best = first
	k.isSteady(1)
}

func (k *shrinker[Q, A]) reduce() {
	list := reducer[Q]{Best: k.best.Queries, Fails: k.fails}
	needed := 0
	if k.best.Reached > 0 {
		needed = 1 // the query at which it stopped
		list.Try(list.Best[len(list.Best)-1:])
	} else if k.best.wrong == nil {
		list.Isolate(SimplestFirst(list.Best, k.domain.Complexity))
	} else if k.isolateWrong(&list) {
		needed = 1
	}
	if len(list.Best) > 1 && !k.isMerelySlow() {
		list.Drop(needed)
	}
	if len(list.Best) <= ShortInput && k.domain.Simpler != nil {
		ctx, stop := context.WithDeadline(k.ctx, k.deadline)
		defer stop()
		list.Fails = func(queries []Q) bool { return k.distinct(queries) && k.fails(queries) }
		list.Simplify(ctx, k.simpler)
	}
}

// simpler yields what to try in the place of one of the best failure's queries.
func (k *shrinker[Q, A]) simpler(q Q) iter.Seq[Q] {
	answer := k.best.blamedAnswer()
	if k.problem.Narrow == nil || answer == nil || len(k.best.Queries) > 1 {
		return k.domain.Simpler(q)
	}
	return func(yield func(Q) bool) {
		for part := range k.problem.Narrow(q, *answer) {
			if !yield(part) {
				return
			}
		}
		k.domain.Simpler(q)(yield)
	}
}

// isolateWrong tries the likeliest small inputs for a wrong answer: the blamed query
// alone; the first wrong one alone, with the query before it, and with all before
// it. It reports whether one fails, in which case its last query is needed.
func (k *shrinker[Q, A]) isolateWrong(list *reducer[Q]) bool {
	all, blamed := k.best, k.best.blamed
	all.shows(k.problem, all.Kind)
	end := all.blamed + 1
	return list.Try(all.Queries[blamed:blamed+1]) ||
		list.Try(all.Queries[end-1:end]) || list.Try(all.Queries[max(end-2, 0):end]) || list.Try(all.Queries[:end])
}

// distinct reports whether no query comes twice, as none does in a domain.
func (k *shrinker[Q, A]) distinct(queries []Q) bool {
	return len(SetOf(Map(queries, k.problem.Query))) == len(queries)
}

// isMerelySlow reports whether the subject times out with no query to blame.
func (k *shrinker[Q, A]) isMerelySlow() bool {
	return k.best.Kind == Timeout && k.best.Reached == 0 && k.slowest-k.fastest > k.options.Timeout/8
}

// fails reports whether the queries give the kind of failure that is being
// shrunk, and keeps their run if they are no more than the best's.
func (k *shrinker[Q, A]) fails(queries []Q) bool {
	if k.spent() {
		return false
	}
	timeout := k.options.Timeout
	if k.hasty && k.slowest > 0 {
		timeout = min(timeout, 4*k.slowest+250*time.Millisecond)
	}
	r := k.rerun(queries, timeout)
	if !r.shows(k.problem, k.best.Kind) {
		k.fastest, k.slowest = min(cmp.Or(k.fastest, r.Elapsed), r.Elapsed), max(k.slowest, r.Elapsed)
		return false
	}
	if k.repeated = true; len(queries) <= len(k.best.Queries) {
		k.best = r
	}
	return true
}

func (k *shrinker[Q, A]) spent() bool { return k.err != nil || !time.Now().Before(k.deadline) }

func (k *shrinker[Q, A]) rerun(queries []Q, timeout time.Duration) (r trial[Q, A]) {
	if k.err == nil {
		r, k.err = k.try(k.ctx, batchOf(k.subject, queries), timeout, Shrinking)
	}
	return r
}
