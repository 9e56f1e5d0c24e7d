package harness

import (
	"context"
	"iter"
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
