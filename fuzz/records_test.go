package fuzz_test

import (
	"path/filepath"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/internal/solver"
)

func TestRecordsReplay(t *testing.T) {
	for _, file := range loadDisagreements(t) {
		t.Run(filepath.Base(file.Path), func(t *testing.T) {
			if testing.Short() && file.Problem != "kpk" {
				t.Skip("takes a second")
			}
			report, err := registry.ReplaySolvers(t.Context(), []registry.File{file}, registry.ReplayOptions{})
			if err != nil {
				t.Fatal(err)
			}
			if report.Status != harness.Agree {
				report.Print(t.Output())
				t.Fail()
			}
		})
	}
}

func TestSamplesOfAttacks(t *testing.T) { boardsPassedByOracle(t, contest.SamplePairs()) }

// boardsPassedByOracle is for pairs that have a board.
func boardsPassedByOracle(t *testing.T, pairs []game.Attacked) map[game.Attacked]solver.BoardAnswer {
	answers, err := solver.BuildBoards(t.Context(), pairs, solver.BoardOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, pair := range pairs {
		if answers[pair].Impossible {
			t.Fatalf("%v is called impossible", pair)
		}
	}
	return answers
}

func TestSamplesOfKPK(t *testing.T) {
	want := []contest.Answer{contest.Draw, contest.Draw, contest.Win, contest.Win, contest.Draw, contest.Draw}
	solvers := agreement.NewSolvers(game.Forward())
	for i, p := range contest.SamplePositions() {
		stored, errStored := solvers.Tables.Probe(t.Context(), p)
		found, errFound := searchOf(solvers).Solve(t.Context(), p)
		if contest.Verdict(p, stored) != want[i] || contest.Verdict(p, found) != want[i] {
			t.Errorf("%s: retro says %v (%v) and minimax %v (%v), want %v",
				contest.FormatPosition(p), stored, errStored, found, errFound, want[i])
		}
	}
}
