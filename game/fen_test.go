package game

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestFENSpellings(t *testing.T) {
	const board = "8/8/7k/8/1pP5/7K/8/8"
	for text, want := range map[string]string{
		board + " b - c3":                    " b - c3",
		board + " b - c3 0 1":                " b - c3",
		board + "_b_-_c3_0_1":                " b - c3",
		"\t" + board + "  B - C3\r\n":        " b - c3",
		board + " b - c3c4":                  " b - c3",
		board + ` b - c3 bm bxc3; id "a_b";`: " b - c3",
		board + " b - c3;D1 7":               " b - c3",
		board + " w - - 12 40 c0 note":       " w - -",
		board + " w":                         " w - -",
		board + " w -":                       " w - -",
		board + "[] w - - 0 1":               " w - -",
		"8/8/7k/8/1pP~5/7K/8/8[-] w":         " w - -",
		board + " w 0 1":                     " w - -",
	} {
		p, err := Chess().ParseFEN(text)
		if got := Chess().FEN(p); err != nil || got != board+want {
			t.Errorf("ParseFEN(%q) = %s, %v; want %s", text, got, err, board+want)
		}
	}
}

func TestBadFEN(t *testing.T) {
	for _, test := range []struct {
		text, want string
		illegal    bool
	}{
		{" ", "empty", false},
		{"k7/8/8/8/8/8/K7 w", "want 8 ranks", false},
		{"k7/8/8/8/8/8/8/K6 w", "rank 1 of the FEN has 7 squares", false},
		{"k7r/8/8/8/8/8/8/K7 w", "rank 8 of the FEN has 9 squares", false},
		{"k7/9/8/8/8/8/8/K7 w", "rank 7 of the FEN has '9'", false},
		{"k7/8/8/8/8/8/8/K7[N] w", "men in hand, [N]", false},
		{"k7/8/8/8/8/8/8/K7 w - 32 6 40", `"40" after the FEN`, false},
		{"k7/8/8/8/8/8/8/1R2K3 w B -", "not for a rook in a corner", true},
		{"k7/8/8/8/8/8/8/3K3R w K -", "needs K on e1", true},
		{"♚7/8/8/8/8/8/8/K7 w", "'♚'", false},
		{"k7/8/8/8/8/8/8/K7", "who moves", false},
		{"k7/8/8/8/8/8/8/K7 x", "not w or b", false},
		{"k7/8/8/8/8/8/8/4K2R w Q -", "the castling right Q needs R on a1", true},
		{"k7/8/8/8/4P3/8/8/K7 b e3", `the castling field is "e3"`, false},
		{"k7/8/8/8/8/8/8/K7 w - e9", `the en passant field "e9"`, false},
		{"k7/8/8/8/8/8/8/K7 w - - 0 1 2", `"2" after the FEN`, false},
		{"k7/8/8/8/8/8/8/K7 w - - 0 1 moves a1a2", `"moves" after the FEN`, false},
		{"k7/8/8/8/8/8/8/K7 w - - a1a2", `"a1a2" after the FEN`, false},
		{"k7/8/8/8/8/8/8/K7 w - - k7/8/8/8/8/8/8/K7 b", "after the FEN", false},
		{"8/8/8/8/8/8/8/K7 w", "Black has 0 kings", true},
		{"k7/8/8/8/8/8/8/KA6 w", "no piece A", true},
		{"k7/8/8/8/8/8/8/K6p w", "cannot stand on h1", true},
		{"k7/8/8/8/4P3/8/8/K7 w - e3", "allows en passant on e3", true},
		{"k7/8/8/8/4P3/8/8/K7 b - e4", "allows en passant on e4", true},
		{"k7/8/8/8/4P3/8/4K3/8 b - e3", "allows en passant", true},
		{"k7/8/8/8/4P3/4K3/8/8 b - e3", "allows en passant", true},
		{"k7/8/8/8/4R3/8/8/K7 b - e3", "allows en passant", true},
	} {
		_, err := Chess().ParseFEN(test.text)
		wantError(t, err, test.want)
		if errors.Is(err, ErrIllegal) != test.illegal {
			t.Errorf("%q: wrapping of ErrIllegal is not %t", test.text, test.illegal)
		}
	}
}

