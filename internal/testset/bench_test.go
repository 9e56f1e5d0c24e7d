package testset

import (
	"bytes"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

// BenchmarkCheckWholeDomain does all that the check command does for kpk, with an
// answer and an output to judge.
func BenchmarkCheckWholeDomain(b *testing.B) {
	var input bytes.Buffer
	if err := contest.WritePositions(&input, slices.Collect(oracle.New(game.Forward()).Positions(contest.Material()))); err != nil {
		b.Fatal(err)
	}
	output, err := mustLoad(b, "kpk", input.String()).Solution(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	for text := input.String(); b.Loop(); {
		key := mustLoad(b, "kpk", text)
		for range 2 {
			if ruling, err := key.Check(b.Context(), bytes.NewReader(output)); ruling.Verdict != Accepted {
				b.Fatal(ruling, err)
			}
		}
	}
}
