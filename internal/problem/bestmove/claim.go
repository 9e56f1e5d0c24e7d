package bestmove

import (
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/uci"
)

// A claim says that the side to move wins or loses within so many of the winner's
// moves. A search proves no more than that, so a quicker mate does not refute it.
type claim struct {
	result game.Result
	moves  int
}

// claimOf returns what a score claims, if anything. "At most mate in 3" and "at
// least mated in 3" are true of a draw too, and so claim no mate.
func claimOf(s uci.Score) (claim, bool) {
	if s.Value > 0 {
		return claim{game.Win, s.Value}, s.Unit == uci.Mate && s.Bound != uci.Upper
	}
	return claim{game.Loss, -s.Value}, s.Unit == uci.Mate && s.Bound != uci.Lower
}

func (c claim) holdsFor(truth game.Value) bool {
	score := solver.MateScore(truth)
	return truth.Result == c.result && max(score, -score) <= c.moves
}

func (c claim) String() string {
	if c.result == game.Win {
		return fmt.Sprint("mate in ", c.moves)
	}
	return fmt.Sprint("be mated in ", c.moves)
}

// inMoves gives a distance again as an engine would.
func inMoves(v game.Value) string {
	if v.Result == game.Draw {
		return ""
	}
	return fmt.Sprintf(" (mate %d)", solver.MateScore(v))
}
