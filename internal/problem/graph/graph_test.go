package graph

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
)

func TestOurSolversAgree(t *testing.T) {
	games := slices.Concat(slices.Collect(everyGame(3)), nests(rand.New(rand.NewPCG(1, 1))))
	for seed := range uint64(2000) {
		games = append(games, Decode(positions.Noise(seed, 32)))
	}
	queries, err := queriesOf(t.Context(), games)
	if err != nil {
		t.Fatal(err)
	}
	if checks, err := confirm(t.Context(), queries); err != nil || !slices.Contains(checks, "minimax") {
		t.Errorf("got %q, %v", checks, err)
	}
	for _, g := range games {
		if again, err := parseGame(g.String()); err != nil || again.String() != g.String() {
			t.Fatalf("%v reads back as %v, %v", g, again, err)
		}
	}
}

func TestBadGamesInRecords(t *testing.T) {
	for _, text := range []string{"", "0 states:", "2 states: 1>3", "2 states: 1>2x", "2 states: 3=win", "2 states: 1=won", "9999999 states:"} {
		if g, err := parseGame(text); err == nil {
			t.Errorf("%q is read as %v", text, g)
		}
	}
}

func TestEachMistakeIsNamed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	games := []Game{chain(7), chain(8)}
	for range 3000 {
		games = append(games, randomGame(random, 6))
	}
	queries, err := queriesOf(t.Context(), games)
	if err != nil {
		t.Fatal(err)
	}
	diagnose := func(answers []Answer) []string {
		d, err := (&observer{queries: queries, answers: answers}).Diagnose(t.Context(), harness.Observation[*Query, Answer]{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return d.Findings
	}
	for _, m := range append([]mistake{fixedDepth(6)}, mistakes...) {
		answers := harness.Map(queries, func(q *Query) Answer { return Answer{Values: m.models[0](q)} })
		if got := diagnose(answers); !slices.Equal(got, []string{"it " + m.habit}) {
			t.Errorf("%s: got %q", m.name, got)
		}
		answers[len(answers)-1] = Answer{}
		if got := diagnose(answers); got != nil {
			t.Errorf("%s, with one answer spoilt: got %q", m.name, got)
		}
	}
}
