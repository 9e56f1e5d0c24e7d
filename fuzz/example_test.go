package fuzz_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/crosscheck/crosscheck/fuzz"
	"github.com/crosscheck/crosscheck/game"
)

// This solver knows results but no distances. It believes that a rook always wins.
func ExampleTestSolver() {
	rookWins := func(p game.Position) (game.Result, error) {
		if p.Turn() == game.White {
			return game.Win, nil
		}
		return game.Loss, nil
	}
	fmt.Println(fuzz.TestSolver(context.Background(), game.Chess(), "KRvK", rookWins))
	// Output:
	// 22244 of 399112 answers are wrong; the plainest is 8/8/8/8/8/8/1R6/k1K5 b - - (chess): got loss, want draw
	// roots: 22244, such as 8/8/8/8/8/8/1R6/k1K5 b - -: you call this a win for White, but it is stalemate, which is a draw
	// diagnosis: one mistake explains all 22,244 wrong answers: they match a solver that answers a win for White
}

func ExampleFuzzSolver() {
	knightDraws := func(game.Position) (game.Result, error) { return game.Draw, nil }

	// In a test file, this is func FuzzKnight, which go test -fuzz Knight runs.
	_ = func(f *testing.F) { fuzz.FuzzSolver(f, game.Chess(), "KNvK", knightDraws) }
}

func ExampleWrongAnswer() {
	whiteWins := func(game.Position) (game.Result, error) { return game.Win, nil }
	err := fuzz.TestSolver(context.Background(), game.Chess(), "KvK", whiteWins)
	if wrong, ok := errors.AsType[*fuzz.WrongAnswer](err); ok {
		fmt.Println(wrong.Wrong, "wrong, such as", wrong.Position, "which is a", wrong.Want)
	}
	// Output:
	// 7224 wrong, such as 8/8/8/8/8/8/8/K1k5 w - - which is a draw
}
