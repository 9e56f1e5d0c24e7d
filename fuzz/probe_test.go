package fuzz_test

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/probe"
	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
	"github.com/crosscheck/crosscheck/minimax"
)

// FuzzProbeInput checks that any input and moves that probe accepts can be
// answered, and that the FEN in the report names the same position.
func FuzzProbeInput(f *testing.F) {
	f.Add("2\r\na2 d7 e7 w\r\n# note\r\n8/8/7k/8/1pP5/7K/8/8 b - c3 bm bxc3;\r\n", "")
	f.Add("7k/8/5K2/8/8/8/8/6R1_w", "1. Kf7 Kh7 2. f7f6, h7h8")
	f.Add("[FEN \"r3k2r/1p6/8/P7/8/8/8/R3K2R b KQkq - 0 1\"]\n1... b5 {a\nb} 2. axb6 (2. O-O) Rxa1+ *\n", "Ke2")
	f.Add("position startpos moves e2e4\nlichess.org/editor/8/8/8/8/8/1K6/1Q6/k7_b\n", "")
	solver := probe.Solver{SearchOnly: true, DTZ: true, Budget: minimax.Options{MaxPlies: 3, MaxNodes: 100}}
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, input, moves string) {
		list, _ := notation.ParseMoves(moves)
		// A refusal is as good as an answer.
		_ = probe.NewParser(nil, list...).Read("input", strings.NewReader(input), func(q probe.Query) error {
			report, err := solver.Answer(t.Context(), q)
			if err != nil {
				t.Fatal(err)
			}
			fen := report.Rules.FEN(report.Position)
			if p, err := report.Rules.ParseFEN(fen); err != nil || p != report.Position {
				t.Fatalf("%s does not read back: %v", fen, err)
			}
			return nil
		})
	})
}
