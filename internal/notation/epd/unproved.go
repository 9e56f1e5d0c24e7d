package epd

import (
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

func (l Line) hasMoves() bool {
	return slices.ContainsFunc(l.Claims, func(c Claim) bool { return c.Moves != nil })
}

// weighUnproved returns what the referee alone finds wrong with a claim of a line, or "".
func weighUnproved(referee *oracle.Referee, line Line, c Claim) string {
	variations := slices.Collect(slices.Chunk(c.Moves, 1))
	if c.Opcode == variation {
		variations = [][]string{c.Moves}
	}
	for _, texts := range variations {
		end := line.Position
		for i, text := range texts {
			move, err := notation.ParseMove(referee, end, text)
			if err == nil {
				end, err = referee.Play(end, move)
			}
			if err != nil {
				return fmt.Sprintf("at ply %d, %v", i+1, err)
			}
		}
		for _, mate := range line.Claims {
			if mate.isMate() && mate.Number != 0 && c.Opcode != avoidMove && solver.EndOfLine(referee, mate.Number, end, len(texts)) == solver.Otherwise {
				return fmt.Sprintf("it ends in %s, which does not bear out %q", referee.Rules().FEN(end), mate)
			}
		}
	}
	return ""
}
