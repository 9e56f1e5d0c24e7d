package stress

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/retro"
)

var unhurried = Options{ShrinkTime: 5 * time.Minute}

func chessEnding(tb testing.TB, name string) Problem {
	return must(Ending(tb.Context(), game.Chess(), must(game.ParseMaterial(name)), retro.Options{}))
}

// smallAttacks is the problem attacks with only its easiest pairs.
func smallAttacks() Problem {
	a := Attacks().(*attacks)
	a.domain = a.domain[:91]
	return a
}

// mustFail returns the report on a program, and the report's text.
func mustFail(t *testing.T, problem Problem, program child.Program) (Report, string) {
	t.Helper()
	report, err := Run(t.Context(), problem, program, unhurried)
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	report.Print(&text)
	if report.Status != Disagree {
		t.Fatalf("the program passed:\n%s", &text)
	}
	return report, text.String()
}

func TestKindsOfFailure(t *testing.T) {
	const simplest = "8/8/8/8/8/8/8/K1k5 w - - 0 1\n"
	tests := []struct {
		program string
		kind    Kind
		input   string
		shows   string
	}{
		{"wrong", WrongAnswer, fatal + "\n", "no known mistake"},
		{"leak", WrongAnswer, fatal + "\n" + other + "\n", "in another order"},
		{"crash", Crash, fatal + "\n", `no entry \x1b[2J`},
		{"leak-then-crash", Crash, fatal + "\n" + other + "\n", "exit status 9"},
		{"leak-of-three", Crash, other + "\n" + third + "\n" + fourth + "\n", "no line was found"},
		{"hang", Timeout, fatal + "\n", "still running after 2s"},
		{"flaky", Flaky, fatal + "\n", "on the same input it was right"},
		{"deaf", Malformed, simplest, "never read its standard input"},
		{"junk", Malformed, simplest, `\x1b]0;title\a\x00`},
		{"too-many", Malformed, simplest, "an extra answer"},
		{"endless", Malformed, simplest, "printed more than"},
	}
	for _, test := range tests {
		t.Run(test.program, func(t *testing.T) {
			t.Parallel()
			program := acting(test.program, filepath.Join(t.TempDir(), "stale"))
			if test.kind == Timeout {
				if testing.Short() {
					t.Skip("it waits for timeouts")
				}
				program.Timeout = 2 * time.Second
			}
			report, text := mustFail(t, chessEnding(t, "KvK"), program)
			if report.Kind != test.kind || report.Input != test.input || !strings.Contains(text, test.shows) {
				t.Errorf("want %s on %q, showing %q; got\n%s", test.kind, test.input, test.shows, text)
			}
			if text != child.Printable([]byte(text)) {
				t.Errorf("the report has control characters: %q", text)
			}
		})
	}
}

func TestFailureThatNeedsManyLines(t *testing.T) {
	report, text := mustFail(t, chessEnding(t, "KvK"), acting("small-array"))
	if report.Kind != Crash || report.Queries != 1001 || report.Runs > 100 || strings.Count(text, "\n") > 40 {
		t.Errorf("want a short report of a crash on 1,001 lines; after %d runs got\n%s", report.Runs, text)
	}
}

func TestSlowProgramIsNotFlaky(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for timeouts")
	}
	t.Parallel()
	program := acting("slow")
	program.Timeout = time.Second
	if report, text := mustFail(t, chessEnding(t, "KvK"), program); report.Kind != Timeout || report.Queries == 1 {
		t.Errorf("want a timeout on many lines; got\n%s", text)
	}
}

func TestSpentBudgetStillGivesAVerdict(t *testing.T) {
	report, err := Run(t.Context(), chessEnding(t, "KvK"), acting("crash"), Options{})
	if err != nil || report.Kind != Crash || report.Queries != 7224 || !strings.Contains(report.Notes[0], "ran out of time") {
		t.Errorf("got %v, %s on %d lines, and the notes %q", err, report.Kind, report.Queries, report.Notes)
	}
}

func TestRightProgramsPass(t *testing.T) {
	check := func(program string, problem Problem, checked int64) {
		report, err := Run(t.Context(), problem, acting(program), unhurried)
		if err != nil || report.Status != Agree || report.Checked != checked || report.Runs < 10 {
			t.Errorf("%s: got %v and %+v, want agreement on %d", program, err, report, checked)
		}
	}
	check("right", chessEnding(t, "KvK"), 7224)
	check("builder", smallAttacks(), 91)
	if !testing.Short() {
		check("prober", chessEnding(t, "KPvK"), 163_328+168_024)
	}
}

func TestOtherProblemsAreDiagnosed(t *testing.T) {
	check := func(program string, problem Problem, kind Kind, habit string) {
		report, text := mustFail(t, problem, acting(program))
		if report.Kind != kind || report.Queries != 1 || len(report.Diagnosis) != 1 || !strings.Contains(report.Diagnosis[0], habit) {
			t.Errorf("%s: want %s on one line, and %q; got\n%s", program, kind, habit, text)
		}
	}
	check("swapped", smallAttacks(), WrongAnswer, "all 84 wrong answers match a solver that swaps the two counts")
	check("knight-n", smallAttacks(), Malformed, "prints N for the knight")
	if !testing.Short() {
		check("prober-in-moves", chessEnding(t, "KQvK"), WrongAnswer, "counts moves instead of plies")
	}
}

func TestSavedFailureReplays(t *testing.T) {
	for _, test := range []struct {
		problem      Problem
		wrong, right string
	}{
		{chessEnding(t, "KvK"), "leak", "right"},
		{smallAttacks(), "swapped", "builder"},
	} {
		wrong := acting(test.wrong)
		report, _ := mustFail(t, test.problem, wrong)
		if err := report.Save(t.TempDir(), wrong.Command); err != nil {
			t.Fatal(err)
		}
		saved := must(record.Load(report.Record))[0].Record
		failure, err := Replay(t.Context(), wrong, saved)
		if err != nil || failure == nil || failure.Input != report.Input {
			t.Errorf("%s: replay gave %+v and %v, want a failure on %q", test.wrong, failure, err, report.Input)
		}
		if failure, err := Replay(t.Context(), acting(test.right), saved); failure != nil || err != nil {
			t.Errorf("%s: replay gave %+v and %v, want a pass", test.right, failure, err)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, chessEnding(t, "KvK"), acting("hang"), unhurried); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestTraits(t *testing.T) {
	var got traits
	for fen, plies := range map[string]int{
		"k7/8/8/8/8/8/1P6/K7 b":  40,
		"8/7k/8/8/8/8/2P1K3/8 b": 44,
		"8/8/k7/8/4K3/8/5P2/8 b": 30,
	} {
		q := query{position: must(game.Chess().ParseFEN(fen)), right: game.Value{Result: game.Loss, Plies: plies}}
		got.add(q, answer{value: game.Value{Result: game.Draw}})
	}
	want := []string{
		"the position is a loss", "the program says draw", "the win takes 30 to 44 plies",
		"Black is to move", "White's king is on file a or e", "White's pawn is on rank 2", "Black's king is on file a or h",
	}
	if diff := cmp.Diff(want, got.sentences()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
