package main

import (
	"encoding/json"
	"flag"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem/movegen"
)

var allGenerators = flag.Bool("generators", false, "test all the faulty move generators, and the sound one")

// With default flags, each fault of testdata/generators must be caught and shrunk to an ending.
func TestGenerators(t *testing.T) {
	program := filepath.Join(t.TempDir(), "generators.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "../../testdata/generators").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	stress := func(t *testing.T, fault ...string) (report harness.Report) {
		cmd := exec.CommandContext(t.Context(), "crosscheck", slices.Concat([]string{"stress", "--movegen", "--uci", "--json", "--", program}, fault)...)
		output, err := cmd.Output()
		if bad := json.Unmarshal(output, &report); bad != nil {
			t.Fatal(err, bad)
		}
		t.Logf("%v of CPU time, %d checked", cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime(), report.Checked)
		return report
	}
	faults := []string{"en-passant-unset", "undo-keeps-rights"}
	if *allGenerators {
		list, err := exec.CommandContext(t.Context(), program, "list").Output()
		if faults = nil; err != nil || len(list) == 0 {
			t.Fatal("there is no list of faults:", err)
		}
		for line := range strings.Lines(string(list)) {
			faults = append(faults, strings.Fields(line)[0])
		}
		if report := stress(t); report.Failed() {
			t.Errorf("the sound generator fails: %s", report.Cause)
		}
	}
	for _, fault := range faults {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			report := stress(t, fault)
			if !report.Failed() || report.Kind != movegen.WrongMoves {
				t.Fatalf("it is not caught: %+v", report.Failure)
			}
			start := strings.Fields(report.Case.Query)[:2]
			if _, _, err := game.Chess().ParseEnding(strings.Join(start, " ")); err != nil || report.Queries != 1 {
				t.Errorf("it is not shrunk: %v\n%s", err, report.Input)
			}
		})
	}
}
