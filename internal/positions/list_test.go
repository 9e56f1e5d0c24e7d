package positions

import (
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

func TestRights(t *testing.T) {
	rules := game.Chess()
	for placement, want := range map[string][]string{
		"8/8/7k/8/1pP5/7K/8/8 b - ":  {"c3"},
		"8/8/7k/8/PpP5/7K/8/8 b - ":  {"a3", "c3"},
		"8/8/7k/8/p1P5/7K/8/8 b - ":  nil,
		"8/8/8/8/kpP4R/7K/8/8 b - ":  nil, // the capture would bare the king
		"8/8/7k/1pP5/8/7K/8/8 w - ":  {"b6"},
		"8/8/7k/1pP5/8/7K/8/8 b - ":  nil,
		"8/8/7k/8/1pPp4/7K/8/8 b - ": {"c3"},
	} {
		p, err := rules.ParseFEN(placement)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for q := range withEnPassant(oracle.New(rules), p.Material(), slices.Values([]game.Position{p}), RightCounts) {
			if q != p {
				got = append(got, rules.FEN(q)[len(placement):])
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", placement, got, want)
		}
	}
}

// The positions that come of playing a double step must be those that come of
// taking one back.
func TestEnPassantPositionsAreAllThere(t *testing.T) {
	for _, name := range []string{"chess", "berolina"} {
		rules, err := game.LoadRules(name)
		if err != nil {
			t.Fatal(err)
		}
		referee, positions := oracle.New(rules), pawnPlacements(rules)
		got := slices.Collect(withEnPassant(referee, positions[0].Material(), slices.Values(positions), RightCounts))
		rights := 0
		for _, p := range positions {
			for _, m := range referee.Moves(p) {
				next, err := referee.Play(p, m)
				if err != nil {
					t.Fatal(err)
				}
				if _, ok := next.EnPassant(); !ok {
					continue
				}
				if rights++; !slices.Contains(got, next) {
					t.Fatalf("%s: %s is left out", name, rules.FEN(next))
				}
				at := game.Layout{Turn: next.Turn(), Men: slices.DeleteFunc(slices.Collect(next.Men()), func(m game.Man) bool { return m.Kind == game.King })}
				if !slices.Contains(slices.Collect(EnPassantIn(referee, at)), next) {
					t.Fatalf("%s: %s is left out of its layout", name, rules.FEN(next))
				}
			}
		}
		if extra := len(got) - len(positions); rights == 0 || extra != rights {
			t.Errorf("%s: %d positions have the right, and double steps lead to %d", name, extra, rights)
		}
	}
}

// pawnPlacements returns the legal positions of KPvKP with the kings on a1 and h8.
func pawnPlacements(rules *game.Rules) (positions []game.Position) {
	referee := oracle.New(rules)
	for i := range 2 * 64 * 64 {
		p, err := game.NewPosition(game.Color(i/64/64),
			game.Man{Color: game.White, Kind: game.King, Square: 0},
			game.Man{Color: game.Black, Kind: game.King, Square: 63},
			game.Man{Color: game.White, Kind: game.Pawn, Square: game.Square(i / 64 % 64)},
			game.Man{Color: game.Black, Kind: game.Pawn, Square: game.Square(i % 64)})
		if err == nil && referee.Legal(p) == nil {
			positions = append(positions, p)
		}
	}
	return positions
}
