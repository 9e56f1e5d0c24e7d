// Package fuzz tests a Go solver of chess endings against Crosscheck's own, in the
// manner of [testing/fstest]. [TestSolver] asks about every position of an ending,
// and [FuzzSolver] lets go test -fuzz choose:
//
//	func TestBitbase(t *testing.T) {
//		if err := fuzz.TestSolver(t.Context(), game.Chess(), "KPvK", probe); err != nil {
//			t.Fatal(err)
//		}
//	}
//
//	func FuzzBitbase(f *testing.F) { fuzz.FuzzSolver(f, game.Chess(), "KPvK", probe) }
//
// The solver is called from one goroutine at a time, with legal positions of just
// that material and either side to move. A position has an en passant right only
// if the capture is legal. An error, a panic and [game.Unknown] are wrong answers.
//
// The tests of this package are Crosscheck's own harness, which docs/testing.md
// describes.
package fuzz

import (
	"context"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/gen"
)

// An Answer is what a solver knows about a position, for the side to move: the
// result with its exact distance, or the result alone.
type Answer interface {
	game.Value | game.Result
}

// TestSolver checks solve on every position of an ending such as "KPvK". The error
// says how many answers are wrong, and shows the one nearest the end of the game.
//
// Three men have up to 400,000 positions, and each further man about 50 times as many.
func TestSolver[A Answer](ctx context.Context, rules *game.Rules, material string, solve func(game.Position) (A, error)) error {
	e, err := newEndingTest(rules, material, solve)
	if err != nil {
		return err
	}
	domain, err := e.problem.Domain(ctx)
	if err != nil {
		return err
	}
	domain.Sample = nil // each position is asked once
	return e.run(ctx, domain)
}

// FuzzSolver makes f a fuzz test of solve on an ending such as "KPvK". Every input
// stands for a legal position, and a failure is shrunk before it is reported.
// Without -fuzz, it tries a few positions, the deepest among them.
func FuzzSolver[A Answer](f *testing.F, rules *game.Rules, material string, solve func(game.Position) (A, error)) {
	f.Helper()
	e, err := newEndingTest(rules, material, solve)
	if err != nil {
		f.Fatal(err)
	}
	table, err := e.problem.Tables.Table(f.Context(), e.problem.Material)
	if err != nil {
		f.Fatal(err)
	}
	for _, turn := range []game.Color{game.White, game.Black} {
		f.Add(gen.PositionBytes(table.Summary(turn).Deepest))
	}
	for seed := range uint64(16) {
		f.Add(gen.Noise(seed, 16))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := e.try(t.Context(), data); err != nil {
			t.Fatal(err)
		}
	})
}
