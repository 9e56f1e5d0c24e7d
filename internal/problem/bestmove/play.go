package bestmove

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/uci"
)

// Unconverted is the weakness of a game that was won, and that the engine did not win.
const Unconverted harness.Kind = "unconverted"

// maxGamePlies ends a game under rules that have no limit on moves.
const maxGamePlies = 2000

// playOut plays the engine against the best defence. The game stops as soon as the
// win is gone, since that defence would never give it back. The comment of a game that
// is not won says why.
func (p *Problem) playOut(ctx context.Context, engine *uci.Engine, q Query) (Answer, error) {
	played := &notation.PlayedGame{Start: q.Position, Clock: q.clock, Count: q.count}
	a := Answer{game: played}
	stood := map[game.Position]int{q.Position: 1}
	for enginesTurn := true; played.Comment == "" && q.Right.Plies > 0; enginesTurn = !enginesTurn {
		var move game.Move
		var err error
		if enginesTurn {
			var t turn
			if t, move, err = p.ask(ctx, engine, q); err != nil {
				return a, err
			}
			if a.turns = append(a.turns, t); t.hasFault() {
				played.Comment, played.Result = t.findings[0].cause, game.Unknown
				return a, nil
			}
		} else if move, err = p.defend(ctx, q, stood); err != nil {
			return a, err
		}
		if q, err = p.advance(ctx, q, move); err != nil {
			return a, err
		}
		stood[q.Position]++
		played.Moves = append(played.Moves, move)
		if enginesTurn {
			played.Comment, err = p.whyNotWon(ctx, q)
		}
		switch {
		case err != nil:
			return a, err
		case p.Rules.DrawsByRepetition(stood[q.Position]):
			played.Comment = fmt.Sprintf("the position has stood %d times", stood[q.Position])
		case len(played.Moves) >= maxGamePlies && q.Right.Plies > 0:
			played.Comment = fmt.Sprintf("it has not won in %d plies", maxGamePlies)
		}
	}
	switch {
	case played.Comment == "":
		played.Result = game.Win
	case q.Right.Result == game.Win && q.Position.Turn() != played.Start.Turn():
		played.Result = game.Loss
	default:
		played.Result = game.Draw
	}
	return a, nil
}

// whyNotWon is given the position after the engine's move, and returns "" if the
// engine still wins.
func (p *Problem) whyNotWon(ctx context.Context, q Query) (string, error) {
	switch q.Right.Result {
	case game.Win:
		return "its last move loses", nil
	case game.Draw:
		return "its last move gives away the win", nil
	}
	result, err := p.underLimit(ctx, q)
	if result == game.Draw && q.count.Started() {
		return "the win now comes too late," + q.atClock(), err
	} else if result == game.Draw {
		return fmt.Sprintf("with %d plies on the clock, the win now comes too late for the limit of %d", q.clock, p.Rules.MoveLimit()), err
	}
	return "", err
}

// defend returns a move that draws by repetition, or else the one that puts off mate
// longest.
func (p *Problem) defend(ctx context.Context, q Query, stood map[game.Position]int) (game.Move, error) {
	ranked, err := solver.Rank(p.referee, q.Position, solver.ProbeOf(ctx, p.values.Tables))
	if err != nil {
		return game.Move{}, err
	}
	for _, choice := range ranked {
		if p.Rules.DrawsByRepetition(stood[choice.Next] + 1) {
			return choice.Move, nil
		}
	}
	return ranked[0].Move, nil
}
