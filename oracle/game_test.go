package oracle_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

func TestOnlyTheTrueTableOfAGamePasses(t *testing.T) {
	moves := [][]int{{1, 2}, {0}, {}, {3, 4}}
	g := game.Game[int]{
		Moves: func(s int) []int { return moves[s] },
		Over:  func(s int) game.Result { return map[int]game.Result{4: game.Win}[s] },
	}
	truth := []game.Value{{Result: game.Win, Plies: 1}, {Result: game.Loss, Plies: 2}, {Result: game.Loss}, {Result: game.Draw}, {Result: game.Win}}
	values := []game.Value{{}, {Result: game.Draw}, {Result: game.Draw, Plies: 1}}
	for plies := -1; plies < 3; plies++ {
		values = append(values, game.Value{Result: game.Win, Plies: plies}, game.Value{Result: game.Loss, Plies: plies})
	}
	for n := range 11 * 11 * 11 * 11 * 11 {
		var table [5]game.Value
		for s := range table {
			table[s], n = values[n%len(values)], n/len(values)
		}
		err := oracle.CheckGame(t.Context(), g, slices.Values([]int{0, 1, 2, 3, 4}), func(s int) game.Value { return table[s] })
		if _, flawed := errors.AsType[*oracle.GameFlaw[int]](err); flawed == slices.Equal(table[:], truth) {
			t.Fatalf("%v: got %v", table, err)
		}
	}
}
