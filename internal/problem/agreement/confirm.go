package agreement

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// maxSearched is how many queries are searched where a search may take long and still give
// up, as it may with more than three men or with a clock.
const maxSearched = 4

// confirmingBudget limits each of those searches.
var confirmingBudget = minimax.Options{MaxNodes: 200_000}

// ThoroughSolvers returns solvers whose Confirm decides every value of m, if that has four
// men, by a sweep that takes seconds. The sweep gets most of the tables' memory, since tables
// of four men need little.
func ThoroughSolvers(rules *game.Rules, m game.Material, tables retro.Options) *Solvers {
	var memory int64
	if m.Len() == sweptMen {
		memory = cmp.Or(tables.Memory/4*3, math.MaxInt64)
		tables.Memory -= tables.Memory / 4 * 3
	}
	s := SolversOf(solver.NewTables(rules, tables), minimax.Options{})
	s.sweepMemory = memory
	return s
}

// Confirm proves the tables of m, unless it is zero, and those behind so many queries, and has
// the other solvers search these. It lists those solvers only if they have decided every query.
// If our solvers disagree, the error wraps [solver.ErrFault].
func (s *Solvers) Confirm(ctx context.Context, m game.Material, count int, query func(i int) Query) ([]string, error) {
	if m != s.proved {
		if _, err := s.Tables.Prove(ctx, m, nil); err != nil {
			return nil, err
		}
		s.proved = m
	}
	searched := count > 0
	for i := range count {
		decided, err := s.confirm(ctx, query(i), i < maxSearched)
		if err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		searched = searched && decided
	}
	checks := []string{solver.Retro}
	for _, each := range s.All {
		if searched && each.Name != solver.Retro && (query(0).Topic != Clock || each.SolveClock != nil) {
			checks = append(checks, each.Name)
		}
	}
	return append(checks, solver.TableChecker), nil
}

// confirm holds the proved tables to the other solvers, and a query to the tables. It
// reports whether the others have decided it. They may skip a hard query.
func (s *Solvers) confirm(ctx context.Context, q Query, searchHard bool) (decided bool, err error) {
	if err := s.Tables.ProvePosition(ctx, q.Position); err != nil {
		return false, err
	}
	stored, err := s.Tables.Probe(ctx, q.Position)
	if err != nil {
		return false, err
	}
	asked := s
	hard := q.Topic == Clock || s.mayGiveUp(q)
	if hard && searchHard {
		asked = s.Restart(confirmingBudget)
	}
	if !hard || searchHard {
		if decided, err = asked.compareWith(ctx, q, stored); err != nil {
			return false, err
		}
	}
	if !decided && s.sweepMemory > 0 && q.Topic == Value {
		if decided, err = s.confirmSwept(ctx, q.Position, stored); err != nil {
			return false, err
		}
	}
	if stored != q.Right {
		err = fmt.Errorf("%w: %s is a %s, not a %s", harness.ErrRefuted, s.text(q), s.word(q, stored), s.word(q, q.Right))
	}
	return decided, err
}

// confirmSwept holds the tables to the sweep, and reports whether that takes such a position.
func (s *Solvers) confirmSwept(ctx context.Context, p game.Position, stored game.Value) (decided bool, err error) {
	sweep := s.sweep(false)
	switch found, err := sweep.value(ctx, p); {
	case errors.Is(err, errors.ErrUnsupported):
		return false, nil
	case errors.Is(err, minimax.ErrMemory):
		return false, tooLittleMemory(p.Material(), s.sweepMemory)
	case err != nil:
		return false, err
	case found != stored:
		return false, sweep.disagreement(s.Tables, p, stored, found)
	}
	return true, nil
}
