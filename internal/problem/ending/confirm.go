package ending

import (
	"cmp"
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/verify"
	"github.com/crosscheck/crosscheck/minimax"
)

// With more than three men a search may take long and still give up, so it gets a
// few positions, and a budget for each.
const maxSearched = 4

var searchBudget = minimax.Options{MaxNodes: 200_000}

// Confirm proves the tables behind the queries, and has the other solvers search
// their positions. It lists those solvers only if they have decided every position.
func (e *Problem) Confirm(ctx context.Context, queries []Query) ([]string, error) {
	materials := []game.Material{e.Material}
	if e.Material == (game.Material{}) {
		materials = problem.Map(queries, func(q Query) game.Material { return q.Position.Material() })
	}
	for _, m := range materials {
		if _, err := e.Tables.Prove(ctx, m, nil); err != nil {
			return nil, err
		}
	}
	checks := []string{solver.Retro}
	decided, err := e.search(ctx, queries)
	if err != nil {
		return nil, err
	}
	if decided {
		checks = problem.Map(e.searches.All, solver.Solver.Name)
	}
	return append(checks, "table-checker"), nil
}

// search holds each query to the tables, and those to the other solvers. It reports
// whether they have decided every query.
func (e *Problem) search(ctx context.Context, queries []Query) (decided bool, err error) {
	if e.searches == nil {
		e.searches = verify.SolversOf(e.Tables, minimax.Options{})
	}
	decided = len(queries) > 0
	for i, q := range queries {
		var found game.Value
		switch {
		case !e.searches.MayGiveUp(q.Position):
			found, err = e.searches.CompareValues(ctx, q.Position)
		case i < maxSearched:
			found, err = e.searches.Restart(searchBudget).CompareValues(ctx, q.Position)
		}
		if err == nil && found.Result == game.Unknown {
			decided = false
			found, err = e.Tables.Probe(ctx, q.Position)
		}
		if err != nil {
			return false, cmp.Or(ctx.Err(), err)
		}
		if found != q.Right {
			return false, fmt.Errorf("%w: %s is a %v, not a %v", problem.ErrRefuted, e.Query(q), found, q.Right)
		}
	}
	return decided, nil
}
