package anygame

import (
	"context"
	"fmt"
	"io"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// A Probe is a state's value, its moves from best to worst, and the best line.
type Probe struct {
	Valued
	Moves []Valued `json:"moves"` // valued for the player who makes them
	Line  []string `json:"line"`  // empty for a draw
}

// Valued is a state, or the move to it, with a value.
type Valued struct {
	State  string `json:"state"`
	Result string `json:"result"`
	Plies  *int   `json:"plies,omitempty"` // nil for a draw

	value game.Value
}

func valued(state string, v game.Value) Valued {
	if v.Result == game.Draw {
		return Valued{state, v.Result.String(), nil, v}
	}
	return Valued{state, v.Result.String(), &v.Plies, v}
}

func (p *Problem[S]) ranked(s S) []solver.GameChoice[S] {
	return solver.RankGame(p.moves(s), p.table)
}

func (p *Problem[S]) explain(_ context.Context, q Query[S], _ *Answer) (harness.Explanation, error) {
	next := p.ranked(q.State)
	if len(next) == 0 {
		return harness.Explanation{Why: "The game is over."}, nil
	}
	return harness.Explanation{Why: fmt.Sprintf("The best move leads to %s, a %v for the opponent.", p.Key(next[0].Next), p.table.Value(next[0].Next))}, nil
}

// Probe explains one of the problem's queries.
func (p *Problem[S]) Probe(q Query[S]) Probe {
	s, value := q.State, q.Right
	probe := Probe{valued(p.Word(s), value), []Valued{}, []string{}}
	for _, move := range p.ranked(s) {
		probe.Moves = append(probe.Moves, valued(p.Word(move.Next), move.Value))
	}
	for range value.Plies {
		s = p.ranked(s)[0].Next
		probe.Line = append(probe.Line, p.Word(s))
	}
	return probe
}

// Print writes the probe for a person.
func (p Probe) Print(w io.Writer) {
	fmt.Fprintf(w, "%q: %v\n", p.State, p.value)
	for _, move := range p.Moves {
		fmt.Fprintf(w, "  to %q: %v\n", move.State, move.value)
	}
	if len(p.Line) > 0 {
		fmt.Fprintf(w, "Line: %q\n", p.Line)
	}
}
