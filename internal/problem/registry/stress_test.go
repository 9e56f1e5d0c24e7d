package registry

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/problem/attacks"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/retro"
)

var unhurried = harness.Options{ShrinkTime: 5 * time.Minute}

// A tester tests programs on a problem of any type.
type tester struct {
	run    func(context.Context, child.Program, harness.Options) (harness.Report, error)
	replay func(context.Context, child.Program, record.Record) (*harness.Failure, error)
}

func testerOf[Q, A any](p harness.Problem[Q, A], domain harness.Domain[Q]) tester {
	return tester{
		run: func(ctx context.Context, program child.Program, options harness.Options) (harness.Report, error) {
			options.Timeout = program.Timeout
			result, err := harness.Run(ctx, p, domain, p.Subject(program.Command), options)
			return result.Report, err
		},
		replay: func(ctx context.Context, program child.Program, r record.Record) (*harness.Failure, error) {
			report, err := harness.Replay(ctx, p, must(p.Recall(ctx, r)), p.Subject(program.Command), program.Timeout)
			return report.Failure, err
		},
	}
}

func chessEnding(tb testing.TB, name string) tester {
	p := must(ending.Open(problem.Spec{Name: name, Rules: game.Chess()}))
	return testerOf(p.Harness(), must(p.Domain(tb.Context())))
}

// smallAttacks is the problem attacks with only its easiest pairs.
func smallAttacks() tester {
	p := must(attacks.Open(problem.Spec{}))
	whole := must(p.Domain(context.Background()))
	small := harness.Listed(whole.Sample()[:91], whole.MaxBatch, whole.Complexity)
	small.Examples = whole.Examples
	return testerOf(p.Harness(), small)
}

// mustFail returns the report on a program, and the report's text.
func mustFail(t *testing.T, test tester, program child.Program) (harness.Report, string) {
	t.Helper()
	report, err := test.run(t.Context(), program, unhurried)
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	report.Print(&text)
	if report.Status != harness.Disagree {
		t.Fatalf("the program passed:\n%s", &text)
	}
	return report, text.String()
}

