package diagnose

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
)

func TestTraits(t *testing.T) {
	var got PositionTraits
	draw := game.Value{Result: game.Draw}
	for fen, values := range map[string]struct{ right, given game.Value }{
		"k7/8/8/8/8/8/1P6/K7 b":  {game.Value{Result: game.Loss, Plies: 40}, draw},
		"8/7k/8/8/8/8/2P1K3/8 b": {game.Value{Result: game.Loss, Plies: 44}, draw},
		"8/8/k7/8/4K3/8/5P2/8 b": {game.Value{Result: game.Loss, Plies: 30}, draw},
		"8/8/8/8/k7/8/5P2/K7 w":  {draw, game.Value{Result: game.Win}},
		"8/8/8/6k1/6P1/8/8/K7 b": {draw, game.Value{Result: game.Loss}},
		"8/8/3k4/7P/8/8/8/K7 w":  {draw, game.Value{Result: game.Win}},
	} {
		got.Add(must(game.Chess().ParseFEN(fen)), values.right, values.given)
	}
	want := []string{
		"3 false wins for White: the position is a draw; White's king is on a1; White's pawn is on files e to h",
		"3 false draws: the true win takes 30 to 44 plies; Black is to move; White's king is on file a or e and on ranks 1 to 4; " +
			"White's pawn is on rank 2; Black's king is on file a or h and on ranks 5 to 8",
	}
	if diff := cmp.Diff(want, got.Sentences()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
