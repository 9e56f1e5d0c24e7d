package fuzz_test

import (
	"errors"
	"flag"
	"testing"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/verify"
	"github.com/crosscheck/crosscheck/oracle"
)

// These tests take the parts of crosscheck verify one at a time, and stop at the
// first fault, so that scripts/mutants.sh can tell what each part catches.
var exhaustive = flag.Bool("exhaustive", false, "run the tests that repeat what crosscheck verify does")

func skipUnlessExhaustive(t *testing.T) {
	if !*exhaustive {
		t.Skip("needs -exhaustive")
	}
}

func TestExhaustiveComparison(t *testing.T) {
	skipUnlessExhaustive(t)
	solvers := verify.NewSolvers(game.Forward())
	compared := 0
	for p := range solvers.Referee.Positions(contest.Material()) {
		if _, err := solvers.CompareValues(t.Context(), p); err != nil {
			t.Fatal(err)
		}
		compared++
	}
	if compared != 332_912 {
		t.Errorf("compared %d positions", compared)
	}
}

// The library is slow, so it sees every 31st position of the ending and of its
// sub-endings, under both rules.
func TestExhaustiveLibrary(t *testing.T) {
	skipUnlessExhaustive(t)
	for _, rules := range []*game.Rules{game.Forward(), game.Chess()} {
		solvers, seen := verify.NewSolvers(rules), 0
		for _, m := range solvers.Referee.Endings(contest.Material()) {
			for p := range solvers.Referee.Positions(m) {
				if seen++; seen%31 != 0 {
					continue
				}
				if _, err := solvers.CompareLibrary(p); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestExhaustivePairs(t *testing.T) {
	skipUnlessExhaustive(t)
	boardsPassedByOracle(t, contest.Pairs())
}

// The boards come from the builder itself, so that the library alone judges them.
func TestExhaustiveAttackLibrary(t *testing.T) {
	skipUnlessExhaustive(t)
	builder, err := construct.New(construct.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, pair := range contest.Pairs() {
		board, err := builder.Board(t.Context(), pair)
		if errors.Is(err, construct.ErrImpossible) {
			continue // there is nothing to show the library
		}
		if got, errLibrary := oracle.LibraryAttacked(board); err != nil || got != pair || got != oracle.Attacked(board) {
			t.Fatalf("for %v (%v), the library counts %v (%v) and the referee %v on\n%v", pair, err, got, errLibrary, oracle.Attacked(board), board)
		}
	}
}
