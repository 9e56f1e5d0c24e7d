package solve

import (
	"bytes"
	"context"
	"io"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

func wholeInput(t testing.TB, rules *game.Rules) []byte {
	var input bytes.Buffer
	if err := contest.WritePositions(&input, slices.Collect(oracle.New(rules).Positions(contest.Material()))); err != nil {
		t.Fatal(err)
	}
	return input.Bytes()
}

// BenchmarkWholeDomain does all that the solve command does, from a cold start.
func BenchmarkWholeDomain(b *testing.B) {
	input := wholeInput(b, game.Forward())
	for _, strategy := range []struct {
		name      string
		newSolver func(context.Context, *game.Rules) (*Solver, error)
	}{{"retro", Retro}, {"minimax", Minimax}, {"verified", Verified}} {
		b.Run(strategy.name, func(b *testing.B) {
			for b.Loop() {
				solver, err := strategy.newSolver(b.Context(), game.Forward())
				if err != nil {
					b.Fatal(err)
				}
				answers, err := solver.AnswerAll("all", bytes.NewReader(input))
				if err != nil {
					b.Fatal(err)
				}
				if err := contest.WriteAnswers(io.Discard, answers); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
