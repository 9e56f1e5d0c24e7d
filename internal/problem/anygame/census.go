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