func TestKindsOfFailure(t *testing.T) {
	const simplest = "8/8/8/8/8/8/8/K1k5 w - - 0 1\n"
	tests := []struct {
		program string
		kind    harness.Kind
		input   string
		shows   string
	}{
		{"wrong", harness.WrongAnswer, fatal + "\n", "no mistake was found"},
		{"leak", harness.WrongAnswer, fatal + "\n" + other + "\n", "checked\n\nOrder       the answer to " + other[:len(other)-len(" 0 1")]},
		{"crash", harness.Crash, fatal + "\n", `no entry \x1b[2J`},
		{"leak-then-crash", harness.Crash, fatal + "\n" + other + "\n", "exit status 9"},
		{"leak-of-three", harness.Crash, other + "\n" + third + "\n" + fourth + "\n", "no line was found"},
		{"hang", harness.Timeout, fatal + "\n", "still running after 2s"},
		{"flaky", harness.Flaky, fatal + "\n", "on the same input it was right"},
		{"deaf", harness.Malformed, simplest, "never read its standard input"},
		{"junk", harness.Malformed, simplest, `\x1b]0;title\a\x00`},
		{"too-many", harness.Malformed, simplest, "an extra answer"},
		{"endless", harness.Malformed, simplest, "printed more than"},
	}
	for _, test := range tests {
		t.Run(test.program, func(t *testing.T) {
			t.Parallel()
			program := acting(test.program, filepath.Join(t.TempDir(), "stale"))
			if test.kind == harness.Timeout {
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
	if report.Kind != harness.Crash || report.Queries != 1001 || report.Runs > 100 || strings.Count(text, "\n") > 40 {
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
	p := must(ending.Open(problem.Spec{Name: "KvK", Rules: game.Chess()}))
	domain := must(p.Domain(t.Context()))
	domain.Timed = true // or it would be given shorter runs, and pass
	if report, text := mustFail(t, testerOf(p.Harness(), domain), program); report.Kind != harness.Timeout || report.Queries == 1 {
		t.Errorf("want a timeout on many lines; got\n%s", text)
	}
}

func TestSpentBudgetStillGivesAVerdict(t *testing.T) {
	report, err := chessEnding(t, "KvK").run(t.Context(), acting("crash"), harness.Options{})
	if err != nil || report.Kind != harness.Crash || report.Queries != 7224 || !strings.Contains(report.Notes[0], "ran out of time") {
		t.Errorf("got %v, %s on %d lines, and the notes %q", err, report.Kind, report.Queries, report.Notes)
	}
}

func TestRightProgramsPass(t *testing.T) {
	check := func(program string, test tester, checked int64) {
		report, err := test.run(t.Context(), acting(program), unhurried)
		if err != nil || report.Status != harness.Agree || report.Checked != checked || report.Runs < 10 {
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
	check := func(program string, test tester, kind harness.Kind, habit string) {
		report, text := mustFail(t, test, acting(program))
		if report.Kind != kind || report.Queries != 1 || len(report.Findings) != 1 || !strings.Contains(report.Findings[0], habit) {
			t.Errorf("%s: want %s on one line, and %q; got\n%s", program, kind, habit, text)
		}
	}
	check("swapped", smallAttacks(), harness.WrongAnswer, "all 84 wrong answers match a solver that swaps the two counts")
	check("knight-n", smallAttacks(), harness.Malformed, "prints N for the knight")
	if !testing.Short() {
		check("prober-in-moves", chessEnding(t, "KQvK"), harness.WrongAnswer, "counts moves instead of plies")
	}
}

func TestSavedFailureReplays(t *testing.T) {
	for _, test := range []struct {
		tester
		wrong, right string
	}{
		{chessEnding(t, "KvK"), "leak", "right"},
		{smallAttacks(), "swapped", "builder"},
	} {
		wrong := acting(test.wrong)
		report, _ := mustFail(t, test.tester, wrong)
		if err := report.Save(t.Context(), t.TempDir(), wrong.Command); err != nil {
			t.Fatal(err)
		}
		saved := must(record.Load(report.Record))[0].Record
		failure, err := test.replay(t.Context(), wrong, saved)
		if err != nil || failure == nil || failure.Input != report.Input {
			t.Errorf("%s: replay gave %+v and %v, want a failure on %q", test.wrong, failure, err, report.Input)
		}
		if failure, err := test.replay(t.Context(), acting(test.right), saved); failure != nil || err != nil {
			t.Errorf("%s: replay gave %+v and %v, want a pass", test.right, failure, err)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := chessEnding(t, "KvK").run(ctx, acting("hang"), unhurried); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestBitbaseNeedsNoPlies(t *testing.T) {
	r := recordOf(agreement.Query{
		Position: must(game.Chess().ParseFEN("8/k1P5/8/K7/8/8/8/8 w")), Right: game.Value{Result: game.Win, Plies: 11},
	})
	if failure, err := chessEnding(t, "KPvK").replay(t.Context(), acting("bitbase"), r); failure != nil || err != nil {
		t.Errorf("got %+v and %v, want a pass", failure, err)
	}
}

// Tables of other rules stand for faulty ones: to them, a right program is wrong.
func TestAWrongTableBlamesNobody(t *testing.T) {
	harsh := must(game.ParseRules("harsh.ini", []byte("[harsh:chess]\nstalemateValue = loss"), ""))
	p := must(ending.Open(problem.Spec{Name: "KNvK", Rules: game.Chess()}))
	p.Tables.Tablebase = retro.New(harsh, retro.Options{})
	test := testerOf(p.Harness(), must(p.Domain(t.Context())))
	if report, err := test.run(t.Context(), acting("right"), unhurried); !errors.Is(err, solver.ErrFault) {
		t.Errorf("the test gave %+v and %v, want Crosscheck's own fault", report, err)
	}
	stalemate := agreement.Query{Position: must(harsh.ParseFEN("k7/3N4/1K6/8/8/8/8/8 b")), Right: game.Value{Result: game.Loss}}
	if _, err := test.replay(t.Context(), acting("right"), recordOf(stalemate)); !errors.Is(err, solver.ErrFault) {
		t.Errorf("the replay gave %v, want Crosscheck's own fault", err)
	}
}

func recordOf(q agreement.Query) record.Record {
	return record.Record{Entries: []record.Entry{q.Entry(game.Chess())}}
}
