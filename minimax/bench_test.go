package minimax_test

import (
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

// BenchmarkWholeEnding solves all 332,912 positions of the forward pawn with one
// new solver.
func BenchmarkWholeEnding(b *testing.B) {
	ascending := threeMen(game.Forward(), game.Pawn)
	descending := slices.Clone(ascending)
	slices.Reverse(descending)
	for _, order := range []struct {
		name      string
		positions []game.Position
	}{{"ascending", ascending}, {"descending", descending}, {"shuffled", shuffled(ascending)}} {
		b.Run(order.name, func(b *testing.B) {
			for b.Loop() {
				countResults(b, minimax.New(game.Forward(), minimax.Options{}), order.positions)
			}
		})
	}
}

// BenchmarkWarmQuery asks for values that the memo holds.
func BenchmarkWarmQuery(b *testing.B) {
	positions := shuffled(threeMen(game.Forward(), game.Pawn))
	s := minimax.New(game.Forward(), minimax.Options{})
	countResults(b, s, positions)
	ctx := b.Context()
	for i := 0; b.Loop(); i++ {
		if _, err := s.Solve(ctx, positions[i%len(positions)]); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkColdQuery asks a new solver for one value.
func BenchmarkColdQuery(b *testing.B) {
	for _, test := range []struct {
		name  string
		rules *game.Rules
		fen   string
	}{
		{"deepest", game.Forward(), deepestPawn},
		{"draw", game.Chess(), "8/8/2k5/2p5/8/2K5/8/8 b"},
		{"en-passant", game.Chess(), "8/8/7k/8/1pP5/7K/8/8 b - c3"},
		{"hopeless", game.Chess(), hopeless},
	} {
		b.Run(test.name, func(b *testing.B) {
			p := parse(b, test.rules, test.fen)
			for b.Loop() {
				solve(b, minimax.New(test.rules, minimax.Options{}), p)
			}
		})
	}
}

// BenchmarkSweep searches every position of an ending of four men, and of those
// that it leads to.
func BenchmarkSweep(b *testing.B) {
	for name, fen := range map[string]string{"KQvKR": "k7/r7/8/8/8/8/8/1Q5K w", "KRvKP": "k7/p7/8/8/8/8/8/1R5K w"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				sweptValue(b, minimax.NewSweep(game.Chess(), minimax.SweepOptions{}), parse(b, game.Chess(), fen))
			}
		})
	}
}
