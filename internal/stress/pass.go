package stress

import (
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/record"
)

// A pass yields batches of queries, none twice, until yield returns false.
type pass func(yield func([]query) bool) error

// An outline says what a problem is and how to cover it.
type outline struct {
	name  string
	kind  record.Problem
	rules *game.Rules // nil for attacks

	size  int  // about how many queries there are
	whole pass // all of them

	// sample returns all the queries if memory allows, or else a spread of those
	// that whole has yielded; simplest first.
	sample   func() []query
	examples []query // those of the problem's statement
	maxBatch int
}

// again returns the passes that follow the first. They are the same every time.
func (o outline) again() []pass {
	sample := o.sample()
	reversed, shuffled := slices.Clone(sample), slices.Clone(sample)
	slices.Reverse(reversed)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(shuffled), func(i, j int) {
		shuffled[i], shuffled[j] = shuffled[j], shuffled[i]
	})
	var small [][]query
	rest := shuffled
	for _, size := range []int{1, 1, 2, 3, 10, 100, 1000, 10_000} {
		if size < min(len(rest), o.maxBatch) {
			small, rest = append(small, rest[len(rest)-size:]), rest[:len(rest)-size]
		}
	}
	return []pass{
		// With the first pass, this puts each query of a batch before every other.
		inBatches(reversed, o.maxBatch),
		inBatches(shuffled, min(len(shuffled)/3+1, o.maxBatch)),
		passOf(small),
		inBatches(o.examples, o.maxBatch),
	}
}

func inBatches(queries []query, size int) pass {
	return passOf(slices.Collect(slices.Chunk(queries, size)))
}

func passOf(batches [][]query) pass {
	return func(yield func([]query) bool) error {
		slices.Values(batches)(yield)
		return nil
	}
}
