package anygame

import (
	"context"
	"fmt"
	"io"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// A Census counts the results of a game, for the player to move.
type Census struct {
	Game    string `json:"game"`
	States  int    `json:"states"`
	Win     int    `json:"win"`
	Draw    int    `json:"draw"`
	Loss    int    `json:"loss"`
	Longest int    `json:"longest"` // in plies
	Proved  bool   `json:"proved"`
}

// Census solves and proves the game.
func (p *Problem[S]) Census(ctx context.Context) (Census, error) {
	if err := p.prove(ctx); err != nil {
		return Census{}, err
	}
	var counts [game.Loss + 1]int
	longest := 0
	for _, v := range p.table.All() {
		counts[v.Result]++
		longest = max(longest, v.Plies)
	}
	return Census{p.Name, p.table.Len(), counts[game.Win], counts[game.Draw], counts[game.Loss], longest, true}, nil
}

// Print writes the census for a person.
func (c Census) Print(w io.Writer) {
	fmt.Fprintf(w, "%s: %s, proved\nwin %s, draw %s, loss %s; the longest distance is %s\n", c.Game, harness.Count(c.States, "state"),
		harness.Number(c.Win), harness.Number(c.Draw), harness.Number(c.Loss), harness.Number(c.Longest))
}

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
		return Valued{state, v.Result.String(), nil, game.Value{Result: game.Draw}}
	}
	return Valued{state, v.Result.String(), &v.Plies, v}
}

// Probe explains one of the problem's queries.
func (p *Problem[S]) Probe(q Query[S]) Probe {
	s, value := q.State, q.Right
	probe := Probe{valued(p.Word(s), value), []Valued{}, []string{}}
	for _, next := range p.ranked(s) {
		result := [...]game.Result{game.Win: game.Loss, game.Draw: game.Draw, game.Loss: game.Win}[next.Right.Result]
		probe.Moves = append(probe.Moves, valued(p.Word(next.State), game.Value{Result: result, Plies: next.Right.Plies + 1}))
	}
	for range value.Plies {
		s = p.ranked(s)[0].State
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
