package oracle_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// variant returns chess with the given lines of variants.ini changed.
func variant(tb testing.TB, lines ...string) *game.Rules {
	tb.Helper()
	rules, err := game.ParseRules("test.ini", []byte("[test:chess]\n"+strings.Join(lines, "\n")), "")
	if err != nil {
		tb.Fatal(err)
	}
	return rules
}

// withPawn returns chess with a pawn that moves as betza says.
func withPawn(tb testing.TB, betza string, lines ...string) *game.Rules {
	tb.Helper()
	return variant(tb, append(lines, "customPiece1 = p:"+betza, "pawnTypes = p")...)
}

func position(tb testing.TB, rules *game.Rules, fen string) game.Position {
	tb.Helper()
	p, err := rules.ParseFEN(fen)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func material(tb testing.TB, name string) game.Material {
	tb.Helper()
	m, err := game.ParseMaterial(name)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func list[T any](items []T) string { return strings.Trim(fmt.Sprint(items), "[]") }

func TestMoves(t *testing.T) {
	chess, forward, berolina := game.Chess(), game.Forward(), withPawn(t, "mfFcefWimfnA")
	tests := []struct {
		name       string
		rules      *game.Rules
		fen        string
		from, want string // the moves of the man on from
	}{
		{"double step", chess, "7k/8/8/8/8/8/4P3/K7 w", "e2", "e2e3 e2e4"},
		{"no jump", chess, "8/8/8/8/8/4k3/4P3/K7 w", "e2", ""},
		{"promotions", chess, "r6k/1P6/8/8/8/8/8/2K5 w", "b7", "b7a8q b7a8r b7a8b b7a8n b7b8q b7b8r b7b8b b7b8n"},
		{"black promotions", variant(t, "promotionPieceTypes = n"), "7k/8/8/8/8/8/1p6/7K b", "b2", "b2b1n"},
		{"nothing to promote to", variant(t, "promotionPieceTypes = -"), "7k/1P6/8/8/8/8/8/7K w", "b7", ""},
		{"check without promotions", variant(t, "promotionPieceTypes = -"), "k7/1P6/1K6/8/8/8/8/8 b", "a8", "a8b8"},
		{"pin", chess, "k3r3/8/8/8/8/4R3/8/4K3 w", "e3", "e3e2 e3e4 e3e5 e3e6 e3e7 e3e8"},
		{"x-ray", chess, "R3k3/8/4K3/8/8/8/8/8 b", "e8", ""},
		{"x-ray of a forward pawn", forward, "8/8/8/8/8/1k6/1P6/K7 b", "b3", "b3c2 b3a3 b3c3 b3a4 b3c4"},
		{"a forward pawn captures two ahead", forward, "7k/8/8/8/4n3/3n4/4P3/K7 w", "e2", "e2e3 e2e4"},
		{"en passant", chess, "8/8/7k/8/1pP5/7K/8/8 b - c3", "b4", "b4b3 b4c3"},
		{"en passant bares the king", chess, "8/8/8/8/kpP4R/8/8/7K b - c3", "b4", "b4b3"},
		{"en passant ends a check", chess, "8/8/8/3k4/1pP5/8/8/7K b - c3", "b4", "b4c3"},
		{"berolina en passant", berolina, "7k/8/8/8/2Pp4/8/8/K7 b - d3c4", "d4", "d4c3 d4d3 d4e3"},
		{"a quiet move is no en passant", berolina, "7k/8/8/8/2P1p3/8/8/K7 b - d3c4", "e4", "e4d3 e4f3"},
		{"nightrider", variant(t, "customPiece1 = s:NN"), "7k/8/8/2n5/8/8/8/S6K w", "a1", "a1c2 a1b3 a1e3 a1g4 a1c5"},
		{"blocked leap", variant(t, "customPiece1 = h:nN"), "7k/8/8/8/8/8/K7/H7 w", "a1", "a1c2"},
		{"two ways are one move", variant(t, "customPiece1 = h:fR2fD"), "7k/8/8/8/8/8/8/H6K w", "a1", "a1a2 a1a3"},
		{"lopsided", variant(t, "customPiece1 = h:rW"), "7k/8/8/3h4/8/8/8/7K b", "d5", "d5c5"},
	}
	for _, test := range tests {
		moves := oracle.New(test.rules).Moves(position(t, test.rules, test.fen))
		moves = slices.DeleteFunc(moves, func(m game.Move) bool { return m.From.String() != test.from })
		if got := list(moves); got != test.want {
			t.Errorf("%s: %s has the moves %q, want %q", test.name, test.fen, got, test.want)
		}
	}
}

func TestPlay(t *testing.T) {
	rules := game.Chess()
	referee := oracle.New(rules)
	tests := []struct{ fen, move, want string }{
		{"8/8/7k/8/1p6/7K/2P5/8 w", "c2c4", "8/8/7k/8/1pP5/7K/8/8 b - c3"},
		{"8/8/7k/8/p7/7K/2P5/8 w", "c2c4", "8/8/7k/8/p1P5/7K/8/8 b - -"},
		{"8/8/8/8/kp5R/8/2P5/7K w", "c2c4", "8/8/8/8/kpP4R/8/8/7K b - -"},
		{"8/8/7k/8/1pP5/7K/8/8 b - c3", "b4c3", "8/8/7k/8/8/2p4K/8/8 w - -"},
		{"8/8/7k/8/1pP5/7K/8/8 b - c3", "b4b3", "8/8/7k/8/2P5/1p5K/8/8 w - -"},
		{"r6k/1P6/8/8/8/8/8/2K5 w", "b7a8n", "N6k/8/8/8/8/8/8/2K5 b - -"},
	}
	for _, test := range tests {
		p := position(t, rules, test.fen)
		moves := referee.Moves(p)
		i := slices.IndexFunc(moves, func(m game.Move) bool { return m.String() == test.move })
		if i < 0 {
			t.Fatalf("%s has no move %s", test.fen, test.move)
		}
		if next, err := referee.Play(p, moves[i]); err != nil || next != position(t, rules, test.want) {
			t.Errorf("%s after %s is %s, %v; want %s", test.fen, test.move, rules.FEN(next), err, test.want)
		}
	}
}

func TestPlayAcceptsOnlyLegalMoves(t *testing.T) {
	referee := oracle.New(game.Chess())
	p := position(t, game.Chess(), "1r5k/P7/8/8/8/8/8/K7 w")
	var accepted []game.Move
	for i := range 65 * 65 {
		for _, promotion := range []game.Kind{0, game.Queen, game.King} {
			m := game.Move{From: game.Square(i / 65), To: game.Square(i % 65), Promotion: promotion}
			if _, err := referee.Play(p, m); err == nil {
				accepted = append(accepted, m)
			}
		}
	}
	if got, want := list(accepted), "a1a2 a7a8q a7b8q"; got != want {
		t.Errorf("Play accepts %s, want %s", got, want)
	}
}

func TestLegal(t *testing.T) {
	referee := oracle.New(game.Forward())
	tests := []struct {
		p    game.Position
		want string
	}{
		{position(t, game.Forward(), "8/8/K7/8/k7/8/P7/8 w"), "Black is in check from a2, but it is White's move"},
		{position(t, game.Forward(), "8/8/8/K7/k7/8/8/8 b"), "the kings are next to each other"},
		{position(t, variant(t, "amazon = a"), "7k/8/8/8/8/8/A7/K7 b"), "no piece A"},
		{game.Position{}, "no men"},
	}
	for _, test := range tests {
		if err := referee.Legal(test.p); !errors.Is(err, game.ErrIllegal) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("Legal = %v, want an ErrIllegal that says %q", err, test.want)
		}
		if _, err := referee.LibraryMoves(test.p); !errors.Is(err, game.ErrIllegal) {
			t.Errorf("LibraryMoves = %v, want an ErrIllegal", err)
		}
		if _, err := referee.Play(test.p, game.Move{}); !errors.Is(err, game.ErrIllegal) {
			t.Errorf("Play = %v, want an ErrIllegal", err)
		}
	}
}

func TestPositions(t *testing.T) {
	tests := []struct {
		rules    *game.Rules
		material string
		want     [2]int
	}{
		{game.Forward(), "KPvK", [2]int{164_888, 168_024}},
		{game.Chess(), "KPvK", [2]int{163_328, 168_024}},
		{game.Chess(), "KvKP", [2]int{168_024, 163_328}},
		{game.Chess(), "KAvK", [2]int{}},
		// Two like men on the 8 squares of one rank, who attack nothing.
		{withPawn(t, "fmW", "promotionRegionWhite = *3 *4 *5 *6 *7 *8"), "KPPvK", [2]int{likePairs(), likePairs()}},
	}
	for _, test := range tests {
		var got [2]int
		for p := range oracle.New(test.rules).Positions(material(t, test.material)) {
			got[p.Turn()]++
		}
		if got != test.want {
			t.Errorf("%s has %v positions under %s, want %v", test.material, got, test.rules.Name(), test.want)
		}
	}
}

// likePairs counts the placements of two kings apart and two like men on rank 2.
func likePairs() (count int) {
	for white := range game.Square(64) {
		for black := range game.Square(64) {
			files, ranks := white.File()-black.File(), white.Rank()-black.Rank()
			free := 8
			for _, king := range []game.Square{white, black} {
				if king.Rank() == 1 {
					free--
				}
			}
			if files*files+ranks*ranks > 2 {
				count += free * (free - 1) / 2
			}
		}
	}
	return count
}

func TestEndings(t *testing.T) {
	tests := []struct {
		rules          *game.Rules
		material, want string
	}{
		{game.Chess(), "KQvKR", "KvK KvKR KQvK KQvKR"},
		{game.Chess(), "KPvK", "KvK KQvK KRvK KBvK KNvK KPvK"},
		{variant(t, "promotionPieceTypes = q"), "KPvKP", "KvK KvKQ KvKP KQvK KPvK KQvKQ KQvKP KPvKQ KPvKP"},
		{game.Chess(), "KAvK", ""},
	}
	for _, test := range tests {
		if got := list(oracle.New(test.rules).Endings(material(t, test.material))); got != test.want {
			t.Errorf("the endings of %s are %s, want %s", test.material, got, test.want)
		}
	}
}

func BenchmarkMoves(b *testing.B) {
	referee, p := oracle.New(game.Chess()), position(b, game.Chess(), "7k/8/8/3Q4/8/8/8/K7 w")
	for b.Loop() {
		referee.Moves(p)
	}
}
