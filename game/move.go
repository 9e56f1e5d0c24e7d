package game

import "strings"

// A Move takes a man from one square to another. What it captures follows from
// the position.
type Move struct {
	From, To  Square
	Promotion Kind // zero unless the man promotes
}

// String returns the move in UCI notation, such as "e2e4" or "b7b8r".
func (m Move) String() string {
	text := m.From.String() + m.To.String()
	if m.Promotion != 0 {
		text += strings.ToLower(m.Promotion.String())
	}
	return text
}
