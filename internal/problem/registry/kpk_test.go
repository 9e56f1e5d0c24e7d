package registry

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/kpk"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// An edit replaces text in the example solution, which shares no code with
// Crosscheck. A diagnosis of it is therefore a test of the method.
type edit struct{ old, new string }

var (
	mended = edit{"return queenWins(king, one, enemy)", "return distance(enemy, one) > 1 || distance(king, one) == 1"}

	diagonal     = edit{"s == pawn+8 || pawn < 16 && s == pawn+16 && king != pawn+8", "s/8 == pawn/8+1 && distance(s, pawn) == 1 && s != pawn+8"}
	blocked      = edit{"case one == king:", "case one == king || one == enemy:"}
	notOntoKing  = edit{"two != king &&", "two != king && two != enemy &&"}
	shortControl = edit{" || pawn < 16 && s == pawn+16 && king != pawn+8", ""}
	noDoubleMove = edit{"pawn < 16 && two != king", "false && two != king"}
	stepBack     = edit{"!pawnAttacks(king, pawn, s) {", "(!pawnAttacks(king, pawn, s) || enemy == pawn+8) {"}
	stalemate    = edit{"return canMove || pawnAttacks(king, pawn, enemy)", "return canMove || true"}
	alwaysWhite  = edit{"line[9] == 'b'", "line[9] == 'B'"}
)

// exampleWith builds the example with the edits.
func exampleWith(tb testing.TB, edits ...edit) child.Program {
	tb.Helper()
	source := string(must(os.ReadFile("../../../examples/queenonly/main.go")))
	for _, e := range edits {
		if strings.Count(source, e.old) != 1 {
			tb.Fatalf("the example does not have %q exactly once", e.old)
		}
		source = strings.Replace(source, e.old, e.new, 1)
	}
	dir := tb.TempDir()
	file, binary := filepath.Join(dir, "main.go"), filepath.Join(dir, "solution.exe")
	if err := os.WriteFile(file, []byte(source), 0o666); err != nil {
		tb.Fatal(err)
	}
	if output, err := exec.Command("go", "build", "-ldflags=-s", "-o", binary, file).CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, output)
	}
	return child.Program{Command: []string{binary}, Timeout: time.Minute}
}

func forwardKPK(tb testing.TB) tester {
	p := must(kpk.Open(problem.Spec{Rules: game.Forward()}))
	return testerOf(p.Harness(), must(p.Domain(tb.Context())))
}

func TestRealBugsAreDiagnosed(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds and tests a program for each bug")
	}
	tests := []struct {
		name  string
		edits []edit
		want  string
	}{
		{"diagonal", []edit{mended, diagonal, blocked, notOntoKing}, `explains all 29,378 .* capture diagonally, as in ordinary chess$`},
		{"step back", []edit{mended, stepBack}, `explains all 18 .* step back along the line of a check, and counts them as a draw$`},
		{"stalemate", []edit{mended, stalemate}, `explains all 1,788 .* counts stalemate as a win for White when Black is to move$`},
		{"side to move", []edit{mended, alwaysWhite}, `explains all 27,456 .* ignores the side to move and always lets White move$`},
		{"two mistakes", []edit{shortControl, noDoubleMove}, `^a set of 2 mistakes explains all .* attacks of White's pawn that cover 2 squares, and also never underpromotes$`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			report, text := mustFail(t, forwardKPK(t), exampleWith(t, test.edits...))
			if report.Kind != harness.WrongAnswer || report.Queries != 1 || report.Checked != 332_912 ||
				!regexp.MustCompile(test.want).MatchString(strings.Join(report.Findings, "\n")) {
				t.Errorf("want one wrong answer and the diagnosis %s; got\n%s", test.want, text)
			}
		})
	}
}

// The example takes about 50 ms a run.
func BenchmarkKPK(b *testing.B) {
	for _, bench := range []struct {
		name  string
		edits []edit
		want  harness.Status
	}{
		{"clean", []edit{mended}, harness.Agree},
		{"one-mistake", nil, harness.Disagree},
		{"two-mistakes", []edit{shortControl, noDoubleMove}, harness.Disagree},
		{"unknown-mistake", []edit{{"pawn >= 8; pawn--", "pawn > 8; pawn--"}}, harness.Disagree},
		{"crash", []edit{{"line := in.Bytes()", `line := bytes.TrimPrefix(in.Bytes(), []byte("h2 c3 a5"))`}, {`"bufio"`, `"bufio"; "bytes"`}}, harness.Disagree},
	} {
		b.Run(bench.name, func(b *testing.B) {
			program := exampleWith(b, bench.edits...)
			for b.Loop() {
				report := must(forwardKPK(b).run(b.Context(), program, unhurried))
				if report.Status != bench.want {
					b.Fatalf("got %s, want %s", report.Status, bench.want)
				}
				b.ReportMetric(float64(report.Runs), "runs")
			}
		})
	}
}
