package fuzz_test

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/examples/games"
	"github.com/crosscheck/crosscheck/fuzz"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

// pathSearch takes a repetition for a draw, and wrongly keeps that in its memo.
type pathSearch[S comparable] struct {
	game.Game[S]
	memo map[S]game.Result
}

func (p pathSearch[S]) solve(s S) (game.Result, error) {
	if result := cmp.Or(p.memo[s], p.Over(s)); result != game.Unknown {
		return result, nil
	}
	p.memo[s] = game.Draw
	best := game.Loss
	for _, next := range p.Moves(s) {
		reply, _ := p.solve(next)
		best = min(best, game.Win+game.Loss-reply)
	}
	p.memo[s] = best
	return best, nil
}

func newPathSearch[S comparable](g game.Game[S]) pathSearch[S] {
	return pathSearch[S]{g, make(map[S]game.Result)}
}

func TestGameWithoutCycles(t *testing.T) {
	p := newPathSearch(games.TicTacToe())
	if err := fuzz.TestGame(t.Context(), p.Game, games.Board{}, p.solve, fuzz.Reset(func() { clear(p.memo) })); err != nil {
		t.Error(err)
	}
}

func FuzzTicTacToe(f *testing.F) {
	p := newPathSearch(games.TicTacToe())
	fuzz.FuzzGame(f, p.Game, games.Board{}, p.solve, fuzz.Reset(func() { clear(p.memo) }))
}

type spot struct{ n int } // which JSON could not hold

var loop = game.Game[spot]{
	Moves: func(s spot) []spot { return [][]spot{{{1}, {2}}, {{0}}, {}}[s.n] },
	Over:  func(spot) game.Result { return game.Unknown },
}

func TestGameFindsAPoisonedMemo(t *testing.T) {
	p := newPathSearch(loop)
	options := []fuzz.Option{fuzz.Reset(func() { clear(p.memo) }), fuzz.Records(t.TempDir())}
	for _, asked := range []int64{3, 2} { // the whole game, and then its record
		err := fuzz.TestGame(t.Context(), loop, spot{}, p.solve, options...)
		e, ok := errors.AsType[*fuzz.WrongValue[spot]](err)
		if !ok || e.Query != (spot{1}) || !slices.Equal(e.After, []spot{{0}}) || e.Asked != asked || e.Record == "" || asked == 3 && e.Roots != 1 {
			t.Fatalf("got %#v", err)
		}
	}
}

func TestGameFindsASolverThatNeedsAWarmMemo(t *testing.T) {
	warm := false
	solve := func(s spot) (game.Result, error) {
		defer func() { warm = true }()
		if s.n == 0 || s.n == 1 && !warm {
			return game.Win, nil
		}
		return game.Loss, nil
	}
	err := fuzz.TestGame(t.Context(), loop, spot{}, solve, fuzz.Reset(func() { warm = false }))
	if e, ok := errors.AsType[*fuzz.WrongValue[spot]](err); !ok || e.Query != (spot{1}) || e.After != nil {
		t.Errorf("got %v", err)
	}
}

func TestStrategyWithAPoisonedMemo(t *testing.T) {
	records := fuzz.Records(t.TempDir())
	for _, diagnoses := range []int{1, 0} { // every game, and then its record
		err := fuzz.TestStrategy(t.Context(), func(g game.Game[int]) func(int) (game.Result, error) { return newPathSearch(g).solve }, records)
		e, ok := errors.AsType[*fuzz.WrongStrategy](err)
		if !ok || e.States != 3 || len(e.Moves) != 3 || len(e.Diagnosis) != diagnoses || !strings.Contains(e.Graphviz, "color=red") {
			t.Fatalf("got %v", err)
		}
	}
}

func FuzzSearchOfAnyGame(f *testing.F) {
	fuzz.FuzzStrategy(f, func(g game.Game[int]) func(int) (game.Value, error) {
		search := minimax.NewGameSolver(g, minimax.Options{})
		return func(s int) (game.Value, error) { return search.Solve(context.Background(), s) }
	})
}

func countdown(heap int) (game.Game[int], int) {
	return game.Game[int]{Moves: func(n int) []int { return []int{n - 1}[:min(n, 1)] }}, heap
}

func countdownWithin(depth int) func(int) (game.Result, error) {
	return func(heap int) (game.Result, error) {
		if heap > depth {
			return game.Draw, nil
		}
		return []game.Result{game.Loss, game.Win}[heap%2], nil
	}
}

func TestFamilyShrinksAndRecords(t *testing.T) {
	family := fuzz.Family[int, int]{Generate: func(data []byte) int { return int(slices.Max(append(data, 0))) }, Game: countdown}
	records := fuzz.Records(t.TempDir())
	err := fuzz.TestFamily(t.Context(), family, 100, countdownWithin(99), records)
	if e, ok := errors.AsType[*fuzz.WrongValue[int]](err); !ok || e.Query != 100 || e.Record == "" {
		t.Errorf("got %v", err)
	}
	if err := fuzz.TestFamily(t.Context(), family, 100, countdownWithin(255), records); err != nil {
		t.Errorf("once it is mended: %v", err)
	}
}

func TestFamilyIsSteered(t *testing.T) {
	// One random input in 2^24 starts with twelve low bytes.
	lowBytes := func(data []byte) int {
		return slices.IndexFunc(append(data, 255), func(b byte) bool { return b >= 64 })
	}
	family := fuzz.Family[int, int]{Generate: lowBytes, Game: countdown, Size: func(int) int { return 1 }}
	err := fuzz.TestFamily(t.Context(), family, 20_000, countdownWithin(11))
	if e, ok := errors.AsType[*fuzz.WrongValue[int]](err); !ok || e.Query != 12 {
		t.Errorf("got %v", err)
	}
}
