package agreement

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// A clockSolver can search under the move limit, as [minimax.Solver.SolveClock] does.
type clockSolver interface {
	SolveClock(ctx context.Context, p game.Position, clock int) (game.Value, error)
}

// CompareClocks compares the tables' DTZ and category with every solver that has a
// clock. A win or a loss must stand at the last clock that the tables allow for it,
// and be a draw one ply later. It returns the DTZ, which is unknown if a search
// gave up. The error is a [*Disagreement].
func (s *Solvers) CompareClocks(ctx context.Context, p game.Position) (game.Value, error) {
	dtz, err := s.Tables.DTZ().Probe(ctx, p)
	if err != nil {
		return dtz, s.disagreement(Clock, p, AnswerOf(solver.Retro, dtz, err))
	}
	clocks := []int{0}
	if last := s.Rules.MoveLimit() - dtz.Plies; dtz.Result != game.Draw && last >= 0 {
		clocks = []int{last + 1, last}
	}
	for _, other := range s.All {
		search, ok := other.(clockSolver)
		if !ok {
			continue
		}
		for _, clock := range clocks {
			switch found, err := search.SolveClock(ctx, p, clock); {
			case err == nil && found.Result == game.Unknown && s.MayGiveUp(p):
				return found, nil
			case err != nil || found != underClock(s.Rules, dtz, clock):
				return found, s.disagreement(Clock, p, clockAnswer(s.Rules, dtz, clock), AnswerOf(other.Name(), found, err))
			}
		}
	}
	return dtz, nil
}

// underClock returns a DTZ if its result stands at a clock, and else the draw.
func underClock(rules *game.Rules, dtz game.Value, clock int) game.Value {
	if c := rules.Category(dtz, clock); c == game.CategoryCursedWin || c == game.CategoryBlessedLoss {
		return game.Value{Result: game.Draw}
	}
	return dtz
}

func clockAnswer(rules *game.Rules, dtz game.Value, clock int) Answer {
	return Answer{solver.Retro, fmt.Sprintf("%v with the clock at %d, by a DTZ of %d", rules.Category(dtz, clock), clock, dtz.Plies)}
}
