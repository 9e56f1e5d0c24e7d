package agreement

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// How far [Solvers.Recount] looks, in plies. Its cost is exponential in each.
const (
	winHorizon  = 9
	winDetour   = 4 // beyond the distance that the tables give
	drawHorizon = 4
)

// Recount returns the value of a position after a history, by a small search that
// has no memo and counts each position's occurrences as an arbiter would. If the
// value is unknown, nobody wins in fewer than atLeast plies.
//
// A repetition can only spoil a win, so the tables' distance is a lower bound.
// The search takes that bound from them, and its order of moves.
func (s *Solvers) Recount(ctx context.Context, position game.Position, history []game.Position) (value game.Value, atLeast int, err error) {
	free, err := s.Tables.Probe(ctx, position)
	if err != nil || free.Result == game.Draw {
		return free, 0, err
	}
	l := recount{ctx: ctx, solvers: s, line: slices.Clone(history)}
	winnerMoves := free.Result == game.Win
	plies := free.Plies
	for ; plies <= min(free.Plies+winDetour, winHorizon); plies++ {
		if l.wins(position, winnerMoves, plies) {
			return game.Value{Result: free.Result, Plies: plies}, 0, l.err
		}
	}
	if l.draws(position, winnerMoves, drawHorizon) {
		return game.Value{Result: game.Draw}, 0, l.err
	}
	return game.Value{}, plies, l.err
}

// CompareHistory compares every solver that takes a history with [Solvers.Recount], and
// returns what the latter found.
func (s *Solvers) CompareHistory(ctx context.Context, p game.Position, history []game.Position) (game.Value, error) {
	counted, atLeast, errCounted := s.Recount(ctx, p, history)
	free, errFree := s.Tables.Probe(ctx, p)
	for said := range s.ask(ctx, Query{Position: p, History: history}) {
		if err := solver.Mishap(errCounted, errFree, said.err); err != nil {
			return counted, err
		}
		agreed := said.fits(counted)
		if found := said.value; counted.Result == game.Unknown {
			agreed = said.err == nil && (found.Result == game.Draw || found.Result == free.Result && (!said.Distances || found.Plies >= atLeast))
		}
		if errCounted != nil || errFree != nil || !agreed && !said.gaveUp {
			return counted, s.disagreement(Value, p, said.answer(),
				AnswerOf(Recount, counted, errCounted), AnswerOf(solver.Retro+" (without the history)", free, errFree))
		}
	}
	return counted, nil
}

// A recount searches positions that the tables call won for the same side.
type recount struct {
	ctx     context.Context
	solvers *Solvers
	line    []game.Position // all that stood before the position in hand
	err     error
}

// repeats reports whether a position draws the game by standing once more.
func (l *recount) repeats(position game.Position) bool {
	return l.solvers.Rules.DrawsByRepetition(positions.Occurrences(l.line, position) + 1)
}

// wins reports whether the winner can end the game within so many plies.
func (l *recount) wins(position game.Position, winnerMoves bool, plies int) bool {
	if l.repeats(position) {
		return false
	}
	options := l.enter(position)
	defer l.leave()
	succeeds := func(o solver.Choice) bool {
		return stillWon(o, winnerMoves) && o.Value.Plies <= plies && l.wins(o.Next, !winnerMoves, plies-1)
	}
	return len(options) == 0 || forced(options, winnerMoves, succeeds)
}

// draws reports whether the loser can escape within so many plies.
func (l *recount) draws(position game.Position, winnerMoves bool, plies int) bool {
	if repeated := l.repeats(position); repeated || plies == 0 {
		return repeated
	}
	options := l.enter(position)
	defer l.leave()
	succeeds := func(o solver.Choice) bool {
		return !stillWon(o, winnerMoves) || l.draws(o.Next, !winnerMoves, plies-1)
	}
	return len(options) > 0 && forced(options, !winnerMoves, succeeds)
}

func stillWon(o solver.Choice, winnerMoves bool) bool {
	return winnerMoves && o.Value.Result == game.Win || !winnerMoves && o.Value.Result == game.Loss
}

// forced reports whether a side gets its way: by any option if it has the choice,
// and otherwise by every one.
func forced(options []solver.Choice, hasChoice bool, succeeds func(solver.Choice) bool) bool {
	for _, o := range options {
		if succeeds(o) == hasChoice {
			return hasChoice
		}
	}
	return !hasChoice
}

func (l *recount) enter(position game.Position) []solver.Choice {
	l.line = append(l.line, position)
	options, err := solver.Rank(l.solvers.Referee, position, solver.ProbeOf(l.ctx, l.solvers.Tables))
	if err != nil {
		l.err = err
	}
	return options
}

func (l *recount) leave() { l.line = l.line[:len(l.line)-1] }
