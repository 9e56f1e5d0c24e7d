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
				tallyOf(b, minimax.New(game.Forward(), minimax.Options{}), order.positions)
			}
		})
	}
}
