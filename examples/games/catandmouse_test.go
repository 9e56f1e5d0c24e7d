package games_test

import (
	"cmp"
	"errors"
	"testing"

	"github.com/crosscheck/crosscheck/examples/games"
	"github.com/crosscheck/crosscheck/fuzz"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

// BenchmarkCatAndMouse finds a graph of n nodes that refutes a search which calls 2n plies a draw.
func BenchmarkCatAndMouse(b *testing.B) {
	family := fuzz.Family[games.Graph, games.Chase]{
		Generate: func(data []byte) games.Graph { return games.GraphOf(data, 14, 16) },
		Game:     games.CatAndMouse,
		Size:     func(g games.Graph) int { return len(g) },
	}
	solve := func(graph games.Graph) (game.Result, error) {
		g, start := games.CatAndMouse(graph)
		v, err := minimax.NewGameSolver(g, minimax.Options{MaxPlies: 2 * len(graph)}).Solve(b.Context(), start)
		return cmp.Or(v.Result, game.Draw), err
	}
	for b.Loop() {
		err := fuzz.TestFamily(b.Context(), family, 100_000, solve)
		wrong, ok := errors.AsType[*fuzz.WrongValue[games.Graph]](err)
		if !ok {
			b.Fatalf("no graph was found: %v", err)
		}
		b.Log(wrong)
		b.ReportMetric(float64(wrong.Asked), "graphs")
	}
}
