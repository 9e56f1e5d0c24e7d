package fuzz_test

import (
	"context"
	"fmt"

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
}
