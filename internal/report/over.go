package report

import (
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// WhyOver returns a sentence on how the game has ended in p, or "" if it goes on.
func WhyOver(r *oracle.Referee, p game.Position) string {
	side := p.Turn()
	switch outcome := r.Outcome(p); outcome.Termination {
	case oracle.Checkmate:
		return fmt.Sprintf("%v is checkmated.", side)
	case oracle.Stalemate:
		return fmt.Sprintf("%v is stalemated.", side)
	case oracle.Goal:
		return fmt.Sprintf("%v has reached the goal.", side.Other())
	case oracle.Baring:
		if outcome.Result == game.Win {
			side = side.Other()
		}
		return fmt.Sprintf("%v has only the king left.", side)
	}
	return ""
}
