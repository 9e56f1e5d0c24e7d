package fuzz_test

import (
	"flag"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/panel"
	"github.com/crosscheck/crosscheck/oracle"
)

// These tests take the parts of crosscheck verify one at a time, and stop at the
// first fault, so that scripts/mutants.sh can tell what each part catches.
var exhaustive = flag.Bool("exhaustive", false, "run the tests that repeat what crosscheck verify does")

func solversForExhaustiveTest(t *testing.T) *panel.Panel {
	if !*exhaustive {
		t.Skip("needs -exhaustive")
	}
	return panel.New(game.Forward())
}

func TestExhaustiveComparison(t *testing.T) {
	solvers := solversForExhaustiveTest(t)
	compared := 0
	for p := range solvers.Referee.Positions(contest.Material()) {
		if _, err := solvers.CompareSolvers(t.Context(), p); err != nil {
			t.Fatal(err)
		}
		compared++
	}
	if compared != 332_912 {
		t.Errorf("compared %d positions", compared)
	}
}

func TestExhaustiveTableChecker(t *testing.T) {
	solvers := solversForExhaustiveTest(t)
	probe := func(p game.Position) (game.Value, error) { return solvers.Tables.Probe(t.Context(), p) }
	if _, err := solvers.Referee.Check(t.Context(), contest.Material(), probe, oracle.CheckOptions{}); err != nil {
		t.Error(err)
	}
}

// The library is slow, so it sees every seventh position.
func TestExhaustiveLibrary(t *testing.T) {
	solvers := solversForExhaustiveTest(t)
	seen := 0
	for p := range solvers.Referee.Positions(contest.Material()) {
		if seen++; seen%7 != 0 {
			continue
		}
		if _, err := solvers.CompareLibrary(p); err != nil {
			t.Fatal(err)
		}
	}
}
