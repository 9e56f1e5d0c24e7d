package dtz

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

// Confirm proves the tables behind the queries, and has minimax play the first few
// out against its own clock. It lists minimax only if that has decided them all.
func (p *Problem) Confirm(ctx context.Context, queries []Query) ([]string, error) {
	if len(queries) == 0 {
		return p.values.Confirm(ctx, nil)
	}
	decided := 0
	for i, q := range queries {
		if err := p.values.Tables.ProvePosition(ctx, q.Position); err != nil {
			return nil, err
		}
		if stored, err := p.lookUp(ctx, q); err != nil {
			return nil, err
		} else if stored.Given != stored.Right {
			return nil, fmt.Errorf("%w: %s is a %s, not a %s", harness.ErrRefuted, stored.Query, stored.Given, stored.Right)
		}
		if i >= ending.MaxSearched {
			continue
		}
		switch searched, err := p.search(ctx, q); {
		case err != nil:
			return nil, err
		case searched.Given == searched.Right:
			decided++
		case searched.Given != "":
			return nil, fmt.Errorf("%w: in %s, minimax finds a %s and retro a %s", solver.ErrFault, searched.Query, searched.Given, searched.Right)
		}
	}
	if decided == len(queries) {
		return []string{solver.Retro, solver.Minimax, solver.TableChecker}, nil
	}
	return []string{solver.Retro, solver.TableChecker}, nil
}

func (p *Problem) lookUp(ctx context.Context, q Query) (harness.Opinion, error) {
	dtz, err := p.values.Tables.Probe(ctx, q.Position)
	given := p.Expected(Query{q.Position, q.Clock, dtz})
	return harness.Opinion{Solver: solver.Retro, Query: p.Query(q), Given: given, Right: p.Expected(q)}, err
}

// search asks how the game ends under the limit, where a cursed win is just a draw.
func (p *Problem) search(ctx context.Context, q Query) (harness.Opinion, error) {
	right := p.right(q)
	if right.Category != game.CategoryWin && right.Category != game.CategoryLoss {
		right = Answer{Category: game.CategoryDraw}
	}
	opinion := harness.Opinion{Solver: solver.Minimax, Query: p.Query(q), Right: p.Given(right)}
	dtz, err := minimax.New(p.rules, ending.SearchBudget).SolveClock(ctx, q.Position, q.Clock)
	if dtz.Result != game.Unknown {
		opinion.Given = p.Expected(Query{q.Position, q.Clock, dtz})
	}
	return opinion, err
}
