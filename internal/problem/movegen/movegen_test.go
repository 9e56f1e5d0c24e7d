package movegen

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem"
)

func open(t testing.TB, material string) *Problem {
	t.Helper()
	p, err := Open(problem.Spec{Name: material, Rules: game.Chess(), Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Each move is taken out of the legal ones if it is among them, and else added.
func TestWrongMovesAreNamed(t *testing.T) {
	p := open(t, "")
	for _, test := range []struct{ fen, want string }{
		{"7k/8/8/KPp4r/8/8/8/8 w - c6", "extra b5c6 (en passant while pinned)"},
		{"7k/8/8/KPp5/8/8/8/8 w - c6", "missing b5c6 (en passant)"},
		{"7k/8/8/KPp5/8/8/8/8 w - -", "extra b5c6 (en passant without the right)"},
		{"7k/P7/8/8/8/8/8/K7 w", "missing a7a8q (promotion)"},
		{"7k/P7/8/8/8/8/8/K7 w", "missing a7a8b (underpromotion)"},
		{"7k/P7/8/8/8/8/8/K7 w", "extra a7a8 (promotion with no piece named)"},
		{"7k/8/8/8/8/8/P7/K7 w", "missing a2a4 (double step)"},
		{"7k/8/8/8/8/n7/P7/K7 w", "extra a2a4 (move through a man)"},
		{"k7/8/8/8/8/8/8/4K2R w K", "missing e1g1 (castling)"},
		{"k7/8/8/8/8/8/8/4K2R w -", "extra e1g1 (castling without the right)"},
		{"k3r3/8/8/8/8/8/8/4K2R w K", "extra e1g1 (castling out of check)"},
		{"k4r2/8/8/8/8/8/8/4K2R w K", "extra e1g1 (castling through check)"},
		{"k5r1/8/8/8/8/8/8/4K2R w K", "extra e1g1 (castling into check)"},
		{"k3r3/8/8/8/8/8/4N3/4K3 w", "extra e2c3 (move of a pinned man)"},
		{"k2r4/8/8/8/8/8/8/4K3 w", "extra e1d1 (king into check)"},
	} {
		position, err := game.Chess().ParseFEN(test.fen)
		if err != nil {
			t.Fatal(err)
		}
		move, err := game.ParseMove(strings.Fields(test.want)[1])
		if err != nil {
			t.Fatal(err)
		}
		given := p.referee.Moves(position)
		if i := slices.Index(given, move); i >= 0 {
			given = slices.Delete(given, i, i+1)
		} else {
			given = append(given, move)
		}
		if _, got := p.Criticize(Plain(position), Answer{Moves: given}); got != test.want {
			t.Errorf("%s: got %q, want %q", test.fen, got, test.want)
		}
	}
}

func TestAnEnginesSampleHasTheRareRules(t *testing.T) {
	p, seen := open(t, "KRPvKRP"), map[string]bool{}
	p.UCI = true
	for batch := range p.ending().Batches {
		for _, q := range batch {
			position := q.End
			var tries []game.Move
			if position.Castling() != 0 {
				for _, way := range p.Rules.Castlings(position.Turn()) {
					tries = append(tries, game.Move{From: way.KingFrom, To: way.KingTo})
				}
			}
			if last, ok := position.EnPassant(); ok {
				passed := (last.From + last.To) / 2
				tries = append(tries, game.Move{From: last.To - 1, To: passed}, game.Move{From: last.To + 1, To: passed})
			}
			if tries != nil {
				for _, wrong := range p.Compare(position, tries) {
					seen[wrong.Kind] = true
				}
			}
		}
	}
	for _, kind := range []string{"castling out of check", "castling through check", "castling into check", "en passant while pinned"} {
		if !seen[kind] {
			t.Errorf("no position tempts a generator to %s", kind)
		}
	}
}

func TestReadOutput(t *testing.T) {
	p := open(t, "")
	for text, want := range map[string]string{
		"a1a2 b7b8q\n\n":                 "[moves a1a2 b7b8q no moves]",
		"\ufeffA1A2,\tb7b8Q \r\n-\r\n\n": "[moves a1a2 b7b8q no moves]",
		"a1a2\n":                         "line 1",
		"a1a2\nKa2\n":                    "line 2",
		"\n\na1a2\n":                     "line 3",
	} {
		out, err := p.ReadOutput(strings.NewReader(text), 2)
		got := fmt.Sprint(out.Results)
		if refusal, ok := errors.AsType[*contest.FormatError](err); ok {
			got = fmt.Sprint("line ", refusal.Line)
		}
		if got != want {
			t.Errorf("%q: got %s and %v, want %s", text, got, err, want)
		}
	}
}
