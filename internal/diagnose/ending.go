package diagnose

import "github.com/crosscheck/crosscheck/game"

// An Ending follows a program's answers about an ending as they come, and
// remembers which mistakes could still explain them all.
type Ending struct {
	probe    func(game.Position) (game.Value, error)
	suspects []misreading
	wrong    int
}

// A misreading is a mistake that turns the right value into the program's.
type misreading struct {
	habit string
	value func(e *Ending, p game.Position, right game.Value) game.Value
}

// NewEnding returns an Ending that has seen no answer. The probe is a right one.
func NewEnding(probe func(game.Position) (game.Value, error)) *Ending {
	return &Ending{probe: probe, suspects: []misreading{
		{"ignores the right to capture en passant", withoutEnPassant},
		{"gives the result for White, not for the side to move", forWhite},
		{"counts moves instead of plies", inMoves},
	}}
}

// Observe takes one answer. Its plies count only if hasPlies.
func (e *Ending) Observe(p game.Position, right, given game.Value, hasPlies bool) {
	gives := func(v game.Value) bool { return v.Result == given.Result && (!hasPlies || v.Plies == given.Plies) }
	if !gives(right) {
		e.wrong++
	}
	remaining := e.suspects[:0]
	for _, suspect := range e.suspects {
		if gives(suspect.value(e, p, right)) {
			remaining = append(remaining, suspect)
		}
	}
	e.suspects = remaining
}

// Diagnose returns a sentence for each mistake that gives every answer so far.
func (e *Ending) Diagnose() []string {
	if e.wrong == 0 {
		return nil
	}
	var sentences []string
	for _, suspect := range e.suspects {
		sentences = append(sentences, diagnosis(suspect.habit, e.wrong, e.wrong))
	}
	return sentences
}

func withoutEnPassant(e *Ending, p game.Position, right game.Value) game.Value {
	if _, ok := p.EnPassant(); !ok {
		return right
	}
	// After an error the value is unknown, which matches no answer.
	value, _ := e.probe(p.WithEnPassant(game.Move{}))
	return value
}

func forWhite(_ *Ending, p game.Position, right game.Value) game.Value {
	if p.Turn() == game.Black {
		right.Result = opposite(right.Result)
	}
	return right
}

func inMoves(_ *Ending, _ game.Position, right game.Value) game.Value {
	right.Plies = (right.Plies + 1) / 2
	return right
}
