// Package probe answers questions about single positions: it reads them, plays
// any moves that follow, and reports the result, the moves and the best line.
package probe

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// A Query is a legal position under some rules, and the game that led to it.
type Query struct {
	referee *oracle.Referee
	solver.Moment
	history []game.Position // the positions before it that may stand again, oldest first

	// Refusal is set, and nothing else, for a bad line under [Parser.KeepGoing].
	Refusal *Refusal
}

// occurrences returns how often the position has stood, this time included.
func (q Query) occurrences() int {
	n := 1
	for _, p := range q.history {
		if p == q.Position {
			n++
		}
	}
	return n
}

// Repeats reports whether repetition may change the value of the position or of a move.
func (q Query) Repeats() bool { return solver.Barred(q.referee.Rules(), q.historyAfter()) != nil }

// play returns the query after one more move.
func (q Query) play(text string) (Query, error) {
	move, err := notation.ParseMove(q.referee, q.Position, text)
	if err != nil {
		return Query{}, err
	}
	next, err := q.referee.Play(q.Position, move)
	if err != nil {
		return Query{}, err
	}
	return q.after(move, next), nil
}

// after returns the query after a legal move, which leads to next.
func (q Query) after(move game.Move, next game.Position) Query {
	after := Query{referee: q.referee, Moment: q.After(q.referee, move, next)}
	if next.Len() == q.Position.Len() {
		after.history = q.historyAfter()
	}
	return after
}

// historyAfter returns the history of any position that a move leads to. It is the
// same for all of them, so they may share its memory.
func (q Query) historyAfter() []game.Position {
	// A FEN may give an en passant right that allows no move, and so does not
	// tell two positions apart.
	p := q.Position
	if !positions.RightCounts(q.referee, p) {
		p = p.WithEnPassant(game.Move{})
	}
	return append(q.history, p)
}
