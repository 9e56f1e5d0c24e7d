package graph

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

func valueList(values []game.Value) string {
	return strings.Join(harness.Map(values, game.Value.String), ", ")
}

func entry(_ context.Context, q *Query) (record.Entry, error) {
	return record.Entry{Query: q.String(), Right: valueList(q.Right), Label: harness.Count(q.States, "state")}, nil
}

// Recall returns the queries of a record.
func Recall(_ context.Context, r record.Record) (queries []*Query, err error) {
	for _, e := range r.Entries {
		q := &Query{recorded: true}
		_, q.Right, err = record.Parse(e, func(text string) (_ Game, err error) {
			q.Game, err = parseGame(text)
			return q.Game, err
		}, q.parseValues)
		if err != nil {
			return nil, err
		}
		queries = append(queries, q)
	}
	return queries, nil
}

func (g *Game) parseValues(text string) (values []game.Value, _ error) {
	for word := range strings.SplitSeq(text, ",") {
		value, err := notation.ParseValue(word)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	if len(values) != g.States {
		return nil, fmt.Errorf("right has %s, and the game has %s", harness.Count(len(values), "value"), harness.Count(g.States, "state"))
	}
	return values, nil
}

func recallForProgram(ctx context.Context, r record.Record) ([]*Query, error) {
	queries, err := Recall(ctx, r)
	if slices.ContainsFunc(queries, func(q *Query) bool { return len(q.Ends) > 0 }) {
		return nil, harness.Obstacle("a program cannot be told that a state is over")
	}
	return queries, err
}

func opinions(ctx context.Context, r record.Record) (all []harness.Opinion, _ error) {
	queries, err := Recall(ctx, r)
	if err != nil {
		return nil, err
	}
	for _, q := range queries {
		stored, err := q.solve(ctx)
		if err != nil {
			return nil, err
		}
		search, found := minimax.NewGameSolver(q.Rules(), minimax.Options{MaxPlies: q.States}), make([]game.Value, q.States)
		for i := range found {
			if found[i], err = search.Solve(ctx, i+1); err != nil {
				return nil, err
			}
		}
		all = append(all, q.opinion(solver.Retro, stored), q.opinion(solver.Minimax, found))
	}
	return all, nil
}

func (q *Query) opinion(name string, values []game.Value) harness.Opinion {
	o := harness.Opinion{Solver: name, Query: q.String(), Given: valueList(values), Right: valueList(q.Right), Status: harness.Agree}
	for i, value := range values {
		if value.Result == game.Unknown && o.Status == harness.Agree {
			o.Status = harness.Unknown
		} else if value.Result != game.Unknown && value != q.Right[i] {
			o.Status = harness.Disagree
		}
	}
	return o
}
