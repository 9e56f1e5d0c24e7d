package solver

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// A LineEnd says how a legal line bears on the mate that it is given for.
type LineEnd uint8

// The ends of a line.
const (
	InMate    LineEnd = iota
	Early             // the game goes on, and the mate could still come
	Otherwise         // in another result, or not in time
)

// EndOfLine judges a line of so many plies that leads to end, for a [MateScore]. It
// needs no table, and so cannot tell whether the defence was the best.
func EndOfLine(r *oracle.Referee, score int, end game.Position, plies int) LineEnd {
	full, result := 2*score-1, game.Win
	if score <= 0 {
		full, result = -2*score, game.Loss
	}
	if rules := r.Rules(); rules.Stalemate() == game.Win || rules.Baring() == game.BareKingMayReply {
		full++ // the loser's move can end the game
	}
	if plies%2 == 1 {
		result = opposite(result)
	}
	switch outcome := r.Outcome(end); {
	case outcome.Result == result && plies <= full:
		return InMate
	case !outcome.Over() && plies < full:
		return Early
	}
	return Otherwise
}
