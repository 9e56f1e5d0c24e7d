package stress

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// shortInput is the most queries that a person is shown, or would read.
const shortInput = 10

// A shrinker looks for a smaller input with the same kind of failure. Once it
// has an error or has spent its time it runs nothing, and every input passes.
type shrinker struct {
	*session
	ctx      context.Context
	deadline time.Time
	err      error

	best trial // the smallest failure so far

	// Waiting out the timeout at every step would spend the budget on a few
	// runs. A hasty shrinker gives up on a run that is far slower than any that passed.
	hasty            bool
	fastest, slowest time.Duration
}

// shrink returns the smallest failure that it can make of first. That has been
// seen more than once, or else its kind is Flaky.
func (s *session) shrink(ctx context.Context, first trial) (trial, error) {
	k := &shrinker{session: s, ctx: ctx, deadline: time.Now().Add(s.options.ShrinkTime), best: first}
	if first.kind == Timeout {
		k.shrinkTimeout()
	} else if k.isSteady(1) {
		k.reduce()
		k.isSteady(steadyRuns)
	}
	switch {
	case len(k.best.queries) == 1:
	case k.spent():
		s.report.note("shrinking ran out of time, so a smaller input may fail too")
	case k.isMerelySlow():
		s.report.note("its time grows with its input, so it may only need a longer --timeout")
	case k.best.kind != Flaky:
		s.report.note("no line was found that fails alone: look for state kept between cases, or a limit on their number")
	}
	return k.best, k.err
}

// shrinkTimeout believes a hasty run only once the full timeout has confirmed it.
func (k *shrinker) shrinkTimeout() {
	first := k.best
	for _, k.hasty = range []bool{true, false} {
		k.reduce()
		// An input that only just times out would pass on another day.
		if len(k.best.queries) == len(first.queries) || len(k.best.queries) > shortInput && k.isMerelySlow() {
			break
		}
		if again := k.run(k.program, k.best.queries); again.kind == Timeout {
			k.best = again
			return
		}
		k.best = first
	}
	k.best = first
	k.isSteady(1)
}

func (k *shrinker) reduce() {
	var kept []query
	if k.best.kind == WrongAnswer {
		kept = k.isolateWrong()
	} else {
		k.isolate(simplestFirst(k.best.queries))
	}
	if len(k.best.queries) > 1 && !k.isMerelySlow() {
		k.dropLines(k.best.queries[:len(k.best.queries)-len(kept)], kept)
	}
	if len(k.best.queries) <= shortInput {
		k.simplify()
	}
}

// isMerelySlow reports whether the program times out with no line to blame.
func (k *shrinker) isMerelySlow() bool {
	return k.best.kind == Timeout && k.slowest-k.fastest > k.program.Timeout/8
}

// isolateWrong tries the likeliest small inputs for a wrong answer. It returns
// the last query of the best input, if that is known to be the one that is wrong.
func (k *shrinker) isolateWrong() []query {
	all, wrong := k.best.queries, k.best.wrong
	simplest := slices.MinFunc(wrong, func(i, j int) int { return cmp.Compare(all[i].complexity(), all[j].complexity()) })
	end := wrong[0] + 1
	if k.fails(all[simplest:simplest+1]) || k.fails(all[end-1:end]) || k.fails(all[max(end-2, 0):end]) || k.fails(all[:end]) {
		return k.best.queries[len(k.best.queries)-1:]
	}
	return nil
}

// isolate looks for the first query that fails alone. It tries longer and longer
// beginnings, and then halves the stretch that made the difference.
func (k *shrinker) isolate(queries []query) {
	low, high := 0, 1
	for high < len(queries) && !k.fails(queries[:high]) {
		low, high = high, min(4*high, len(queries))
	}
	for high-low > 1 {
		if middle := (low + high) / 2; k.fails(queries[low:middle]) {
			high = middle
		} else {
			low = middle
		}
	}
	if len(k.best.queries) > 1 {
		k.fails(queries[low:high])
	}
}

// dropLines shrinks a failing input, which is rest and then kept. Each round
// finds the shortest beginning of rest that the failure needs, and moves the
// last line of that to kept.
func (k *shrinker) dropLines(rest, kept []query) {
	for len(rest) > 0 && len(kept) < shortInput && (kept == nil || !k.fails(kept)) {
		last := sort.Search(len(rest)-1, func(i int) bool { return k.fails(slices.Concat(rest[:i+1], kept)) })
		stuck := kept != nil && last == len(rest)-1 && last > shortInput
		rest, kept = rest[:last], slices.Concat(rest[last:last+1], kept)
		// If neither half can go, it is the number of lines that matters.
		if stuck && !k.fails(slices.Concat(rest[:last/2], kept)) && !k.fails(slices.Concat(rest[last/2:], kept)) {
			return
		}
	}
}

// simplify tries simpler queries in the place of each.
func (k *shrinker) simplify() {
	candidates := varied(k.problem.outline().sample())
	for i := range k.best.queries {
		for _, simpler := range candidates {
			queries := slices.Clone(k.best.queries)
			if simpler.complexity() >= queries[i].complexity() || slices.Contains(queries, simpler) {
				continue
			}
			if queries[i] = simpler; k.fails(queries) {
				break
			}
		}
	}
}

// varied returns the first two queries of each side to move and result.
func varied(queries []query) []query {
	var first []query
	var seen [2][game.Loss + 1]int
	for _, q := range queries {
		n := &seen[q.position.Turn()][q.right.Result]
		if *n++; *n <= 2 {
			first = append(first, q)
		}
	}
	return first
}

// fails reports whether the queries give the kind of failure that is being
// shrunk, and keeps them if they are no longer than the best.
func (k *shrinker) fails(queries []query) bool {
	if k.spent() {
		return false
	}
	program := k.program
	if k.hasty && k.slowest > 0 {
		program.Timeout = min(program.Timeout, 4*k.slowest+250*time.Millisecond)
	}
	t := k.run(program, queries)
	if t.kind != k.best.kind {
		k.fastest, k.slowest = min(cmp.Or(k.fastest, t.run.Elapsed), t.run.Elapsed), max(k.slowest, t.run.Elapsed)
		return false
	}
	if len(queries) <= len(k.best.queries) {
		k.best = t
	}
	return true
}

func (k *shrinker) spent() bool { return k.err != nil || !time.Now().Before(k.deadline) }

func (k *shrinker) run(program child.Program, queries []query) (t trial) {
	if k.err == nil {
		t, k.err = k.try(k.ctx, program, batch{queries, k.problem.input(queries)}, false)
	}
	return t
}
