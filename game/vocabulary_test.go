package game

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSquares(t *testing.T) {
	for s := range allSquares.All() {
		if must(ParseSquare(s.String())) != s || must(ParseSquare(strings.ToUpper(s.String()))) != s || SquareAt(s.File(), s.Rank()) != s {
			t.Errorf("square %d, %v, does not round-trip", s, s)
		}
	}
	for _, text := range []string{"", "a", "a0", "a9", "i1", "1a", "a10", "@1", "é"} {
		_, err := ParseSquare(text)
		wantError(t, err, "is not a square")
	}
}

func TestStrings(t *testing.T) {
	for want, got := range map[string]fmt.Stringer{
		"a1":              Square(0),
		"b1":              Square(1),
		"h8":              Square(63),
		"Black":           White.Other(),
		"White":           Black.Other(),
		"e2e4":            Move{From: 12, To: 28},
		"b7b8r":           Move{49, 57, Rook},
		"win in 1 ply":    Value{Win, 1},
		"loss in 0 plies": Value{Loss, 0},
		"draw":            Value{Result: Draw},
		"unknown":         Value{},
	} {
		if got.String() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestParseMaterial(t *testing.T) {
	for text, want := range map[string]string{
		"KQvKR": "KQvKR", "kqkr": "KQvKR", "KPNRvK": "KRNPvK", "KK": "KvK", "KPAvKZ": "KAPvKZ", "KVvKV": "KVvKV",
	} {
		if m := must(ParseMaterial(text)); m.String() != want || m.Len() != len(want)-1 || must(NewMaterial(m.Men()...)) != m {
			t.Errorf("ParseMaterial(%q) = %v, want %s", text, m, want)
		}
	}
	for text, want := range map[string]string{
		"": "not a material", "KQ": "not a material", "QvK": "not a material", "KQ vK": "not a material",
		"KKvK": "White has 2 kings", "KQQQvKRR": "7 men",
	} {
		_, err := ParseMaterial(text)
		wantError(t, err, want)
	}
}

func TestPositionIgnoresTheOrderOfMen(t *testing.T) {
	sorted := []Man{{White, King, 63}, {White, Knight, 0}, {White, Knight, 9}, {Black, King, 1}, {Black, Rook, 16}, {Black, Pawn, 62}}
	want := must(NewPosition(Black, sorted...))
	for i := range sorted {
		men := slices.Concat(sorted[i:], sorted[:i])
		slices.Reverse(men)
		if p := must(NewPosition(Black, men...)); p != want || !slices.Equal(slices.Collect(p.Men()), sorted) {
			t.Errorf("%v became %v", men, slices.Collect(p.Men()))
		}
	}
	if man, ok := want.At(62); !ok || man.Letter() != 'p' || want.Turn() != Black || want.Material().String() != "KNNvKRP" {
		t.Errorf("got %v on g8, %v to move and %v", man, want.Turn(), want.Material())
	}
	if man, ok := want.At(2); ok {
		t.Errorf("got %v on an empty square", man)
	}
	const board = "......pK\n........\n........\n........\n........\nr.......\n.N......\nNk......\n"
	if got := want.Board().String(); got != board {
		t.Errorf("got the board\n%s", got)
	}
}

func TestBadPositions(t *testing.T) {
	for third, want := range map[Man]string{
		{White, Pawn, 9}:  "two men stand on b2",
		{Black, King, 20}: "Black has 2 kings",
		{White, 'p', 20}:  "a man needs",
		{White, Pawn, 64}: "a man needs",
		{2, Pawn, 20}:     "a man needs",
	} {
		_, err := NewPosition(White, Man{White, King, 9}, Man{Black, King, 63}, third)
		wantError(t, err, want)
	}
	_, err := NewPosition(2, Man{White, King, 9}, Man{Black, King, 63})
	wantError(t, err, "side to move")
}

func TestWithEnPassant(t *testing.T) {
	p := must(Chess().ParseFEN("k7/8/8/8/4P3/8/8/K7 b"))
	push := Move{From: 12, To: 28}
	if last, ok := p.WithEnPassant(push).EnPassant(); !ok || last != push {
		t.Errorf("got %v, %t; want %v", last, ok, push)
	}
	if _, ok := p.EnPassant(); ok || p.WithEnPassant(push).WithEnPassant(Move{}) != p {
		t.Error("the zero move does not take the right away")
	}
}

func TestParseMove(t *testing.T) {
	for text, want := range map[string]string{"e2e4": "e2e4", "B7B8Q": "b7b8q"} {
		if m, err := ParseMove(text); err != nil || m.String() != want {
			t.Errorf("ParseMove(%q) = %v, %v", text, m, err)
		}
	}
	for _, text := range []string{"", "e4", "e2e9", "e7e8=", "e7e8qq"} {
		_, err := ParseMove(text)
		wantError(t, err, "not a move")
	}
}
