package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

func storedVerdicts(t *testing.T) map[string][]verdict {
	text, err := os.ReadFile("../../testdata/published/fairy-stockfish.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	byVariant := map[string][]verdict{}
	for line := range strings.Lines(string(text)) {
		var v verdict
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		byVariant[v.Variant] = append(byVariant[v.Variant], v)
	}
	return byVariant
}

// The referee and the solvers are written from one specification, so their agreement
// cannot show that it is misread.
func TestStoredVerdicts(t *testing.T) {
	variants, err := sampledVariants()
	if err != nil {
		t.Fatal(err)
	}
	stored := storedVerdicts(t)
	for _, v := range variants {
		t.Run(v.rules.Name(), func(t *testing.T) {
			verdicts := stored[v.rules.Name()]
			if len(verdicts) == 0 {
				t.Fatal("there are no verdicts: testdata/README.md says how to store them")
			}
			checkVerdicts(t, v.rules, verdicts)
		})
	}
}

func checkVerdicts(t *testing.T, rules *game.Rules, verdicts []verdict) {
	referee := oracle.New(rules)
	tables := retro.New(rules, retro.Options{})
	search := minimax.New(rules, minimax.Options{})
	for _, want := range verdicts {
		p, err := rules.ParseFEN(want.FEN)
		if err != nil {
			t.Fatal(err)
		}
		checkMoves := func(who string, moves []game.Move, err error) {
			got := strings.Join(slices.Sorted(slices.Values(uci(moves))), " ")
			if got != want.Moves || err != nil {
				t.Errorf("%s: %s has the moves %q, %v; want %q", want.FEN, who, got, err, want.Moves)
			}
		}
		checkMoves("the referee", referee.Moves(p), nil)
		moves, err := tables.Moves(p)
		checkMoves("retro", moves, err)
		moves, err = search.Moves(p)
		checkMoves("minimax", moves, err)

		if got := result(referee, testCase{end: p}); got != want.Result {
			t.Errorf("%s: the referee has the result %s; want %s", want.FEN, got, want.Result)
		}
		if want.Result == unfinished {
			continue // as the solvers' moves have shown
		}
		checkEnd := func(who string, got game.Value, err error) {
			if score(got.Result, p.Turn()) != want.Result || got.Plies != 0 || err != nil {
				t.Errorf("%s: %s has the value %v, %v; want %s at once", want.FEN, who, got, err, want.Result)
			}
		}
		value, err := search.Solve(t.Context(), p)
		checkEnd("minimax", value, err)
		// Larger tables take too long, but baring can need a fourth man.
		if p.Len() <= 3 || p.Len() == 4 && referee.Outcome(p).Termination == oracle.Baring {
			value, err = tables.Probe(t.Context(), p)
			checkEnd("retro", value, err)
		}
	}
}
