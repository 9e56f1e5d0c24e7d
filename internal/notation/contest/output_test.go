package contest

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

func TestReadAnswers(t *testing.T) {
	got, err := ReadAnswers(strings.NewReader("Win \r\n\r\nDraw Loss"), 3)
	want := harness.Output[Answer]{Results: []Answer{Win, Draw, Loss}, Lines: []int32{1, 3, 3}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestReadAnswersRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                 "line 1: case 1: the answer is missing",
		"Win\n":            "line 1: case 2: the answer is missing",
		"Win\nDra":         `line 2: case 2: expected Win or Draw, found "Dra"`,
		"win\nDraw\n":      `line 1: case 1: expected Win or Draw, found "win"`,
		"Unknown\nDraw\n":  "line 1: case 1: expected Win or Draw",
		"WinDraw\n":        "line 1: case 1: expected Win or Draw",
		"Win\nDraw\x00":    `line 2: case 2: expected Win or Draw, found "Draw\x00"`,
		"Win\nDraw\nWin\n": `line 3: extra output "Win"`,
	} {
		_, err := ReadAnswers(strings.NewReader(text), 2)
		wantRefusal(t, text, err, want)
	}
}

func TestEndlessOutputIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		" ":    "line 1: the text is longer than the limit",
		"Win ": "line 1: extra output",
		"x":    "line 1: extra output",
	} {
		got, err := ReadAnswers(io.MultiReader(strings.NewReader("Win "), &endless{text: text}), 1)
		wantRefusal(t, text, err, want)
		if !slices.Equal(got.Results, []Answer{Win}) {
			t.Errorf("%q: got %v, want the answer before the fault", text, got.Results)
		}
	}
}

const emptyRows = "........\n........\n........\n........\n........\n........\n"

func TestBoardsRoundTrip(t *testing.T) {
	boards := []*game.Board{{0: 'Q', 1: 'R', 2: 'B', 3: 'N', 60: 'q', 61: 'r', 62: 'b', 63: 'n'}, nil}
	var text strings.Builder
	if err := WriteBoards(&text, boards, Knight); err != nil {
		t.Fatal(err)
	}
	if want := "....qrbk\n" + emptyRows + "QRBK....\n\nImpossible\n\n"; text.String() != want {
		t.Errorf("wrote\n%swant\n%s", &text, want)
	}
	got, err := ReadBoards(strings.NewReader(text.String()), 2)
	if diff := cmp.Diff(harness.Output[*game.Board]{Results: boards, Lines: []int32{1, 10}}, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
	if got := FormatBoard(boards[0], game.Knight); got != boards[0].String() {
		t.Errorf("with N for the knight, got\n%s", got)
	}
}

func TestReadBoardsRefuses(t *testing.T) {
	for text, want := range map[string]string{
		emptyRows:                          "line 6: case 1: the output ends after 6 of the board's 8 rows",
		emptyRows + "N.......\n........":   "line 7: case 1: expected a row of 8",
		emptyRows + ".........\n.......":   "line 7: case 1: expected a row of 8",
		emptyRows + "........\n.......":    "line 8: case 1: expected a row of 8",
		emptyRows + "Impossible\n":         "line 7: case 1: expected a row of 8",
		emptyRows + emptyRows:              "line 9: extra output",
		"\x00\x00\x00\x00\x00\x00\x00\x00": "line 1: case 1: expected a row of 8",
	} {
		_, err := ReadBoards(strings.NewReader(text), 1)
		wantRefusal(t, text, err, want)
	}
}
