package kpk

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/solver"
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
	for _, name := range []string{solver.Retro, solver.Minimax} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				answers, err := forwardAnswerer(b, name).AnswerAll(b.Context(), "all", bytes.NewReader(input))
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
