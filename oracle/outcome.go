package oracle

import "github.com/crosscheck/crosscheck/game"

// A Termination is a way in which a position ends the game. The clock and
// repetition are no part of a position, and so are not among them.
type Termination uint8

// The terminations, in the order in which they are judged.
const (
	NotOver Termination = iota
	Baring              // a side has only its king: see [game.Baring]
	Goal                // the waiting side has a man on its goal: see [game.Piece]
	Checkmate
	Stalemate
)

// String returns "baring", "goal", "checkmate", "stalemate" or "not over".
func (t Termination) String() string {
	if t > Stalemate {
		t = NotOver
	}
	return [...]string{"not over", "baring", "goal", "checkmate", "stalemate"}[t]
}

// An Outcome says how a game has ended. It is zero while the game goes on.
type Outcome struct {
	Termination Termination
	Result      game.Result // for the side to move
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Termination != NotOver }

// Outcome says whether and how the game has ended in p, which must be legal.
func (r *Referee) Outcome(p game.Position) Outcome {
	var b board
	if !b.setUp(r, p) {
		return Outcome{}
	}
	if outcome := b.claimed(); outcome.Over() || len(b.moves(make([]move, 0, 64))) > 0 {
		return outcome
	}
	if b.checker(b.turn) != nil {
		return Outcome{Checkmate, game.Loss}
	}
	return Outcome{Stalemate, r.rules.Stalemate()}
}

// claimed returns the outcome if baring or a goal has ended the game, whatever
// moves there may be.
func (b *board) claimed() Outcome {
	var beside [2]int // the men beside each king
	var arrived bool
	for _, m := range b.men() {
		if m.kind != game.King {
			beside[m.color]++
		}
		arrived = arrived || m.color != b.turn && m.Goal.Has(m.square)
	}
	if rule := b.referee.rules.Baring(); rule != game.NoBaring {
		switch own, other := beside[b.turn], beside[b.turn.Other()]; {
		case other == 0 && own > 0:
			return Outcome{Baring, game.Win}
		case own == 0 && (other > 1 || other == 1 && rule != game.BareKingMayReply):
			return Outcome{Baring, game.Loss}
		}
	}
	if arrived {
		return Outcome{Goal, game.Loss}
	}
	return Outcome{}
}
