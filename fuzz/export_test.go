package fuzz

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
)

// Try returns what FuzzSolver runs on each input, since a test cannot watch a
// testing.F fail.
func Try[A Answer](rules *game.Rules, material string, solve func(game.Position) (A, error)) (func(context.Context, []byte) error, error) {
	e, err := newEndingTest(rules, material, solve)
	return e.try, err
}
