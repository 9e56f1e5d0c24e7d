package fuzz_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/fuzz"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness/record"
)

// bugVariable names the bug that FuzzProblem has, in a process that a test has started.
const bugVariable = "CROSSCHECK_TEST_BUG"

func FuzzProblem(f *testing.F) {
	p := sums(add)
	switch os.Getenv(bugVariable) {
	case "wrong":
		p = sums(failingOn(7, func() error { return nil }))
	case "seed":
		p = sums(func(s sum) (int, error) { return 0, nil })
	case "poisoned":
		p, _ = poisoned()
	case "reset":
		var reset func()
		p, reset = poisoned()
		p.Reset = reset
	case "exit":
		p = sums(failingOn(7, func() error { os.Exit(3); return nil }))
	case "strategy":
		fuzz.FuzzStrategy(f, func(g game.Game[int]) func(int) (game.Result, error) { return newPathSearch(g).solve })
		return
	case "workers only":
		if slices.Contains(os.Args, "-test.fuzzworker") {
			p = sums(failingOn(7, func() error { return nil }))
		}
	}
	p.Fuzz(f)
}

// runProblem runs FuzzProblem in dir as go test does, and fuzzes if it is given a time.
func runProblem(t *testing.T, dir, bug, fuzzTime string) (output string, passed bool) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, "-test.run=^FuzzProblem$")
	if fuzzTime != "" {
		cmd.Args = append(cmd.Args, "-test.fuzz=^FuzzProblem$", "-test.parallel=2", "-test.fuzzcachedir="+t.TempDir(), "-test.fuzztime="+fuzzTime)
	}
	cmd.Dir, cmd.Env = dir, append(os.Environ(), bugVariable+"="+bug)
	text, err := cmd.CombinedOutput()
	return string(text), err == nil
}

func TestFailureLeavesOneRecordThatReproduces(t *testing.T) {
	for _, test := range []struct {
		bug, fuzzTime string
		want          []string // a part of each query
	}{
		{"wrong", "1m", []string{"[7]"}},
		{"seed", "", []string{"[1]"}},
		{"reset", "1m", []string{"[7]", "[9]"}},
		{"poisoned", "1m", []string{"7", "9"}},
		{"exit", "1m", []string{"7"}},
	} {
		t.Run(test.bug, func(t *testing.T) {
			dir := t.TempDir()
			output, passed := runProblem(t, dir, test.bug, test.fuzzTime)
			files, err := record.Load(filepath.Join(dir, record.Folder, "FuzzProblem"))
			if passed || len(files) != 1 {
				t.Fatalf("%d records (%v):\n%s", len(files), err, output)
			}
			saved := files[0]
			if !slices.EqualFunc(saved.Entries, test.want, func(e record.Entry, part string) bool { return strings.Contains(e.Query, part) }) {
				t.Errorf("want queries with %q:\n%s", test.want, saved.Format())
			}
			if !strings.Contains(output, filepath.Base(saved.Path)) || !strings.Contains(output, "replay: go test -run '^FuzzProblem$' ") {
				t.Errorf("the record or its command is not named:\n%s", output)
			}
			if err := os.RemoveAll(filepath.Join(dir, "testdata", "fuzz")); err != nil {
				t.Fatal(err)
			}
			// No seed is tried after a record has failed.
			if output, passed := runProblem(t, dir, test.bug, ""); passed || strings.Contains(output, "seed#") {
				t.Errorf("the record does not fail:\n%s", output)
			}
			if output, passed := runProblem(t, dir, "", ""); !passed {
				t.Errorf("once mended:\n%s", output)
			}
		})
	}
}

func TestFailureThatDoesNotComeAgainLeavesNoRecord(t *testing.T) {
	dir := t.TempDir()
	output, passed := runProblem(t, dir, "workers only", "1m")
	if files, _ := record.LoadAny(filepath.Join(dir, record.Folder)); passed || len(files) > 0 || !strings.Contains(output, "no record: it does not fail again") {
		t.Errorf("%d records:\n%s", len(files), output)
	}
}

func TestFailedStrategyIsDrawn(t *testing.T) {
	if output, passed := runProblem(t, t.TempDir(), "strategy", ""); passed || !strings.Contains(output, "in the game of 3 states") || !strings.Contains(output, "color=red") {
		t.Error(output)
	}
}

func TestFuzzingEndsInAPass(t *testing.T) {
	if output, passed := runProblem(t, t.TempDir(), "", "200ms"); !passed {
		t.Error(output)
	}
}
