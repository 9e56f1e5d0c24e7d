//go:build !race

package compare

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/report"
)

// checkAgainstTables sets up random positions in the explorer. Every square of
// both boards must show what the tables hold, and each line must be best play.
func checkAgainstTables(b *tab, r *Report) {
	random := rand.New(rand.NewPCG(1, 2))
	men := positions.OtherMen(r.material)
	decisive := 0
	for range 30 {
		men[0].Square = game.Square(8 + random.IntN(48))
		turn, pair := game.Color(random.IntN(2)), random.IntN(kingPairs)
		p, err := positions.PlaceKings(game.Layout{Turn: turn, Men: men}, game.Square(pair/64), game.Square(pair%64))
		if err != nil {
			continue
		}
		b.setUp(strings.TrimSuffix(p.String(), " - - 0 1"))
		for i, e := range r.endings {
			player := fmt.Sprintf("#boards .player:nth-child(%d)", i+1)
			checkSquares(b, player, e, r.endings[1-i], p, men)
			if v, err := e.table.Probe(p); err == nil {
				checkLine(b, player, e, p, v)
				decisive += min(v.Plies, 1)
			}
		}
	}
	if decisive < 12 {
		b.t.Errorf("only %d of the lines were wins", decisive)
	}
}

func checkSquares(b *tab, player string, e, other *ending, p game.Position, men []game.Man) {
	shown := evaluate[map[string]string](b, `Object.fromEntries([...document.querySelectorAll("%s .square:not(:has(.man))")]
		.map((e) => [e.dataset.square, e.className.replace(/ (north|east|south|west)/g, "") + " " + e.textContent]))`, player)
	want := map[string]string{}
	for s := range game.Square(64) {
		if _, occupied := p.At(s); occupied {
			continue
		}
		q, _ := positions.PlaceKings(game.Layout{Turn: p.Turn(), Men: men}, p.Man(0).Square, s)
		v, err := e.table.Probe(q)
		w, otherErr := other.table.Probe(q)
		mark := ""
		if otherErr != nil {
			mark = " only"
		} else if v.Result != w.Result {
			mark = " changed"
		}
		white, black := fmt.Sprint(v.Plies), fmt.Sprint("−", v.Plies)
		if v.Plies == 0 {
			white, black = "1–0", "0–1"
		}
		want[s.String()] = [...]string{
			WhiteWins: fmt.Sprintf("square white-wins%s %s", mark, white),
			Draw:      fmt.Sprintf("square draw%s =", mark),
			BlackWins: fmt.Sprintf("square black-wins%s %s", mark, black),
		}[outcomeOf(p.Turn(), v.Result)]
		if err != nil {
			want[s.String()] = "square illegal "
		}
	}
	if diff := cmp.Diff(want, shown); diff != "" {
		b.t.Fatalf("%s (-want +got):\n%s", e.rules.FEN(p), diff)
	}
}

func checkLine(b *tab, player string, e *ending, p game.Position, v game.Value) {
	line := b.texts(player+" .moves button", `textContent.replace(/^\d+[.…]/, "")`)
	if v.Result != game.Draw && len(line) != v.Plies {
		b.t.Fatalf("%s is a %v, and its line is %s", e.rules.FEN(p), v, line)
	}
	for _, san := range line {
		choices, err := report.Rank(e.referee, p, e.probe(b.t.Context()))
		i := slices.IndexFunc(choices, func(c report.Choice) bool { return c.SAN == san })
		if i < 0 || choices[i].Value != choices[0].Value {
			b.t.Fatalf("in %s, %s is not a best move of %s (error %v)", line, san, e.rules.FEN(p), err)
		}
		p = choices[i].Next
	}
}
