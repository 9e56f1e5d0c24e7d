package solver

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// A Moment is a position with its clock, and its count under a countingRule.
type Moment struct {
	Position game.Position
	Clock    int
	Count    game.Count
}

// ParseMoment reads a FEN, or a line of EPD.
func ParseMoment(rules *game.Rules, fen string) (m Moment, err error) {
	m.Position, m.Clock, err = rules.ParseFENClock(fen)
	if m.Count = rules.ParseCount(fen); m.Count.Started() {
		m.Clock = 0 // the count has its field
	}
	return m, err
}

// After returns the moment that follows a legal move, which leads to next.
func (m Moment) After(r *oracle.Referee, move game.Move, next game.Position) Moment {
	after := Moment{next, m.Clock + 1, r.Rules().CountAfter(m.Count, m.Position, next)}
	if r.ResetsClock(m.Position, move) {
		after.Clock = 0
	}
	return after
}
