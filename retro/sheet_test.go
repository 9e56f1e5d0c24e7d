package retro

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

func TestSheetsHoldWhatProbesGive(t *testing.T) {
	tb := New(game.Chess(), Options{})
	for square := range game.Square(64) {
		for _, turn := range colors {
			// Half of these are read from the twin with the colours swapped.
			rook := game.Color(square % 3 % 2)
			men := []game.Man{{Color: rook, Kind: game.Rook, Square: square}, {Color: rook.Other(), Kind: game.Knight, Square: square ^ 21}}
			var sheet game.BitSheet
			if err := tb.ProbeSheet(t.Context(), &sheet, game.Layout{Turn: turn, Men: men}); err != nil {
				t.Fatal(err)
			}
			for k := range 64 * 64 {
				white, black := game.Square(k/64), game.Square(k%64)
				var want game.Value
				if p, err := game.NewPosition(turn, men[0], men[1], game.Man{Kind: game.King, Square: white}, game.Man{Color: game.Black, Kind: game.King, Square: black}); err == nil {
					want, _ = tb.Probe(t.Context(), p) // the zero value if p is illegal
				}
				if got := sheet.Value(white, black); got != want {
					t.Fatalf("%v, kings on %v and %v: got %v, want %v", men, white, black, got, want)
				}
			}
		}
	}
}
