package probe

import (
	"cmp"
	"context"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

// A search is minimax at work on one query.
type search struct {
	ctx     context.Context
	query   Query
	engine  func() *minimax.Solver
	options minimax.Options
	nodes   int // the budget, or zero for no limit
}

// searchFor returns the search for q. Under a limit each query gets a new engine,
// so that what stays unknown does not depend on the queries before it.
func (s *Solver) searchFor(ctx context.Context, q Query) search {
	run := search{ctx: ctx, query: q, options: s.Budget}
	if s.Budget.MaxNodes > 0 || q.Position.Len() > 3 {
		run.nodes = cmp.Or(s.Budget.MaxNodes, minimax.DefaultMaxNodes)
	}
	run.engine = sync.OnceValue(func() *minimax.Solver {
		rules := q.referee.Rules()
		if run.nodes > 0 {
			return minimax.New(rules, s.Budget)
		}
		if s.searches == nil {
			s.searches = map[*game.Rules]*minimax.Solver{}
		}
		if s.searches[rules] == nil {
			s.searches[rules] = minimax.New(rules, s.Budget)
		}
		return s.searches[rules]
	})
	return run
}

// A value that the memo should already hold gets the node budget divided by this.
const recallDivisor = 1000

// within returns the engine, with a share of the node budget.
func (s search) within(divisor int) *minimax.Solver {
	options := s.options
	if s.nodes > 0 {
		options.MaxNodes = max(s.nodes/divisor, 1)
	}
	s.engine().SetOptions(options)
	return s.engine()
}

func (s search) moves() int { return max(len(s.query.referee.Moves(s.query.Position)), 1) }

func (s search) probes() probes {
	ask := func(divisor int, history []game.Position) report.Probe {
		return func(p game.Position) (game.Value, error) { return s.within(divisor).Solve(s.ctx, p, history...) }
	}
	// Best play never returns to a position, so the line needs no longer history.
	// Other moves may, and so the position itself counts for them.
	before, after := s.query.history, s.query.historyAfter()
	return probes{
		value:  ask(1, before),
		line:   ask(recallDivisor, before),
		moves:  ask(s.moves(), after),
		reason: ask(recallDivisor, after),
	}
}

// time is a [timer] that searches with the clock.
func (s search) time(q Query, value game.Value) (Timing, error) {
	// That search knows no history, which matters once it bars a position.
	if solver.Barred(q.referee.Rules(), q.history) != nil {
		return timeByMate(q, value), nil
	}
	divisor := s.moves()
	if q.Position == s.query.Position {
		divisor = 1
	}
	rules := q.referee.Rules()
	dtz, err := s.within(divisor).SolveClock(s.ctx, q.Position, q.Clock)
	switch {
	case dtz.Result == game.Win, dtz.Result == game.Loss:
		return Timing{rules.Category(dtz, q.Clock), &dtz.Plies}, nil
	case dtz.Result == game.Unknown, value.Result == game.Unknown:
		return timeByMate(q, value), err
	}
	// The limit spoils the result. A clock at zero may leave time to find the DTZ.
	timing := Timing{Category: rules.Category(game.Value{Result: value.Result, Plies: rules.MoveLimit() + 1}, 0)}
	if dtz, err = s.within(divisor).SolveClock(s.ctx, q.Position, 0); dtz.Result == value.Result {
		timing.DTZ = &dtz.Plies
	}
	return timing, err
}
