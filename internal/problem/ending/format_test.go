package ending

import (
	"bytes"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/oracle"
)

func TestFastFEN(t *testing.T) {
	f, seen := chessEnding("KvKN"), 0
	for p := range oracle.New(f.rules).Positions(must(game.ParseMaterial("KvKN"))) {
		if seen++; seen%7 != 0 {
			continue
		}
		if got, want := string(f.AppendFEN(nil, p)), f.rules.FEN(p); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestParseValue(t *testing.T) {
	for line, want := range map[string]string{
		"win": "win", " LOSS\t0\r\n": "loss in 0 plies", "win in 1 ply": "win in 1 ply", "Win in 19 plies": "win in 19 plies",
		"draw": "draw", "draw 0": "draw",
		"": "", "unknown": "", "win -3": "", "win 3 4": "", "win in 3 moves": "", "win 99999999": "", "3": "", "draw x": "",
	} {
		got := ""
		if value, hasPlies, err := contest.ParseValue(line); err == nil {
			got = new(Problem).Given(Answer{value, hasPlies})
		}
		if got != want {
			t.Errorf("%q is read as %q, want %q", line, got, want)
		}
	}
}

func TestReadValues(t *testing.T) {
	for output, want := range map[string]string{
		"win 19\r\n\n  \nDRAW": "",
		"":                     "line 1: an answer is missing: the output ends after 0 of 2",
		"win\n\nwon\n":         `line 3: expected win, draw or loss, with or without plies, found "won"`,
		"win\nwin\nwin\n":      "line 3: an extra answer follows the last case, 2",
	} {
		got := ""
		if _, err := new(Problem).ReadOutput(strings.NewReader(output), 2); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives the error %q, want %q", output, got, want)
		}
	}
}

// BenchmarkEnding is Crosscheck's own share of a pass over an ending.
func BenchmarkEnding(b *testing.B) {
	e, positions := chessEnding("KRvKN"), 0
	draws := bytes.Repeat([]byte("draw\n"), maxBatch)
	for b.Loop() {
		for queries, err := range must(e.Domain(b.Context())).Batches {
			e.Input(must(queries, err))
			for i, answer := range must(e.ReadOutput(bytes.NewReader(draws[:5*len(queries)]), len(queries))).Results {
				e.Judge(queries[i], answer)
			}
			positions += len(queries)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(positions), "ns/position")
}

func chessEnding(name string) *Problem {
	return must(Open(problem.Spec{Name: name, Rules: game.Chess()}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
