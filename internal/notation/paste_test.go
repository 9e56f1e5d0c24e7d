package notation_test

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/internal/notation"
)

const fen = "7k/8/5K2/8/8/8/8/6R1 w - - 3 9"

// summary writes a game as "start|variant|moves".
func summary(g notation.Game) string {
	var moves []string
	for _, m := range g.Moves {
		moves = append(moves, m.Text)
	}
	return strings.ReplaceAll(g.Start, "_", " ") + "|" + g.Variant + "|" + strings.Join(moves, " ")
}

func TestParse(t *testing.T) {
	underscored := strings.ReplaceAll(fen, " ", "_")
	for want, texts := range map[string][]string{
		fen + "||": {
			fen, "Fen:\u00a0" + strings.ReplaceAll(fen, "-", "–"), "position fen " + fen, "position fen " + fen + " moves", `[FEN "` + fen + `"]`,
			"https://lichess.org/analysis/" + underscored,
			"https://lichess.org/analysis/standard/" + underscored + "?color=white#0",
			"<https://lichess.org/analysis/fromPosition/" + strings.ReplaceAll(fen, " ", "%20") + ">",
			"lichess.org/editor/" + underscored + "?color=black",
			"https://lichess.org/editor?fen=7k%2F8%2F5K2%2F8%2F8%2F8%2F8%2F6R1+w+-+-+3+9",
			"https://example.org/?fen=" + underscored, "https://tablebase.lichess.ovh/standard/mainline?fen=" + underscored,
		},
		fen + "||Kf7 Kh7": {
			fen + " moves Kf7 Kh7", underscored + " moves Kf7,Kh7", fen + " 9. Kf7 Kh7 1-0", "position fen " + fen + " moves Kf7 Kh7",
			fen + " 9.Kf7 {the (only) way; [%clk 0:01]} 9...Kh7$2 (9... Kg8 {)} (9... Kh8)) ½-½ {agreed}",
			fen + " Kf7 Kh7", fen + " Kf7, Kh7", fen + " {now} Kf7 Kh7", `[FEN "` + fen + ` Kf7"] Kh7`,
			"example.org/?fen=" + underscored + "&play=Kf7,Kh7", "https://example.org/?fen=" + fen + " moves Kf7 Kh7",
			fen + " moves 9 Kf7± !? … Kh7 +- ; Black is lost",
			`[Event "a \"]\" b"] [Variant "From Position"] [FEN "` + fen + `"] 9. Kf7 Kh7 *`,
		},
		fen + "|atomic|": {
			"https://lichess.org/analysis/atomic/" + underscored,
			"https://lichess.org/editor/" + underscored + "?variant=atomic",
			"http://tablebase.lichess.ovh/atomic?fen=" + underscored, "http://localhost:9000/atomic?fen=" + underscored,
			"https://example.org/variants/atomic/analysis?fen=" + underscored, "https://atomic.example.org/?fen=" + underscored,
			`[Variant "atomic"][FEN "` + fen + `"]`,
		},
		notation.StartPosition + "||e4 0-0": {
			"position startpos moves e4 0-0", "startpos moves e4 0-0", "1. e4 0-0 0-1",
			"https://lichess.org/analysis/pgn/e4_0-0", "https://lichess.org/analysis/pgn/1.e4+0-0+2.d4#2",
		},
		"a2 d7 e7 w||Kb3":                  {"a2 d7 e7 w moves Kb3", "a2 d7 e7 w Kb3"},
		"8/8 w - 16 15 80||c4 Kd5":         {"8/8 w - 16 15 80 c4 Kd5"},
		"8/8 w - - c4 Kd5; mine 1;||":      {"8/8 w - - c4 Kd5; mine 1;"},
		"8/8 w - - 0 1 ;D1 5 ;D2 9||":      {"8/8 w - - 0 1 ;D1 5 ;D2 9"},
		`8/8 w - - c0 "moves 1. e4";||`:    {`8/8 w - - c0 "moves 1. e4";`},
		"8/8 w - - pv 1. Kf7; ce 1.5;||":   {"8/8 w - - pv 1. Kf7; ce 1.5;"},
		"8/8 b - c3||bxc3 -- e8=Q+ exd6ep": {"8/8 b - c3 1... bxc3 e.p. -- e8=Q+ exd6ep"},
	} {
		for _, text := range texts {
			if g, err := notation.NewEntry(1, text).Game(); err != nil || summary(g) != want {
				t.Errorf("%s: got %s and %v, want %s", text, summary(g), err, want)
			}
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"position fen":                       "there is no position",
		"https://lichess.org/abcdefgh":       "never fetched",
		"https://lichess.org/analysis":       "never fetched",
		"https://lichess.org/editor/%zz":     "malformed",
		"1. e4 {e5":                          "no closing }",
		"1. e4 {a e5 2. d4 {b} d5":           "no closing } before the next {",
		fen + " then Kf7":                    `"then" after the position`,
		fen + "; Kf7 Kh7;":                   `"Kf7" after the position`,
		fen + " bm Kf7; " + fen:              "after the position",
		fen + " bm Kf7; moves Kf7":           `"moves" after the position`,
		fen + ` id "a; hmvc 99;`:             "a quote that is not closed",
		"a.org/?fen=8/8_w&x=1 moves e4":      `"moves e4" follows the address`,
		"a.org/?fen=8/8_w&fen=8/8_b":         "more than one position",
		"a.org/?fen=8/8_w&moves=%zz":         "malformed",
		"1. e4 (1. d4":                       "no closing )",
		"1. e4 )":                            ") closes nothing",
		"1. e4 1-0 e5":                       `"e5" follows the result 1-0`,
		"1. e4; e5; 2. d4":                   `would hide "e5"`,
		`[FEN "8/8`:                          "is not a tag",
		`1. e4 * [Event "next"]`:             "a tag follows the moves",
		fen + ` moves [FEN "8/8"]`:           "has no tags",
		"1. " + strings.Repeat("e4 ", 20001): "more than 20000 plies",
	} {
		if _, err := notation.NewEntry(1, text).Game(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}
