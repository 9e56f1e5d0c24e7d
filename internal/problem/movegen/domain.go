package movegen

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
)

const (
	// The most queries in one run: of an ending, of full boards, and with moves to play.
	maxBatch, maxBoardBatch, maxPlayedBatch = 100_000, 20_000, 1000

	// The default samples of full boards, for a subject that only lists moves and for one
	// that plays them.
	listedSample, playedSample = 200_000, 10_000

	// suiteBudget is about the sum of the counts for a suite, and positionBudget the most for
	// one of its positions.
	suiteBudget, positionBudget = 30e6, 1e6
)

// Domain returns the positions of the suite, or else of the material, or else invented ones.
func (p *Problem) Domain(context.Context) (harness.Domain[Query], error) {
	switch {
	case p.Positions != nil:
		return p.suite(), nil
	case p.hasMaterial():
		return p.ending(), nil
	}
	count := listedSample
	if p.Plays {
		count = playedSample
	}
	count = cmp.Or(p.Sample, count)
	d := p.shrinkable(distinct(p.invented(), count), count)
	d.StopsEarly = true
	return d, nil
}

func (p *Problem) suite() harness.Domain[Query] {
	budget := max(min(suiteBudget/float64(len(p.Positions)), positionBudget), twoPlies)
	return p.shrinkable(func(yield func(Query) bool) {
		for _, line := range p.Positions {
			q := Plain(line.Position)
			if p.Plays {
				q = p.deepened(q, budget)
			}
			if !yield(q) {
				return
			}
		}
	}, len(p.Positions))
}

func (p *Problem) shrinkable(all iter.Seq[Query], size int) harness.Domain[Query] {
	batch := maxBoardBatch
	if p.Plays {
		batch = maxPlayedBatch
	}
	d := domainOf(all, size, p.MaxBatch(batch))
	d.Simpler = p.Simpler
	return d
}

func domainOf(all iter.Seq[Query], size, batch int) harness.Domain[Query] {
	return harness.Domain[Query]{Size: size, MaxBatch: batch, Complexity: complexity, Batches: harness.Batched(all, size, batch)}
}

// invented yields queries without end, about equally many of each theme.
func (p *Problem) invented() iter.Seq[Query] {
	return func(yield func(Query) bool) {
		random, asked := rand.New(rand.NewPCG(p.Seed, 0)), make([]int, len(themes))
		for {
			theme := slices.Index(asked, slices.Min(asked))
			data := positions.Noise(random.Uint64(), headBytes+2*themes[theme].size(random))
			data[0] = byte(theme)
			stations := p.invent(data)
			for i, q := range stations {
				// Most of a long line is passed over, since every query plays it from its start.
				if p.Plays && i < len(stations)-1 && random.IntN(2+len(stations)/16) > 0 {
					continue
				}
				if asked[theme]++; !yield(p.posed(q, byte(random.Uint32()))) {
					return
				}
			}
		}
	}
}

// distinct yields up to count queries, none twice. It gives up where most come again.
func distinct(all iter.Seq[Query], count int) iter.Seq[Query] {
	const (
		tries = 4
		// Full boards seldom come twice, and past so many are not worth their memory.
		remembered = 1 << 18
	)
	return func(yield func(Query) bool) {
		seen, tried, found := map[Query]bool{}, 0, 0
		for q := range all {
			if tried++; !seen[q] {
				if q.Start.Len() <= game.MaxMen || found < remembered {
					seen[q] = true
				}
				if found++; !yield(q) {
					return
				}
			}
			if found == count || tried == tries*count {
				return
			}
		}
	}
}

// complexity is least for few plies, then few moves, then few men.
func complexity(q Query) uint32 {
	men := uint32(q.Start.Len()) << 17
	if q.Start.Len() <= game.MaxMen {
		// What is left of the usual order when there is no mate to count.
		c := positions.Complexity(q.Start, 0)
		men |= c>>23&63<<8 | c&255
	}
	return uint32(q.Plies)<<29 | uint32(min(strings.Count(q.line, " "), 63))<<23 | men
}
