package dtz

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
)

// A prober may honour the count or leave it out, so neither answer can be called wrong.
var errCounts error = harness.Obstacle("a DTZ prober cannot be judged under a countingRule; for the clock alone, set countingRule = none")

// One position in so many is also asked at a clock that has nothing to do with its DTZ.
const anyClockStride = 8

// Domain builds the table of DTZ, and returns the user's positions at their clocks. Or
// else it returns a sample or all, with the clock at zero, and a win or a loss also on
// each side of the clock at which the limit spoils it.
func (p *Problem) Domain(ctx context.Context) (harness.Domain[Query], error) {
	if p.rules.Counts() {
		return harness.Domain[Query]{}, fmt.Errorf("%w: %w", problem.ErrNoPosition, errCounts)
	}
	if p.spec.Positions != nil {
		return ending.Listed(ctx, p.values, func(q ending.Query, clock int) Query { return Query{q.Position, clock, q.Right} }, complexity)
	}
	positions, err := p.values.Domain(ctx)
	if err != nil {
		return harness.Domain[Query]{}, err
	}
	if p.spec.Sample > 0 {
		return harness.Listed(p.withClocks(positions.Sample()), positions.MaxBatch, complexity), nil
	}
	size, err := p.size(ctx, positions.Size)
	return harness.Domain[Query]{
		Size: size, MaxBatch: positions.MaxBatch, Complexity: complexity,
		Batches: func(yield func([]Query, error) bool) {
			for batch, err := range positions.Batches {
				if err != nil {
					yield(nil, err)
					return
				}
				for part := range slices.Chunk(batch, positions.MaxBatch/maxClocks) {
					if !yield(p.withClocks(part), nil) {
						return
					}
				}
			}
		},
		Sample: sync.OnceValue(func() []Query { return p.withClocks(positions.Sample()) }),
		Simpler: func(q Query) iter.Seq[Query] {
			return slices.Values(p.withClocks(slices.Collect(positions.Simpler(q.withoutClock()))))
		},
	}, err
}

func (q Query) withoutClock() ending.Query { return ending.Query{Position: q.Position, Right: q.DTZ} }

func complexity(q Query) uint32 { return ending.Complexity(q.withoutClock()) }

// size estimates the number of queries about so many positions.
func (p *Problem) size(ctx context.Context, positions int) (int, error) {
	table, err := p.values.Tables.Table(ctx, p.values.Material)
	if err != nil || p.rules.MoveLimit() == 0 {
		return positions, err
	}
	draws := table.Summary(game.White).Draws + table.Summary(game.Black).Draws
	return positions + 2*(positions-int(draws)) + positions/anyClockStride, nil
}

const maxClocks = 4 // of one position

func (p *Problem) withClocks(positions []ending.Query) []Query {
	limit := p.rules.MoveLimit()
	queries := make([]Query, 0, 3*len(positions))
	for _, at := range positions {
		clocks := make([]int, 1, maxClocks)
		// A right to capture en passant follows a move that has reset the clock.
		if _, passed := at.Position.EnPassant(); !passed && limit > 0 {
			if at.Right.Result != game.Draw {
				clocks = append(clocks, limit-at.Right.Plies, limit-at.Right.Plies+1)
			}
			if n := scramble(at.Position); n%anyClockStride == 0 {
				clocks = append(clocks, n/anyClockStride%limit)
			}
		}
		slices.Sort(clocks)
		for _, clock := range slices.Compact(clocks) {
			// At the limit the game is over, and programs differ on what to say of a
			// position unless the last ply has decided it.
			decided := at.Right.Result != game.Draw && at.Right.Plies == 0
			if clock == 0 || clock > 0 && clock < limit || clock == limit && decided {
				queries = append(queries, Query{at.Position, clock, at.Right})
			}
		}
	}
	return queries
}

// scramble gives a position the same arbitrary number in every pass.
func scramble(p game.Position) int {
	var n uint32
	for i := range p.Len() {
		n = (n + uint32(p.Man(i).Square) + 1) * 0x9e3779b1
	}
	return int(n >> 12)
}
