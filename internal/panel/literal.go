package panel

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/gen"
)

// How far the literal search looks, in plies. Its cost is exponential in each.
const (
	winHorizon  = 9
	winDetour   = 4 // beyond the distance that the tables give
	drawHorizon = 4
)

// Literal returns the value of a position after a history, by a small search that
// has no memo and counts each position's occurrences as an arbiter would. If the
// value is unknown, nobody wins in fewer than atLeast plies.
//
// A repetition can only spoil a win, so the tables' distance is a lower bound.
// The search takes that bound from them, and its order of moves.
func (p *Panel) Literal(ctx context.Context, position game.Position, history []game.Position) (value game.Value, atLeast int, err error) {
	free, err := p.Tables.Probe(ctx, position)
	if err != nil || free.Result == game.Draw {
		return free, 0, err
	}
	l := literal{ctx: ctx, panel: p, line: slices.Clone(history)}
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

// CompareHistory compares the search with [Panel.Literal], and returns what the
// latter found.
func (p *Panel) CompareHistory(ctx context.Context, position game.Position, history []game.Position) (game.Value, error) {
	counted, atLeast, errCounted := p.Literal(ctx, position, history)
	found, errFound := p.Search.Solve(ctx, position, history...)
	free, errFree := p.Tables.Probe(ctx, position)
	agreed := found == counted
	if counted.Result == game.Unknown {
		agreed = found.Result == game.Draw || found.Result == free.Result && found.Plies >= atLeast
	}
	excused := found.Result == game.Unknown && p.MayGiveUp(position)
	if errCounted != nil || errFound != nil || errFree != nil || !agreed && !excused {
		return counted, p.disagreement(Value, position,
			Answer(Minimax, found, errFound),
			Answer(Literal, counted, errCounted),
			Answer(Retro+" (without the history)", free, errFree))
	}
	return counted, nil
}

// A literal searches positions that the tables call won for the same side.
type literal struct {
	ctx   context.Context
	panel *Panel
	line  []game.Position // all that stood before the position in hand
	err   error
}

// wins reports whether the winner can end the game within so many plies.
func (l *literal) wins(position game.Position, winnerMoves bool, plies int) bool {
	if gen.Occurrences(l.line, position) >= 2 {
		return false
	}
	options := l.enter(position)
	defer l.leave()
	succeeds := func(o option) bool {
		return stillWon(o, winnerMoves) && o.worth.Plies <= plies && l.wins(o.next, !winnerMoves, plies-1)
	}
	return len(options) == 0 || forced(options, winnerMoves, succeeds)
}

// draws reports whether the loser can escape within so many plies.
func (l *literal) draws(position game.Position, winnerMoves bool, plies int) bool {
	if third := gen.Occurrences(l.line, position) >= 2; third || plies == 0 {
		return third
	}
	options := l.enter(position)
	defer l.leave()
	succeeds := func(o option) bool {
		return !stillWon(o, winnerMoves) || l.draws(o.next, !winnerMoves, plies-1)
	}
	return len(options) > 0 && forced(options, !winnerMoves, succeeds)
}

func stillWon(o option, winnerMoves bool) bool {
	return winnerMoves && o.worth.Result == game.Win || !winnerMoves && o.worth.Result == game.Loss
}

// forced reports whether a side gets its way: by any option if it has the choice,
// and otherwise by every one.
func forced(options []option, hasChoice bool, succeeds func(option) bool) bool {
	for _, o := range options {
		if succeeds(o) == hasChoice {
			return hasChoice
		}
	}
	return !hasChoice
}

func (l *literal) enter(position game.Position) []option {
	l.line = append(l.line, position)
	options, err := l.panel.options(l.ctx, position)
	if err != nil {
		l.err = err
	}
	return options
}

func (l *literal) leave() { l.line = l.line[:len(l.line)-1] }
