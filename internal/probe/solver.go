package probe

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// A Solver answers queries, one at a time.
type Solver interface {
	Answer(ctx context.Context, q Query) (Report, error)
}

// Tables returns a solver that looks values up in tables. It takes no account of
// a query's history.
func Tables(options retro.Options) Solver {
	return &tables{options, map[*game.Rules]*solver.Tables{}}
}

type tables struct {
	options retro.Options
	byRules map[*game.Rules]*solver.Tables
}

func (t *tables) Answer(ctx context.Context, q Query) (Report, error) {
	rules := q.referee.Rules()
	if t.byRules[rules] == nil {
		t.byRules[rules] = solver.NewTables(rules, t.options)
	}
	lookUp := solver.ProbeOf(ctx, t.byRules[rules])
	return newReport(q, probes{value: lookUp, line: lookUp, moves: lookUp, reason: lookUp})
}

// Search returns a solver that searches forward, and honours repetition.
func Search(options minimax.Options) Solver {
	return &search{options, map[*game.Rules]*minimax.Solver{}}
}

type search struct {
	options minimax.Options
	byRules map[*game.Rules]*minimax.Solver
}

// A value that the memo should already hold gets the node budget divided by this.
const recallDivisor = 1000

func (s *search) Answer(ctx context.Context, q Query) (Report, error) {
	engine, nodes := s.solverFor(q)
	within := func(divisor int, history []game.Position) report.Probe {
		options := s.options
		if nodes > 0 {
			options.MaxNodes = max(nodes/divisor, 1)
		}
		return func(p game.Position) (game.Value, error) {
			engine.SetOptions(options)
			return engine.Solve(ctx, p, history...)
		}
	}
	// Best play never returns to a position, so the line needs no longer history.
	// Other moves may, and so the position itself counts for them.
	after := append(slices.Clip(q.history), q.position)
	return newReport(q, probes{
		value:  within(1, q.history),
		line:   within(recallDivisor, q.history),
		moves:  within(max(len(q.referee.Moves(q.position)), 1), after),
		reason: within(recallDivisor, after),
	})
}

// solverFor returns the solver for q and its node budget, or zero for no limit.
// Under a limit each query gets a new solver, so that what stays unknown does
// not depend on the queries before it.
func (s *search) solverFor(q Query) (engine *minimax.Solver, nodes int) {
	rules := q.referee.Rules()
	if s.options.MaxNodes > 0 || q.position.Len() > 3 {
		return minimax.New(rules, s.options), cmp.Or(s.options.MaxNodes, minimax.DefaultMaxNodes)
	}
	if s.byRules[rules] == nil {
		s.byRules[rules] = minimax.New(rules, s.options)
	}
	return s.byRules[rules], 0
}
