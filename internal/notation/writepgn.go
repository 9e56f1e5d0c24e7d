package notation

import (
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// A PlayedGame is an engine's play against the tables. The engine moves first.
type PlayedGame struct {
	Start   game.Position
	Clock   int
	Count   game.Count
	Moves   []game.Move
	Result  game.Result // for the engine; Unknown if the game was broken off
	Comment string      // on the last position
}

// PGN returns a game in the export format of PGN, as far as its moves are legal.
func PGN(r *oracle.Referee, g PlayedGame) string {
	players, result := [2]string{"Crosscheck", "Crosscheck"}, "1/2-1/2"
	players[g.Start.Turn()] = "Engine"
	switch {
	case g.Result == game.Unknown:
		result = "*"
	case g.Result == game.Draw:
	case (g.Result == game.Win) == (g.Start.Turn() == game.White):
		result = "1-0"
	default:
		result = "0-1"
	}
	var text strings.Builder
	tag := func(name, value string) { fmt.Fprintf(&text, "[%s %q]\n", name, value) }
	tag("Event", g.Start.Material().String())
	tag("Site", "?")
	tag("Date", "????.??.??")
	tag("Round", "-")
	tag("White", players[game.White])
	tag("Black", players[game.Black])
	tag("Result", result)
	tag("FEN", r.Rules().FullFEN(g.Start, g.Clock, g.Count))
	tag("SetUp", "1")
	tag("Termination", "adjudication")
	if name := r.Rules().Name(); name != game.Chess().Name() {
		tag("Variant", name)
	}
	comment := "{" + strings.ReplaceAll(g.Comment, "}", ")") + "}"
	return text.String() + "\n" + wrap(append(numbered(r, g), append(strings.Fields(comment), result)...))
}

func numbered(r *oracle.Referee, g PlayedGame) (words []string) {
	p := g.Start
	for i, move := range g.Moves {
		next, err := r.Play(p, move)
		if err != nil {
			break
		}
		if ply := i + int(g.Start.Turn()); ply%2 == 0 {
			words = append(words, fmt.Sprintf("%d.", ply/2+1))
		} else if i == 0 {
			words = append(words, "1...")
		}
		words, p = append(words, LegalSAN(r, p, move, next)), next
	}
	return words
}

// wrap fills lines of under 80 bytes, as PGN asks.
func wrap(words []string) string {
	lines := words[:1:1]
	for _, word := range words[1:] {
		if last := &lines[len(lines)-1]; len(*last)+1+len(word) < 80 {
			*last += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
