package harness

import (
	"fmt"
	"slices"
)

// steadyRuns is how often a small input is run again to see if the outcome changes.
const steadyRuns = 5

// isSteady runs the best input again, at least once. If the outcome changes, it
// makes the best a flaky failure, as small as it can.
func (k *shrinker[Q, A]) isSteady(reruns int) bool {
	first, second, differ := k.repeat(k.best, reruns)
	if !differ {
		return true
	}
	queries := first.Queries
	changed := firstChange(first, second)
	candidates := [][]Q{queries[changed : changed+1]}
	for size := 1; size < len(queries); size *= 16 {
		candidates = append(candidates, queries[:size])
	}
	for _, smaller := range candidates {
		if len(queries) == 1 || k.spent() {
			break
		}
		if a, b, differ := k.repeat(k.rerun(smaller, k.options.Timeout), steadyRuns); differ {
			first, second = a, b
			break
		}
	}
	k.best = flaky(first, second)
	return false
}

// repeat looks for a rerun of t with another outcome, and returns both, a failed
// one first.
func (k *shrinker[Q, A]) repeat(t trial[Q, A], reruns int) (failed, other trial[Q, A], differ bool) {
	for i := 0; i < reruns && (i == 0 || !k.spent()); i++ {
		switch again := k.rerun(t.Queries, k.options.Timeout); {
		case k.err != nil || t.sameOutcome(again):
		case t.failed():
			return t, again, true
		default:
			return again, t, true
		}
	}
	return t, t, false
}

// firstChange returns the index of the first query that only one of two runs
// got wrong, or 0.
func firstChange[Q, A any](a, b trial[Q, A]) int {
	n := 0
	for n < min(len(a.wrong), len(b.wrong)) && a.wrong[n] == b.wrong[n] {
		n++
	}
	if changed := slices.Concat(a.wrong[n:], b.wrong[n:]); changed != nil {
		return slices.Min(changed)
	}
	return 0
}

func flaky[Q, A any](failed, other trial[Q, A]) trial[Q, A] {
	then := "it was right"
	switch {
	case failed.Kind == other.Kind:
		then = "other answers were wrong"
	case other.failed():
		then = other.Cause
	}
	failed.Kind = Flaky
	failed.Cause = fmt.Sprintf("%s; in another run on the same input %s", failed.Cause, then)
	return failed
}
