package anygame

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

func (p *Problem[S]) entry(_ context.Context, q Query[S]) (record.Entry, error) {
	return record.Entry{Query: p.Key(q.State), Right: q.Right.String(), Label: p.Word(q.State)}, nil
}

// recall finds a record's states by their keys, so that a state needs no parser.
func (p *Problem[S]) recall(ctx context.Context, r record.Record) (queries []Query[S], err error) {
	if err := p.prove(ctx); err != nil {
		return nil, err
	}
	wanted := harness.SetOf(harness.Map(r.Entries, func(e record.Entry) string { return e.Query }))
	found := make(map[string]S)
	for s := range p.table.States() {
		if key := p.Key(s); wanted[key] {
			found[key] = s
		}
	}
	queries = make([]Query[S], len(r.Entries))
	for i, e := range r.Entries {
		queries[i].State, queries[i].Right, err = record.Parse(e, func(key string) (S, error) {
			s, ok := found[key]
			if !ok {
				return s, fmt.Errorf("the game has no state %.80s", key)
			}
			return s, nil
		}, notation.ParseValue)
		if err != nil {
			return nil, err
		}
	}
	return queries, nil
}

func (p *Problem[S]) opinions(ctx context.Context, r record.Record) (all []harness.Opinion, _ error) {
	queries, err := p.recall(ctx, r)
	if err != nil {
		return nil, err
	}
	search := minimax.NewGameSolver(p.Game, minimax.Options{})
	for _, q := range queries {
		found, err := search.Solve(ctx, q.State)
		if err != nil {
			return nil, err
		}
		all = append(all, p.opinion(solver.Retro, q, p.table.Value(q.State)), p.opinion(solver.Minimax, q, found))
	}
	return all, nil
}

func (p *Problem[S]) opinion(name string, q Query[S], given game.Value) harness.Opinion {
	o := harness.Opinion{Solver: name, Query: p.Word(q.State), Given: given.String(), Right: q.Right.String(), Status: harness.Disagree}
	switch given {
	case q.Right:
		o.Status = harness.Agree
	case game.Value{}:
		o.Status = harness.Unknown
	}
	return o
}
