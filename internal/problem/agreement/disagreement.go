package agreement

import (
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// A Topic is what solvers can disagree about.
type Topic uint8

// The topics.
const (
	Value Topic = iota
	Clock
	Moves
)

func (t Topic) String() string {
	return [...]string{Value: "the value", Clock: "the value under the move limit", Moves: "the legal moves"}[t]
}

// A Disagreement is the error for answers that cannot all be right. It wraps
// [solver.ErrFault].
type Disagreement struct {
	Topic    Topic         `json:"-"`
	Position game.Position `json:"-"` // zero if the answers are counts
	FEN      string        `json:"fen,omitempty"`
	Answers  []Answer      `json:"answers"`
}

func (s *Solvers) disagreement(topic Topic, p game.Position, answers ...Answer) error {
	return &Disagreement{topic, p, s.Rules.FEN(p), answers}
}

func (d *Disagreement) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%v: its solvers disagree on %s of %s", solver.ErrFault, d.Topic, d.FEN)
	for _, a := range d.Answers {
		fmt.Fprintf(&text, "\n\t%s: %s", a.Solver, a.Text)
	}
	return text.String()
}

func (d *Disagreement) Unwrap() error { return solver.ErrFault }

// An Answer is one party's side of a disagreement.
type Answer struct {
	Solver string `json:"by"`
	Text   string `json:"answer"`
}

// AnswerOf words what a solver returned. To refuse a legal position is an answer
// too, and a wrong one.
func AnswerOf(name string, result fmt.Stringer, err error) Answer {
	if err != nil {
		return Answer{name, "error: " + err.Error()}
	}
	return Answer{name, result.String()}
}
