package main

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const faultyDir = "../../testdata/faulty"

var (
	faulty       = flag.String("faulty", "one", "how many of the faulty solvers to test: one, part or all")
	updateFaulty = flag.Bool("update-faulty", false, "write the golden diagnoses of those solvers again")

	// diagnosisLines matches a report's verdict, and what the diagnosis adds to it,
	// but for the rows of a board.
	diagnosisLines = regexp.MustCompile(`(?m)\A.*\n|^(Order|Roots?|In common|Diagnosis) .*\n( {12}(\S\S|\d \S).*\n)*`)
)

// TestFaultySolvers holds each solver's diagnosis to its golden file. With -faulty,
// it also checks that the small generated files reject the solver.
func TestFaultySolvers(t *testing.T) {
	faults, _ := filepath.Glob(faultyDir + "/*/*.txt") // the pattern is valid
	stride := map[string]int{"one": len(faults), "part": 4, "all": 1}[*faulty]
	if stride == 0 || len(faults) == 0 {
		t.Fatalf("-faulty=%s chooses none of %d solvers", *faulty, len(faults))
	}
	data := t.TempDir()
	for i := len(faults) - 1; i >= 0; i -= stride {
		base := strings.TrimSuffix(faults[i], ".txt")
		t.Run(filepath.Base(filepath.Dir(base))+"/"+filepath.Base(base), func(t *testing.T) {
			built := outputOf(t, 0, "go", "run", faultyDir, faults[i], t.TempDir())
			problem, solver, _ := strings.Cut(strings.TrimSpace(built), " -- ")
			space := strings.LastIndex(solver, " ") // the path may have others
			program, arg := solver[:space], solver[space+1:]

			report := outputOf(t, 1, "crosscheck", "stress", problem, "--shrink-time=0s", "--timeout=2m", "--", program, arg)
			got := strings.Join(diagnosisLines.FindAllString(report, -1), "")
			if *updateFaulty {
				if err := os.WriteFile(base+".golden", []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(base + ".golden")
			if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
				t.Errorf("%v (-golden +got):\n%s", err, diff)
			}
			if *faulty != "one" && !smallFilesReject(t, filepath.Join(data, problem), problem, program, arg) {
				t.Error("it passes traps.in and classes.in")
			}
		})
	}
}

// smallFilesReject generates the problem's tests in dir, unless they are there.
func smallFilesReject(t *testing.T, dir, problem, program, arg string) bool {
	if _, err := os.Stat(dir); err != nil {
		outputOf(t, 0, "crosscheck", "generate", problem, dir)
	}
	return slices.ContainsFunc([]string{"traps", "classes"}, func(name string) bool {
		path := filepath.Join(dir, "secret", name+".in")
		input, err := os.ReadFile(path)
		if err != nil {
			return false // an ending has no traps
		}
		solver, output := exec.CommandContext(t.Context(), program, arg), filepath.Join(t.TempDir(), "output")
		solver.Stdin = bytes.NewReader(input)
		printed, _ := solver.Output() // check judges what a crash leaves
		if err := os.WriteFile(output, printed, 0o666); err != nil {
			t.Fatal(err)
		}
		check := exec.CommandContext(t.Context(), "crosscheck", "check", problem, path, output)
		return check.Run() != nil && check.ProcessState.ExitCode() == 1
	})
}

// outputOf runs a command that must exit with the status.
func outputOf(t *testing.T, status int, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Stderr = t.Output()
	output, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%v: got %v, want status %d\n%s", cmd, err, status, output)
	}
	return string(output)
}
