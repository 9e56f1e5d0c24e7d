package stress

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/domain"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/retro"
)

const (
	// endingBatch bounds memory, and is large enough to repay a prober's start.
	endingBatch = 500_000
	// endingSample is about how many positions are asked again in other orders.
	endingSample = 50_000
)

type ending struct {
	fenFormat
	truth
	material game.Material
	suspects *diagnose.Ending
	sample   []query
}

// Ending returns the problem of valuing every position of a material, en passant
// rights included. It builds the table with the options.
func Ending(ctx context.Context, rules *game.Rules, m game.Material, options retro.Options) (Problem, error) {
	truth, err := solve(ctx, rules, m, options)
	if err != nil {
		return nil, err
	}
	return &ending{fenFormat: fenFormat{rules}, truth: truth, material: m, suspects: diagnose.NewEnding(truth.table.Probe)}, nil
}

func (e *ending) outline() outline {
	return outline{
		name: e.material.String(), kind: record.Ending, rules: e.rules,
		size:     e.size,
		whole:    e.stream,
		sample:   func() []query { return simplestFirst(e.sample) },
		maxBatch: endingBatch,
	}
}

// stream is the pass over every position. It holds only one batch.
func (e *ending) stream(yield func([]query) bool) error {
	queries := make([]query, 0, endingBatch)
	for p := range domain.Positions(e.referee, e.material) {
		q, err := e.query(p)
		if err != nil {
			return err
		}
		if len(queries) == endingBatch {
			if !yield(queries) {
				return nil
			}
			queries = make([]query, 0, endingBatch)
		}
		queries = append(queries, q)
	}
	if len(queries) > 0 {
		yield(slices.Clip(queries))
	}
	return nil
}

func (e *ending) observe(t trial, firstPass bool) {
	if !firstPass {
		return
	}
	for i, given := range t.answers {
		e.suspects.Observe(t.queries[i].position, t.queries[i].right, given.value, given.hasPlies)
	}
	// An odd stride does not keep meeting a man on the same square.
	for i := 0; i < len(t.queries); i += e.size/endingSample | 1 {
		e.sample = append(e.sample, t.queries[i])
	}
}

func (e *ending) diagnose(context.Context, trial) ([]string, error) {
	return e.suspects.Diagnose(), nil
}
