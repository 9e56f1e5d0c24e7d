package agreement

import (
	"cmp"
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// CompareClocks compares the tables' DTZ and category with every solver that has a
// clock. A win or a loss must stand at the last clock that the tables allow for it,
// and be a draw one ply later. It returns the DTZ, which is unknown if a search
// gave up. The error is a [*Disagreement], or a [solver.Mishap].
func (s *Solvers) CompareClocks(ctx context.Context, p game.Position) (game.Value, error) {
	dtz, err := s.Tables.DTZ().Probe(ctx, p)
	if err != nil {
		return dtz, cmp.Or(solver.Mishap(err), s.disagreement(Clock, p, AnswerOf(solver.Retro, dtz, err)))
	}
	clocks := []int{0}
	if last := s.Rules.MoveLimit() - dtz.Plies; dtz.Result != game.Draw && last >= 0 {
		clocks = []int{last + 1, last}
	}
	for _, clock := range clocks {
		if decided, err := s.compareWith(ctx, Query{Topic: Clock, Position: p, Clock: clock}, dtz); !decided {
			return game.Value{}, err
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
