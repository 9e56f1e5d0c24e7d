package probe_test

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/probe"
	"github.com/crosscheck/crosscheck/minimax"
)

func answer(t *testing.T, solver *probe.Solver, q probe.Query) probe.Report {
	t.Helper()
	report, err := solver.Answer(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// The figures are those published for these pieces, in moves.
func TestLongestMatesAgainstBareKing(t *testing.T) {
	for _, test := range []struct {
		variant string
		kind    game.Kind
		moves   int
	}{{"amazon", 'A', 4}, {"marshal", 'C', 11}, {"archbishop", 'A', 17}, {"commoner", 'M', 18}, {"riders", 'H', 0}} {
		t.Run(test.variant, func(t *testing.T) {
			if testing.Short() && test.variant != "commoner" {
				t.Skip("one piece is enough for a short run")
			}
			rules, err := game.LoadRules("../../examples/variants.ini:" + test.variant)
			if err != nil {
				t.Fatal(err)
			}
			p, value := deepestBySearch(t, rules, test.kind)
			if moves := (value.Plies + 1) / 2; moves != test.moves {
				t.Errorf("the longest mate, %s, takes %d moves, want %d", rules.FEN(p), moves, test.moves)
			}
			q, err := probe.NewParser(rules).Parse(rules.FEN(p))
			if err != nil {
				t.Fatal(err)
			}
			searched, lookedUp := answer(t, &probe.Solver{SearchOnly: true}, q), answer(t, new(probe.Solver), q)
			if diff := cmp.Diff(textOf(lookedUp), textOf(searched)); diff != "" || len(searched.Line) != value.Plies {
				t.Errorf("the line has %d of %d plies; the reports (-retro +minimax):\n%s", len(searched.Line), value.Plies, diff)
			}
		})
	}
}

func textOf(r probe.Report) string {
	var text strings.Builder
	r.Print(&text)
	return text.String()
}

// deepestBySearch solves every position with White to move, and the white king
// in the quarter of the board that stands for the rest.
func deepestBySearch(t *testing.T, rules *game.Rules, kind game.Kind) (deepest game.Position, longest game.Value) {
	solver := minimax.New(rules, minimax.Options{})
	for i := range 16 * 64 * 64 {
		p, _ := game.NewPosition(game.White,
			game.Man{Color: game.White, Kind: game.King, Square: game.SquareAt(i%4, i/4%4)},
			game.Man{Color: game.White, Kind: kind, Square: game.Square(i / 16 % 64)},
			game.Man{Color: game.Black, Kind: game.King, Square: game.Square(i / 16 / 64)})
		switch value, err := solver.Solve(t.Context(), p); {
		case errors.Is(err, game.ErrIllegal):
		case err != nil || value.Result == game.Unknown:
			t.Fatalf("%s: got %v and %v", rules.FEN(p), value, err)
		case value.Plies >= longest.Plies:
			deepest, longest = p, value
		}
	}
	return deepest, longest
}

func TestReadForgives(t *testing.T) {
	const first, second = "8/k1P5/8/K7/8/8/8/8 w - -", "a2 d7 e7 w"
	want := []string{first, "8/3Pk3/8/8/8/8/K7/8 w - -"}
	solver := new(probe.Solver)
	for name, text := range map[string]string{
		"clean":            first + "\n" + second + "\n",
		"no final newline": first + "\n" + second,
		"CRLF and a BOM":   "\ufeff" + first + "\r\n" + second + "\r\n",
		"CR":               first + "\r" + second + "\r",
		"UTF-16":           "\xff\xfe" + strings.Join(strings.Split(first+"\r\n"+second, ""), "\x00") + "\x00",
		"count":            "\n2\n" + first + "\n" + second + "\n",
		"comments":         "# studies\n\n  " + first + " \n\n\tA2\td7  e7 W\n",
		"spreadsheet":      `"` + first + "\",,\n" + second + ",,\n,,\n",
		"PGN":              "[FEN \"k7/8/2P5/K7/8/8/8/8 w\"]\n# a note\n1. c7 { [%eval\n#3] } Ka7\n" + second,
		"EPD":              first + ` bm c8=R; id "a/b";` + "\n" + second + "\n",
	} {
		var got []string
		err := probe.NewParser(nil).Read("in", iotest.OneByteReader(strings.NewReader(text)), func(q probe.Query) error {
			report := answer(t, solver, q)
			got = append(got, report.Rules.FEN(report.Position))
			return nil
		})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, want)
		}
	}
}

func discard(probe.Query) error { return nil }

func TestReadRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "in:1: there is no position",
		"\x1b[32ma2 d7 e7 w\n":    `in:1: there is a control character at "\x1b[32m`,
		"3\na2 d7 e7 w\n":         "in:1: the count is 3, but the positions number 1",
		"a2 d7 e7 w\r\n\r\n1\r\n": `in:3: "1" is neither a FEN nor a position`,
		"[A \"1\"]\n1. e4 {a\n*\n[A \"2\"]\n1. d4 b} *": "in:2: a comment has no closing }",
		"1. e4\n{a *\n1. d4 {b} *":                      "in:2: a comment has no closing }",
		"a2 d7 e7 w\ra6 a2 a4 w\r":                      "in:2: illegal position",
		"\n" + strings.Repeat("8", 1<<17):               "in:2: the line is longer than 65536 bytes",
	} {
		err := probe.NewParser(nil).Read("in", strings.NewReader(text), discard)
		if _, ok := errors.AsType[*contest.FormatError](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func TestReadErrorIsNotBadInput(t *testing.T) {
	broken := io.MultiReader(strings.NewReader("a2 d7 e7 w\na2 d7"), iotest.ErrReader(io.ErrClosedPipe))
	if err := probe.NewParser(nil).Read("in", broken, discard); err != io.ErrClosedPipe {
		t.Errorf("got %v, want the reader's own error", err)
	}
}

func TestKeepGoingAnswersBeforeTheNextLineIsRead(t *testing.T) {
	lines := []string{"a2 d7 e7 w\n", "1. Kb3 *\n", "{no change}\n", "bad\n", "[FEN \"7k/8/5K2/8/8/8/8/6R1 w\"]\n", "1. Kf7 1-0\n"}
	parser := probe.NewParser(nil)
	parser.KeepGoing = true
	input := &lineReader{lines: lines}
	var readSoFar []int
	err := parser.Read("in", input, func(probe.Query) error {
		readSoFar = append(readSoFar, input.reads)
		return nil
	})
	if want := []int{1, 2, 4, 6}; err != nil || !slices.Equal(readSoFar, want) {
		t.Errorf("got queries after the lines %v and %v, want %v", readSoFar, err, want)
	}
}

// A lineReader gives one line at a time, as a pipe may.
type lineReader struct {
	lines []string
	reads int
}

func (r *lineReader) Read(p []byte) (int, error) {
	if r.reads++; r.reads > len(r.lines) {
		return 0, io.EOF
	}
	return copy(p, r.lines[r.reads-1]), nil
}

func TestSpoolKeepsMoreThanItsMemory(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	var spool probe.Spool
	want := strings.Repeat("a2 d7 e7 w\n", 200_000)
	_, errWrite := io.Copy(&spool, io.LimitReader(strings.NewReader(want), int64(len(want))))
	got, errRead := io.ReadAll(spool.Contents())
	if err := errors.Join(errWrite, errRead, spool.Close()); err != nil || string(got) != want {
		t.Errorf("got %d of %d bytes back, and %v", len(got), len(want), err)
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
