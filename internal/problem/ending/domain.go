package ending

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/solver"
)

const (
	// maxBatch bounds memory, and is large enough to repay a program's start.
	maxBatch = 500_000
	// sampleSize is about how many positions are asked again in other orders.
	sampleSize = 50_000
)

// Domain returns the positions that the user has listed, a telling sample, or all.
func (e *Problem) Domain(ctx context.Context) (harness.Domain[Query], error) {
	switch {
	case e.spec.Positions != nil:
		return Listed(ctx, e, func(q Query, _ int) Query { return q }, Complexity)
	case e.spec.Sample > 0:
		chosen, err := positions.Sample(ctx, e.Tables.Tablebase, e.Tables.Referee, e.Material, positions.SampleOptions{Count: e.spec.Sample, Seed: e.spec.Seed, Telling: true})
		return harness.Listed(harness.Map(chosen, func(c positions.Sampled) Query { return Query{c.Position, c.Value} }), e.spec.MaxBatch(maxBatch), Complexity), err
	}
	return e.whole(ctx)
}

// Listed returns the domain of the user's positions that are of the material, as the
// queries that ask makes of them and their clocks.
func Listed[Q any](ctx context.Context, e *Problem, ask func(q Query, clock int) Q, complexity func(Q) uint32) (harness.Domain[Q], error) {
	var queries []Q
	for _, line := range e.spec.Positions {
		if line.Position.Material() != e.Material {
			continue
		}
		q, err := e.Solve(ctx, line.Position)
		if err = cmp.Or(err, e.Tables.ProvePosition(ctx, line.Position)); err != nil {
			return harness.Domain[Q]{}, err
		}
		queries = append(queries, ask(q, line.Clock))
	}
	if queries == nil {
		return harness.Domain[Q]{}, fmt.Errorf("%w: --positions has none of %v", problem.ErrNoPosition, e.Material)
	}
	d := harness.Listed(queries, e.spec.MaxBatch(maxBatch), complexity)
	d.Notes = e.spec.SkippedNotes(d.Size, "another material")
	return d, nil
}

// whole builds the table, and returns every position of the material, en passant rights
// included. It holds only one batch at a time.
func (e *Problem) whole(ctx context.Context) (harness.Domain[Query], error) {
	table, err := e.Tables.Table(ctx, e.Material)
	if err != nil {
		return harness.Domain[Query]{}, err
	}
	size := 0
	for _, turn := range []game.Color{game.White, game.Black} {
		summary := table.Summary(turn)
		size += int(summary.Wins + summary.Draws + summary.Losses)
	}
	var spread []Query
	sample := sync.OnceValue(func() []Query { return harness.SimplestFirst(spread, Complexity) })
	return harness.Domain[Query]{
		Size: size, MaxBatch: e.spec.MaxBatch(maxBatch), Sample: sample, Complexity: Complexity,
		Batches: func(yield func([]Query, error) bool) {
			var missing error
			valued := func(yield func(Query) bool) {
				for p := range positions.All(e.Tables.Referee, e.Material) {
					right, err := table.Probe(p)
					if err != nil {
						missing = cmp.Or(solver.Mishap(err), fmt.Errorf("%w: the table has no value for %s: %w", solver.ErrFault, e.rules.FEN(p), err))
					}
					if err != nil || !yield(Query{p, right}) {
						return
					}
				}
			}
			for batch := range harness.Batched(valued, size, e.spec.MaxBatch(maxBatch)) {
				// An odd stride does not keep meeting a man on the same square.
				for i := 0; i < len(batch); i += size/sampleSize | 1 {
					spread = append(spread, batch[i])
				}
				if missing != nil {
					break
				} else if !yield(batch, nil) {
					return
				}
			}
			if missing != nil {
				yield(nil, missing)
			}
		},
		Simpler: func(q Query) iter.Seq[Query] { return harness.SimplerAmong(Varied(sample()), Complexity)(q) },
	}, nil
}

// All returns every position of an ending of three men, in the referee's order.
func (e *Problem) All(ctx context.Context) (all []Query, err error) {
	whole, err := e.whole(ctx)
	if err != nil {
		return nil, err
	}
	for all, err = range whole.Batches { // three men fit in one batch
		break
	}
	return all, err
}

// Complexity is [positions.Complexity] for a query.
func Complexity(q Query) uint32 { return positions.Complexity(q.Position, q.Right.Plies) }

// Varied returns the first two queries of each side to move and result. They are few
// enough to try on a program, which must be started for each.
func Varied(queries []Query) []Query {
	var first []Query
	var seen [2][game.Loss + 1]int
	for _, q := range queries {
		n := &seen[q.Position.Turn()][q.Right.Result]
		if *n++; *n <= 2 {
			first = append(first, q)
		}
	}
	return first
}

// Neighbours returns a [harness.Domain.Simpler] that offers the simpler positions of
// the domain that are one change away. There may be hundreds.
func (e *Problem) Neighbours(ctx context.Context) func(Query) iter.Seq[Query] {
	plies := func(p game.Position) int {
		if p.Material() != e.Material {
			return 0 // not worth a table
		}
		q, _ := e.Solve(ctx, p) // any order will do after an error
		return q.Right.Plies
	}
	return func(q Query) iter.Seq[Query] {
		return func(yield func(Query) bool) {
			for _, p := range positions.Simpler(e.Tables.Referee, q.Position, plies) {
				if !positions.Has(e.Tables.Referee, e.Material, p) {
					continue
				}
				if simpler, err := e.Solve(ctx, p); err == nil && !yield(simpler) {
					return
				}
			}
		}
	}
}
