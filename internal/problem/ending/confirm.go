package ending

import (
	"cmp"
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

// MaxSearched is how many positions are searched where a search may take long and
// still give up, as it may with more than three men.
const MaxSearched = 4

// SearchBudget limits each of those searches.
var SearchBudget = minimax.Options{MaxNodes: 200_000}

// Confirm proves the tables behind the queries, and has the other solvers search
// their positions. It lists those solvers only if they have decided every position.
func (e *Problem) Confirm(ctx context.Context, queries []Query) ([]string, error) {
	if !e.proved && e.Material != (game.Material{}) {
		if _, err := e.Tables.Prove(ctx, e.Material, nil); err != nil {
			return nil, err
		}
		e.proved = true
	}
	searched := len(queries) > 0
	for i, q := range queries {
		decided, err := e.confirm(ctx, q, i < MaxSearched)
		if err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		searched = searched && decided
	}
	checks := []string{solver.Retro}
	if searched {
		checks = harness.Map(e.searches.All, solver.Solver.Name)
	}
	return append(checks, solver.TableChecker), nil
}

// confirm holds a query to the proved tables, and those to the other solvers. It
// reports whether they have decided it. They may skip a large position.
func (e *Problem) confirm(ctx context.Context, q Query, searchLarge bool) (decided bool, err error) {
	if err := e.Tables.ProvePosition(ctx, q.Position); err != nil {
		return false, err
	}
	if e.searches == nil {
		e.searches = agreement.SolversOf(e.Tables, minimax.Options{})
	}
	var found game.Value
	switch {
	case !e.searches.MayGiveUp(q.Position):
		found, err = e.searches.CompareValues(ctx, q.Position)
	case searchLarge:
		found, err = e.searches.Restart(SearchBudget).CompareValues(ctx, q.Position)
	}
	if decided = found.Result != game.Unknown; err == nil && !decided {
		found, err = e.Tables.Probe(ctx, q.Position)
	}
	if err == nil && found != q.Right {
		err = fmt.Errorf("%w: %s is a %v, not a %v", harness.ErrRefuted, e.Query(q), found, q.Right)
	}
	return decided, err
}