func TestEnPassantField(t *testing.T) {
	const berolina = "mfFcefWimfnA"
	for _, test := range []struct {
		betza, start, field string
		move, written       string // or, with no move, a part of the error
	}{
		{"fWifnD", "k7/8/8/8/4P3/8/8/K7 b", "e3", "e2e4", "e3"},
		{berolina, "k7/8/8/8/4P3/8/8/K7 b", "d3", "c2e4", "d3e4"},
		{berolina, "k7/8/8/8/4P3/8/8/K7 b", "f3e4", "g2e4", "f3e4"},
		{berolina, "k7/8/8/4p3/8/8/8/K7 w", "d6e5", "c7e5", "e5d6"},
		{berolina, "k7/8/8/8/2P1P3/8/8/K7 b", "c4d3", "e2c4", "d3c4"},
		{berolina, "k7/8/8/8/2P1P3/8/8/K7 b", "d3", "", "ambiguous: write d3c4 after e2c4, or d3e4 after c2e4"},
		{berolina, "k7/8/8/8/4P3/8/8/K7 b", "e3", "", "no move"},
		{"fmWifmnDifmnA", "k7/8/8/8/3PP3/8/8/K7 b", "e3", "e2e4", "e3"},
		{"fmWifmnDifmnA", "k7/8/8/8/3PP3/8/8/K7 b", "e3d4", "f2d4", "e3d4"},
		{"fmWifmR3", "k7/8/8/4P3/8/8/8/K7 b", "e4", "e2e5", "e3e4e5"},
		{"fmWifmR3", "k7/8/8/4P3/8/4K3/8/8 b", "e4", "", "no move"},
		{"fmWifmD", "k7/8/8/8/4P3/4K3/8/8 b", "e3", "e2e4", "e3"},
		{"fmR2ifmnD", "k7/8/8/8/4P3/8/8/K7 b", "e3", "", "no move"},
		{"fmWifcnD", "k7/8/8/8/4P3/8/8/K7 b", "e3", "", "no move"},
		{"fmWifN", "k7/8/8/8/4P3/8/8/K7 b", "e3", "", "no move"},
	} {
		rules := variantOf(t, "customPiece1 = p:"+test.betza, "pawnTypes = p")
		p, err := rules.ParseFEN(test.start + " - " + test.field)
		if test.move == "" {
			wantError(t, err, test.written)
			continue
		}
		last, _ := p.EnPassant()
		if err != nil || last.String() != test.move || rules.FEN(p) != test.start+" - "+test.written {
			t.Errorf("%+v: got %v and %s, error %v", test, last, rules.FEN(p), err)
		}
	}
}

// Two men that can jump each other leave the same two squares after either jump.
func TestEnPassantFieldOfOppositeMoves(t *testing.T) {
	rules := variantOf(t, "customPiece1 = x:ivmD", "doubleStepRegionWhite = e*")
	for field, want := range map[string]string{"e3e4": "e2e4", "e4e3": "e5e3"} {
		fen := "k7/8/8/8/4X3/4X3/8/K7 b - " + field
		p := must(rules.ParseFEN(fen))
		if last, _ := p.EnPassant(); last.String() != want || must(rules.ParseFEN(rules.FEN(p))) != p {
			t.Errorf("%s: got %v, written as %s; want %s", field, last, rules.FEN(p), want)
		}
	}
}

func TestFENOfVariants(t *testing.T) {
	const rooks = "r3k2r/8/8/8/8/8/8/R3K2R w "
	for _, test := range []struct {
		variant, fen string
		want         string // the FEN's last fields and the clock, or a part of the error
	}{
		{"chess]", rooks + "qkQK - 7 30", "w KQkq - 7"},
		{"chess]", rooks + "Ha", "w Kq - 0"},
		{"chess]", rooks + "- - 99999999999999999999 1", "w - - 1073741823"},
		{"newzealand]", rooks + "Q", "w Q - 0"},
		{"nocastle]", rooks + "k", `Black cannot castle, as the rules "a" have castling = false`},
		{"fischerandom]", rooks + "K", "chess960 = true, so castling rights are not supported"},
		{"chess]\ncastlingQueensideFile = b", rooks + "Q", "castlingQueensideFile = b, so"},
		{"chess]\ncastlingQueensideFile = 3", rooks + "Q", "w Q - 0"},
		{"chess]\ncastlingRookPieces = p", rooks + "Q", "castlingRookPieces that promote"},
		{"perfect]", rooks + "Q", "several castlingRookPieces"},
		{"cambodian]", "4k3/8/8/8/8/8/8/3K4 w De", "cambodianMoves = true, so"},
		{"makruk]", "8/8/2k5/8/8/8/1R6/K7 b - 32 6 40", "b - - 0"},
		{"asean]", "8/8/2k5/8/8/8/1R6/K7 b - - 6 40", "b - - 6"},
		{"legan]", "k7/8/8/8/8/8/8/3P3K w", "w - - 0"},
		{"legan]", "k7/8/8/8/8/8/8/3p3K w", "w - - 0"},
		{"legan]", "k2p4/8/8/8/8/8/8/7K w", "w - - 0"},
		{"legan]", "k2P4/8/8/8/8/8/8/7K w", "cannot stand on d8"},
		{"chess]\nstartFen = 4k3/8/8/8/8/8/8/P3K3", "k2p4/8/8/8/8/8/8/7K w", "cannot stand on d8"},
		{"chess]\ncustomPiece1 = a:KimN", "7k/8/8/8/5A2/8/8/K7 b - f4 1 1", "b - - 1"},
		{"chess]\ncustomPiece1 = a:KimN", "7k/8/8/5A2/8/8/8/K7 b - f5 1 1", "no move"},
		{"chess]\ncustomPiece1 = a:KcNimN\ndoubleStepRegionWhite = -", "7k/8/8/5A2/8/8/8/K7 b - f5 0 1", "b - - 0"},
	} {
		rules := parsed(t, "[a:"+test.variant, "")
		p, clock, err := rules.ParseFENClock(test.fen)
		if err != nil {
			wantError(t, err, test.want)
		} else if _, state, _ := strings.Cut(fmt.Sprint(p, clock), " "); state != test.want {
			t.Errorf("%+v: got %s", test, state)
		}
	}
}

func TestTooManyMenIsNotIllegal(t *testing.T) {
	_, _, err := Chess().ParseEnding("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
	if !errors.Is(err, ErrTooManyMen) || strings.Contains(err.Error(), "illegal") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFEN(b *testing.B) {
	for b.Loop() {
		Chess().FEN(must(Chess().ParseFEN("8/8/7k/8/1pP5/7K/8/8 b - - 0 1")))
	}
}
