package testset

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/traps"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/retro"
)

func generate(t *testing.T, job Job) (dir string) {
	t.Helper()
	if testing.Short() {
		t.Skip("generates a whole set")
	}
	dir = t.TempDir()
	set, err := job.Generate(t.Context(), dir, 1)
	if err != nil {
		t.Fatal(err)
	}
	if err := set.Write(t.Context()); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestGenerateKPK(t *testing.T) {
	dir := generate(t, Job{Judge: judgeOf("kpk")})
	for _, suffix := range []string{inputSuffix, answerSuffix} {
		if got := readFile(t, dir, "sample/sample"+suffix); got != readFile(t, "../../testdata/samples/kpk"+suffix) {
			t.Errorf("the sample is not the problem's:\n%s", got)
		}
	}
	answers := readFile(t, dir, "secret/whole.ans")
	if wins, draws := strings.Count(answers, "Win\n"), strings.Count(answers, "Draw\n"); wins != 250_416 || wins+draws != 332_912 {
		t.Errorf("the whole domain has %d wins and %d draws", wins, draws)
	}

	var trapping []game.Position
	err := contest.ReadPositions("traps", strings.NewReader(readFile(t, dir, "secret/traps.in")), func(p contest.Placement) error {
		trapping = append(trapping, p.Position())
		return nil
	})
	if err != nil || len(trapping) > 20 {
		t.Fatalf("got %d traps, %v", len(trapping), err)
	}
	catalogue, err := traps.Catalogue(t.Context(), game.Forward(), retro.New(game.Forward(), retro.Options{}), contest.Material())
	if err != nil || len(catalogue) < 9 {
		t.Fatalf("got %d wrong solvers, %v", len(catalogue), err)
	}
	for _, solver := range catalogue {
		if !slices.ContainsFunc(solver.Wrong, func(p game.Position) bool { return slices.Contains(trapping, p) }) {
			t.Errorf("a solver that %s passes the traps", solver.Habit)
		}
	}
	judgeSubmissions(t, "kpk", dir)
}

func TestGenerateAttacks(t *testing.T) {
	dir := generate(t, attacksJob())
	pairsOf := func(name string) []game.Attacked {
		pairs, err := contest.ReadPairs(name, strings.NewReader(readFile(t, dir, secretGroup, name)))
		if err != nil {
			t.Fatal(err)
		}
		return pairs
	}
	if covered := harness.SetOf(append(pairsOf("whole-1.in"), pairsOf("whole-2.in")...)); len(covered) != 1935 {
		t.Errorf("the whole domain has %d pairs", len(covered))
	}

	for _, builder := range traps.Attacks() {
		rejects := func(pair game.Attacked) bool {
			output, err := builder.Output(t.Context(), pair)
			key := mustLoad(t, "attacks", contest.FormatPair(pair))
			return err == nil && must(key.Check(t.Context(), strings.NewReader(output))).Verdict != Accepted
		}
		if !slices.ContainsFunc(pairsOf("traps.in"), rejects) {
			t.Errorf("a solver that %s passes the traps", builder.Habit)
		}
	}
	judgeSubmissions(t, "attacks", dir)
}

func TestGenerateGraph(t *testing.T) {
	judgeSubmissions(t, "graph", generate(t, Job{Judge: judgeOf("graph")}))
}

func TestFailedWriteLeavesTheFolderEmpty(t *testing.T) {
	dir := t.TempDir()
	set := Set{dir: dir, files: []file{
		{"data/sample/a.in", bytes.Repeat([]byte("2 3\n"), 9)},
		{"data/sample/a.in/b.in", nil},
	}}
	err := set.Write(t.Context())
	if left, _ := os.ReadDir(dir); err == nil || len(left) > 0 {
		t.Errorf("got %v, and left %v", err, left)
	}
}

func TestGenerateStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, job := range []Job{attacksJob(), {Judge: judgeOf("kpk")}} {
		if _, err := job.Generate(ctx, t.TempDir(), 1); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", job.Judge.Info().Name, err)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, job := range []Job{{Judge: judgeOf("kpk")}, attacksJob()} {
		b.Run(job.Judge.Info().Name, func(b *testing.B) {
			for b.Loop() {
				if _, err := job.Generate(b.Context(), b.TempDir(), 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
