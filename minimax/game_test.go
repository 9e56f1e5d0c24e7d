package minimax_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

func TestAGamesBudgetIsNoDraw(t *testing.T) {
	countdown := game.Game[int]{
		Moves: func(n int) []int { return []int{n - 1} },
		Over:  func(n int) game.Result { return map[int]game.Result{0: game.Loss}[n] },
	}
	search := minimax.NewGameSolver(countdown, minimax.Options{MaxPlies: 9})
	for _, test := range []struct {
		state int
		want  string
	}{{10, "unknown"}, {9, "win in 9 plies"}, {10, "unknown"}, {-1, "unknown"}, {0, "loss in 0 plies"}} {
		if got, err := search.Solve(t.Context(), test.state); got.String() != test.want || err != nil {
			t.Errorf("%d: got %v, %v, want %s", test.state, got, err, test.want)
		}
	}
}
