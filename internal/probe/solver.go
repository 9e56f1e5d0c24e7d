package probe

import (
	"context"
	"errors"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// A Solver answers queries, one at a time. It looks values up in tables, and
// searches for those that a query's history may have changed. The zero value is
// ready for use.
type Solver struct {
	Tables retro.Options
	Budget minimax.Options

	SearchOnly bool // use no table
	DTZ        bool // time every position and move, and rank the moves by that

	tables   map[*game.Rules]*solver.Tables
	searches map[*game.Rules]*minimax.Solver
}

// Answer reports on q.
func (s *Solver) Answer(ctx context.Context, q Query) (Report, error) {
	search := s.searchFor(ctx, q)
	ask, judge := search.probes(), timer(search.time)
	if !s.SearchOnly {
		tables := s.tablesFor(q.referee.Rules())
		ask, judge = lookUp(ctx, tables, q, ask), timeByTables(ctx, tables)
	}
	r, err := newReport(ctx, q, ask)
	if err != nil {
		return Report{}, err
	}
	err = r.time(q, judge, s.DTZ)
	// A DTZ that cannot be had is an error only for those who ask for one.
	if _, tooLarge := errors.AsType[*retro.MemoryError](err); !s.DTZ && (tooLarge || errors.Is(err, retro.ErrNoDTZ)) {
		err = r.time(q, func(q Query, value game.Value) (Timing, error) { return timeByMate(q, value), nil }, false)
	}
	if err != nil {
		return Report{}, err
	}
	if r.Rules.Counts() {
		r.count(q)
	}
	if s.DTZ {
		sortByTiming(r.Moves)
	}
	return r, nil
}

func (s *Solver) tablesFor(rules *game.Rules) *solver.Tables {
	if s.tables == nil {
		s.tables = map[*game.Rules]*solver.Tables{}
	}
	if s.tables[rules] == nil {
		s.tables[rules] = solver.NewTables(rules, s.Tables)
	}
	return s.tables[rules]
}

// lookUp returns probes that ask the tables first, and then those of the search.
func lookUp(ctx context.Context, tables *solver.Tables, q Query, search probes) probes {
	tablesFirst := func(history []game.Position, otherwise report.Probe) report.Probe {
		return func(p game.Position) (game.Value, error) {
			if value, err := tables.Solve(ctx, p, history...); err != nil || value.Result != game.Unknown {
				return value, err
			}
			return otherwise(p)
		}
	}
	ask := probes{
		value:  tablesFirst(q.history, search.value),
		line:   tablesFirst(q.history, search.line),
		moves:  tablesFirst(q.historyAfter(), search.moves),
		reason: tablesFirst(q.historyAfter(), search.reason),
	}
	if solver.Barred(q.referee.Rules(), q.history) == nil {
		ask.tables = tables
	}
	return ask
}

// timeByTables returns a timer that looks the DTZ up.
func timeByTables(ctx context.Context, tables *solver.Tables) timer {
	return func(q Query, value game.Value) (Timing, error) {
		dtz, err := tables.DTZ().Solve(ctx, q.Position, q.history...)
		if dtz.Result != value.Result {
			return timeByMate(q, value), err
		}
		return Timing{q.referee.Rules().Category(dtz, q.Clock), &dtz.Plies}, nil
	}
}
