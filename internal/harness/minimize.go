package harness

import (
	"context"
	"iter"
	"slices"
)

// Minimize moves from x to the first of its smaller forms that fails, and so on
// until none does or ctx ends.
func Minimize[T any](ctx context.Context, x T, smaller func(T) iter.Seq[T], fails func(T) bool) T {
	for shrunk := true; shrunk; {
		shrunk = false
		for candidate := range smaller(x) {
			if ctx.Err() != nil {
				return x
			}
			if fails(candidate) {
				x, shrunk = candidate, true
				break
			}
		}
	}
	return x
}

// Zeroed yields data with one of its first n bytes turned to zero.
func Zeroed(data []byte, n int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for i, b := range data[:min(n, len(data))] {
			if b != 0 && !yield(slices.Concat(data[:i], []byte{0}, data[i+1:])) {
				return
			}
		}
	}
}
