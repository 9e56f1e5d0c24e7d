package rook

import (
	"testing"

	"github.com/crosscheck/crosscheck/fuzz"
	"github.com/crosscheck/crosscheck/game"
)

func FuzzProbe(f *testing.F) { fuzz.FuzzSolver(f, game.Chess(), "KRvK", Probe) }

func TestProbe(t *testing.T) {
	if err := fuzz.TestSolver(t.Context(), game.Chess(), "KRvK", Probe); err != nil {
		t.Fatal(err)
	}
}
