package harness

import (
	"iter"
	"slices"
)

// A Domain is the queries that one test asks, and their order of simplicity.
type Domain[Q any] struct {
	Size     int                   // about how many there are
	Batches  iter.Seq2[[]Q, error] // all of them, each once
	MaxBatch int                   // the most that one run may be given

	// Timed is set if the problem limits the time for so many. Otherwise a slow subject
	// gets fewer.
	Timed bool

	// StopsEarly ends a pass with the first run that has a wrong answer. It suits a random
	// sample, of which the rest would tell no more.
	StopsEarly bool

	// Sample returns the queries that are asked again in other orders, simplest
	// first: all of them if memory allows, or else a spread of those that Batches
	// has yielded. If it is nil, none is asked again.
	Sample   func() []Q
	Examples []Q // those of the problem's statement, which are asked last

	Notes []string // sentences for the report, such as on what was left out

	// Complexity is least for the query that is easiest to check by eye.
	Complexity func(Q) uint32

	// Simpler yields queries worth trying in the place of one that fails, the most
	// promising first. It must not lead in a circle.
	Simpler func(Q) iter.Seq[Q]
}

// Listed returns the domain of a list of queries. It asks them simplest first, and
// simplifies to the two simplest of all.
func Listed[Q any](queries []Q, maxBatch int, complexity func(Q) uint32) Domain[Q] {
	queries = SimplestFirst(queries, complexity)
	return Domain[Q]{
		Size: len(queries), Batches: InBatches(queries, maxBatch), MaxBatch: maxBatch,
		Sample:     func() []Q { return queries },
		Complexity: complexity,
		Simpler:    SimplerAmong(queries[:min(2, len(queries))], complexity),
	}
}

// InBatches yields queries, so many at a time.
func InBatches[Q any](queries []Q, size int) iter.Seq2[[]Q, error] {
	return func(yield func([]Q, error) bool) {
		for batch := range slices.Chunk(queries, max(size, 1)) {
			if !yield(batch, nil) {
				return
			}
		}
	}
}

// Batched yields a series of queries, of which about expected may come, size at a time.
// It holds only one batch.
func Batched[Q any](queries iter.Seq[Q], expected, size int) iter.Seq2[[]Q, error] {
	return func(yield func([]Q, error) bool) {
		batch := make([]Q, 0, min(expected, size))
		for q := range queries {
			if batch = append(batch, q); len(batch) == size {
				if !yield(batch, nil) {
					return
				}
				batch = make([]Q, 0, size)
			}
		}
		if len(batch) > 0 {
			yield(batch, nil)
		}
	}
}

// SimplerAmong returns a [Domain.Simpler] that offers those of a few candidates
// which are less complex than the query.
func SimplerAmong[Q any](candidates []Q, complexity func(Q) uint32) func(Q) iter.Seq[Q] {
	return func(q Q) iter.Seq[Q] {
		return slices.Values(slices.DeleteFunc(slices.Clone(candidates), func(c Q) bool { return complexity(c) >= complexity(q) }))
	}
}

// SimplestFirst returns a sorted copy in which equals keep their order.
func SimplestFirst[Q any](queries []Q, complexity func(Q) uint32) []Q {
	// Sorting plain numbers is several times as fast as sorting the queries.
	keys := make([]uint64, len(queries))
	for i, q := range queries {
		keys[i] = uint64(complexity(q))<<32 | uint64(i)
	}
	slices.Sort(keys)
	return Map(keys, func(key uint64) Q { return queries[uint32(key)] })
}
