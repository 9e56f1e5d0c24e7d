package harness

import (
	"context"
	"iter"
	"slices"
	"sort"
)

// ShortInput is the most queries that a person would read. A failure that needs more is
// a matter of their number, and is not shrunk further.
const ShortInput = 10

// A reducer looks for a short and simple list of queries that still fails.
type reducer[Q any] struct {
	Best  []Q // the smallest list so far that fails
	Fails func([]Q) bool
}

// Try reports whether the queries fail, and keeps them if they are no longer than
// the best.
func (l *reducer[Q]) Try(queries []Q) bool {
	failed := l.Fails(queries)
	if failed && len(queries) <= len(l.Best) {
		l.Best = queries
	}
	return failed
}

// Isolate looks for the first of the queries that fails alone. It tries longer and
// longer beginnings, and then halves the stretch that made the difference.
func (l *reducer[Q]) Isolate(queries []Q) {
	low, high := 0, 1
	for high < len(queries) && !l.Try(queries[:high]) {
		low, high = high, min(4*high, len(queries))
	}
	for high-low > 1 {
		if middle := (low + high) / 2; l.Try(queries[low:middle]) {
			high = middle
		} else {
			low = middle
		}
	}
	if len(l.Best) > 1 {
		l.Try(queries[low:high])
	}
}

// Drop drops the queries that the failure does not need, given how many at the end
// it is known to need. Each round finds the shortest beginning of the rest with
// which it still fails: the last query of that beginning is needed too.
func (l *reducer[Q]) Drop(needed int) {
	rest, kept := l.Best[:len(l.Best)-needed], l.Best[len(l.Best)-needed:]
	for len(rest) > 0 && len(kept) < ShortInput && (len(kept) == 0 || !l.Try(kept)) {
		last := sort.Search(len(rest)-1, func(i int) bool { return l.Try(slices.Concat(rest[:i+1], kept)) })
		stuck := len(kept) > 0 && last == len(rest)-1 && last > ShortInput
		rest, kept = rest[:last], slices.Concat(rest[last:last+1], kept)
		// If neither half can go, it is the number of queries that matters.
		if stuck && !l.Try(slices.Concat(rest[:last/2], kept)) && !l.Try(slices.Concat(rest[last/2:], kept)) {
			return
		}
	}
}

// Simplify puts simpler queries in the place of each, for as long as the list
// fails and ctx lasts.
func (l *reducer[Q]) Simplify(ctx context.Context, simpler func(Q) iter.Seq[Q]) {
	for i := range l.Best {
		Minimize(ctx, l.Best[i], simpler, func(q Q) bool {
			return l.Try(slices.Concat(l.Best[:i], []Q{q}, l.Best[i+1:]))
		})
	}
}

// Shortest returns what is left of a list that fails at its last element, once those that the
// failure does not need are dropped or ctx has ended.
func Shortest[T any](ctx context.Context, list []T, fails func([]T) bool) []T {
	l := reducer[T]{list, func(list []T) bool { return ctx.Err() == nil && fails(list) }}
	l.Drop(1)
	return l.Best
}
