package epd_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/epd"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

var tables = solver.NewTables(game.Chess(), retro.Options{})

func check(t *testing.T, suite string) epd.Report {
	t.Helper()
	lines, err := epd.Read("in", strings.NewReader(suite), tables.Referee, false)
	if err != nil {
		t.Fatalf("%s: %v", suite, err)
	}
	report, err := epd.Check(t.Context(), tables, "in", lines, 3, nil)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestClaims(t *testing.T) {
	const (
		won   = "7k/8/5K2/8/8/8/8/6R1 w - - " // Kf7 mates in 2
		lost  = "7k/5K2/8/8/8/8/8/6R1 b - - "
		drawn = "8/8/8/8/8/2k5/1R6/7K b - - "
		mated = "7k/5K2/8/8/8/8/8/7R b - - "
		pawn  = "7k/5K2/8/8/8/8/6P1/8 w - - "
	)
	for line, want := range map[string]string{
		won + `bm Kf7; dm 2; am Rg8+ Rg2; pv Kf7 Kh7 Rh1#; id "a;b";`: "",
		won + "0 1 bm #2; pv f6f7 h8h7 g1h1":                          "",
		won + "pv 1.Kf7 Kh7 2. Rh1# 1-0;":                             "",
		won + `c0 "dm 9; bm Rg8"; bm Rg2;`:                            "",
		won + "bm Rg2; dm 2;":                                         "Rg2 is a win in 7 plies, but Kf7 is a win in 3 plies",
		won + "bm Kf7 Rg8+;":                                          "Rg8+ is a draw, but Kf7 is a win in 3 plies",
		won + "bm Kg7;":                                               "not a legal move",
		won + "am Kf7;":                                               "no move is better",
		won + "dm 1;":                                                 "White mates in 2",
		won + "dm 3;":                                                 "White mates in 2",
		won + "bm #-2;":                                               "White mates in 2",
		won + "pv Kf7 Kg8;":                                           `at ply 2, "Kg8" is not a legal move`,
		won + "pv Kf7 Kh7 Rg7+; dm 2":                                 "at ply 3, Rg7+ is a win in",
		won + "bm #2; PV: f6f7 h8g8;":                                 "at ply 2",
		won + "dm\u00a01;":                                            "White mates in 2",
		lost + "bm #-1;":                                              "",
		lost + "dm 1;":                                                "Black is mated in 1",
		drawn + "bm Kxb2; am Kd3":                                     "",
		drawn + "bm Kd3":                                              "but Kxb2 is a draw",
		drawn + "dm 0":                                                "",
		mated + "dm 0; wdl -2; dtz -1":                                "",
		won + "dm 0":                                                  "White mates in 2",
		won + "sm Kf7; pm Rg2; wdl 2; dtz 3":                          "",
		won + "sm Rg8+":                                               "Rg8+ is a draw",
		won + "pm Kg7":                                                "not a legal move",
		won + "wdl 1":                                                 "it is a win, DTZ 3",
		won + "dtz 2; wdl 900 100 0":                                  "",
		won + "dtz 4":                                                 "it is a win, DTZ 3",
		won + "dtz -3":                                                "it is a win, DTZ 3",
		won + "dtz 0":                                                 "it is a win, DTZ 3",
		drawn + "wdl 0; dtz 0":                                        "",
		drawn + "dtz 1":                                               "it is a draw",
		won + "hmvc 97; dm 2; wdl 2; am Rg2":                          "",
		won + "hmvc 97; bm Rg2":                                       "Rg2 is a draw, but Kf7 is a win in 3 plies, with the clock at 97",
		won + "97 60 pv Rg2":                                          "at ply 1, Rg2 is a draw",
		won + "hmvc 98; dm 2":                                         "it is a draw",
		won + "hmvc 98; wdl 2":                                        "it is a cursed-win",
		pawn + "hmvc 99; bm g4 g3; am Kf6":                            "",
		won + `dm 2; id "last; of all"`:                               "",
		drawn + "bm #0":                                               "it is a draw",
	} {
		switch r := check(t, line); {
		case want == "" && r.Right != 1,
			want != "" && (r.Wrong != 1 || len(r.Findings) != 1 || !strings.Contains(r.Findings[0].Cause, want)):
			t.Errorf("%s: got %+v, want %q", line, r, want)
		}
	}
}

func TestFullBoards(t *testing.T) {
	const fools = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - "
	for claims, want := range map[string]string{
		"bm Qh4#; dm 1; am a6":   "",
		"bm #2; pv a6 a3":        "",
		"bm #2; pv a6 a3 Qh4":    "",
		"bm Qh5":                 "not a legal move",
		"pv a6 a3 Ke6":           "at ply 3",
		"bm Qg5; dm 1":           `does not bear out "dm 1"`,
		"bm #2; pv a6 a3 Qg5":    "does not bear out",
		"bm #1; pv a6 a3 Qh4":    "does not bear out",
		"bm #-2; PV: a6 a3 Qh4#": "does not bear out",
	} {
		switch r := check(t, fools+claims); {
		case want == "" && r.Unproved != 1, want != "" && (r.Wrong != 1 || !strings.Contains(r.Findings[0].Cause, want)):
			t.Errorf("%s: got %+v, want %q", claims, r, want)
		}
	}
}

func TestEveryLineIsCounted(t *testing.T) {
	var text strings.Builder
	check(t, `rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm e4;
7k/8/5K2/8/8/8/8/5RR1 w - - dm 1;
# A comment.
7k/8/5K2/8/8/8/8/6R1 w - - dm 1; id "early";
7k/8/5K2/8/8/8/8/6R1 w
7k/8/5K2/8/8/8/8/6R1 w - - dm 2;`).Print(&text)
	const want = `in:4: early: "dm 1" is wrong in 7k/8/5K2/8/8/8/8/6R1 w - -: White mates in 2
5 lines, rules chess: 1 right, 1 wrong, 1 with legal moves but no proof of result or distance, 1 skipped with more than 3 men, 1 with no claim
`
	if text.String() != want {
		t.Errorf("got\n%swant\n%s", &text, want)
	}
}

func TestReadRefuses(t *testing.T) {
	const fen = "7k/8/5K2/8/8/8/8/6R1 w - - "
	for text, want := range map[string]string{
		"":                               "in:1: there is no position",
		"\n" + fen + "dm two;":           `in:2: dm has "two"`,
		fen + `id "x; dm 9;`:             "in:1: the quote in",
		fen + `id "x dm 9`:               "in:1: the quote in",
		fen + `id "x; dm 9; c0 "y";`:     "in:1: the quote in",
		fen + `id "x; dm 9; c0 "y"`:      "in:1: the quote in",
		fen + `id "x; dm 9; c0 "y; c1 z`: "in:1: the quote in",
		fen + "wdl 3;":                   "in:1: wdl is 3",
		fen + "bm;":                      "in:1: bm names no move",
		fen + `bm Kf7 id "x";`:           "in:1: a semicolon is missing before id",
		"7k/8/5K2/8/8/8/8/7R w":          "in:1: illegal position",
		fen + "moves f6f7 h8h7 ":         `in:1: "moves" after the FEN`,
	} {
		if _, err := epd.Read("in", strings.NewReader(text), tables.Referee, false); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAWrittenSuiteIsRight(t *testing.T) {
	m, err := game.ParseMaterial("KPvK")
	if err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	write, err := epd.Suite(ctx, tables, m, 60, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	var written bytes.Buffer
	if err := write(&written); err != nil {
		t.Fatal(err)
	}
	suite := slices.Clone(written.Bytes())
	interrupt()
	if err := write(&written); !errors.Is(err, context.Canceled) || written.Len() > len(suite) {
		t.Errorf("after an interrupt, got %v and %d more bytes", err, written.Len()-len(suite))
	}
	if r := check(t, string(suite)); r.Right != 60 || !bytes.Contains(suite, []byte("; dm 28; pv ")) {
		t.Errorf("got %+v for\n%s", r, suite)
	}
}
