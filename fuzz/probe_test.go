package fuzz_test

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/internal/probe"
	"github.com/crosscheck/crosscheck/minimax"
)

// FuzzProbeInput checks that any input and moves that probe accepts can be
// answered, and that the FEN in the report names the same position.
func FuzzProbeInput(f *testing.F) {
	f.Add("2\r\na2 d7 e7 w\r\n# note\r\n8/8/7k/8/1pP5/7K/8/8 b - c3 bm bxc3;\r\n", "")
	f.Add("7k/8/5K2/8/8/8/8/6R1_w", "1. Kf7 Kh7 2. f7f6, h7h8")
	solver := probe.Search(minimax.Options{MaxPlies: 3, MaxNodes: 100})
	f.Fuzz(func(t *testing.T, input, moves string) {
		queries, _ := probe.NewParser(nil, moves).Read("input", strings.NewReader(input))
		for _, q := range queries {
			report, err := solver.Answer(t.Context(), q)
			if err != nil {
				t.Fatal(err)
			}
			fen := report.Rules.FEN(report.Position)
			if p, err := report.Rules.ParseFEN(fen); err != nil || p != report.Position {
				t.Fatalf("%s does not read back: %v", fen, err)
			}
		}
	})
}
