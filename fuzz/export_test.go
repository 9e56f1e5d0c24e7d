package fuzz

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
)

// Try returns what FuzzSolver makes of an input, since a test cannot watch a testing.F fail.
func Try[A Answer](ctx context.Context, rules *game.Rules, material string, solve func(game.Position) (A, error)) (func([]byte) error, error) {
	e, err := newEndingCheck(ctx, rules, material, solve, nil)
	return func(data []byte) error {
		result, err := harness.Decoder[ending.Query, ending.Answer](e.decode).Shrink(ctx, [][]byte{data}, shrinkTime)
		if err != nil || !result.Failed() {
			return err
		}
		return e.wrongAnswer(result)
	}, err
}
