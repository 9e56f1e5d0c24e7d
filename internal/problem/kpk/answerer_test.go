package kpk

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/solver"
)

func TestWholeDomainTwice(t *testing.T) {
	if testing.Short() {
		t.Skip("answers every position")
	}
	_, cases, _ := bytes.Cut(wholeInput(t, game.Forward()), []byte("\n"))
	answerer := forwardAnswerer(t, solver.Retro)
	answers, err := answerer.AnswerAll(t.Context(), "all", bytes.NewReader(bytes.Repeat(cases, 2)))
	if err != nil || len(answers) != 2*332_912 || !slices.Equal(answers[:332_912], answers[332_912:]) {
		t.Fatalf("got %d answers, %v; want the same 332,912 twice", len(answers), err)
	}
	wins := slices.DeleteFunc(answers[:332_912], func(a contest.Answer) bool { return a != contest.Win })
	if want := 138_608 + 111_808; len(wins) != want {
		t.Errorf("got %d wins, want %d", len(wins), want)
	}
}

func TestFirstBadLineIsReportedWhereverItIs(t *testing.T) {
	answerer := forwardAnswerer(t, solver.Retro)
	const good, illegal, junk = "a2 d7 e7 w\n", "a1 c2 b1 b\n", "junk\n"
	for _, before := range []int{0, 1, 10_000} {
		for _, after := range []int{0, 10_000} {
			for _, bad := range [][2]string{{illegal, junk}, {junk, illegal}} {
				input := strings.Repeat(good, before) + bad[0] + strings.Repeat(good, after) + bad[1]
				answers, err := answerer.AnswerAll(t.Context(), "in", strings.NewReader(input))
				if refusal, ok := errors.AsType[*contest.FormatError](err); !ok || refusal.Line != before+1 || answers != nil {
					t.Errorf("%q after %d good lines: got %d answers, %v", bad[0], before, len(answers), err)
				}
			}
		}
	}
}

func forwardAnswerer(tb testing.TB, name string) *Answerer {
	k, err := Open(problem.Spec{Rules: game.Forward()})
	if err != nil {
		tb.Fatal(err)
	}
	answerer, err := k.NewAnswerer(tb.Context(), name)
	if err != nil {
		tb.Fatal(err)
	}
	return answerer
}
