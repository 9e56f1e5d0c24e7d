package games_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/examples/games"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// prove solves a game and proves its table.
func prove[S comparable](tb testing.TB, g game.Game[S], start S) *retro.GameTable[S] {
	tb.Helper()
	table, err := retro.SolveGame(tb.Context(), g, retro.Options{}, start)
	if err == nil {
		err = oracle.CheckGame(tb.Context(), g, table.States(), table.Value)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return table
}

// requireDraw holds a game to its published number of states, and the search to its table.
func requireDraw[S comparable](t *testing.T, g game.Game[S], start S, states int) *retro.GameTable[S] {
	t.Helper()
	table := prove(t, g, start)
	if table.Len() != states || table.Value(start).Result != game.Draw {
		t.Errorf("got %d states and a %v, want %d and a draw", table.Len(), table.Value(start), states)
	}
	search := minimax.NewGameSolver(g, minimax.Options{})
	for s, want := range table.All() {
		if got, err := search.Solve(t.Context(), s); got != want {
			t.Fatalf("%v: the search gives %v, %v, and the table %v", s, got, err, want)
		}
	}
	return table
}

func TestTicTacToe(t *testing.T) { requireDraw(t, games.TicTacToe(), games.Board{}, 5478) }

func TestConnectFour(t *testing.T) { requireDraw(t, games.ConnectFour(4, 4), games.Board{}, 161_029) }

func TestLGame(t *testing.T) {
	g, start := games.LGame()
	over, lost := 0, 0
	for _, v := range requireDraw(t, g, start, 2296).All() {
		if v.Result == game.Loss && v.Plies == 0 {
			over++
		} else if v.Result == game.Loss {
			lost++
		}
	}
	if over != 15 || lost != 14 {
		t.Errorf("%d states are over and %d more are lost, want 15 and 14", over, lost)
	}
}
