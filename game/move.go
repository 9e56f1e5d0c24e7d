package game

import (
	"fmt"
	"strings"
)

// A Move takes a man from one square to another. What it captures follows from
// the position.
type Move struct {
	From, To  Square
	Promotion Kind // zero unless the man promotes
}

// ParseMove reads a move in UCI notation, in either case. Whether it is legal is
// for a solver to say.
func ParseMove(text string) (Move, error) {
	if len(text) >= 4 {
		from, errFrom := ParseSquare(text[:2])
		to, errTo := ParseSquare(text[2:4])
		promotion, promotes := kindOf(text[4:])
		if errFrom == nil && errTo == nil && (promotes || len(text) == 4) {
			return Move{from, to, promotion}, nil
		}
	}
	return Move{}, fmt.Errorf("%q is not a move such as e2e4 or b7b8q", excerpt(text))
}

// String returns the move in UCI notation, such as "e2e4" or "b7b8r".
func (m Move) String() string {
	text := m.From.String() + m.To.String()
	if m.Promotion != 0 {
		text += strings.ToLower(m.Promotion.String())
	}
	return text
}
