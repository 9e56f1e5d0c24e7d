package diagnose

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
)

func TestTraits(t *testing.T) {
	var got PositionTraits
	for fen, plies := range map[string]int{
		"k7/8/8/8/8/8/1P6/K7 b":  40,
		"8/7k/8/8/8/8/2P1K3/8 b": 44,
		"8/8/k7/8/4K3/8/5P2/8 b": 30,
	} {
		p, err := game.Chess().ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		got.AddValue(p, game.Value{Result: game.Loss, Plies: plies}, game.Value{Result: game.Draw})
	}
	want := []string{
		"the position is a loss", "the program says draw", "the win takes 30 to 44 plies",
		"Black is to move", "White's king is on file a or e", "White's pawn is on rank 2", "Black's king is on file a or h",
	}
	if diff := cmp.Diff(want, got.Sentences()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
