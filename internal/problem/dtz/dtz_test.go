package dtz

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
)

// open returns KRvK with a limit of 20 plies, which curses some wins from the start.
func open(t *testing.T) *Problem {
	t.Helper()
	rules, err := game.ParseRules("ten.ini", []byte("[ten:chess]\nnMoveRule = 10\n"), "ten")
	if err != nil {
		t.Fatal(err)
	}
	p, err := Open(problem.Spec{Name: "KRvK", Rules: rules})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestJudge(t *testing.T) {
	p := open(t)
	for _, test := range []struct {
		clock, dtz      int
		answer          string
		exact, rounding bool
	}{
		{13, 7, "win", true, true},
		{13, 7, "Win, DTZ 7\r\n", true, true},
		{13, 7, "win 6", false, true},
		{13, 7, "win 5", false, false},
		{13, 7, "cursed-win 7", false, false},
		{13, 7, "cursed-win 8", false, false},
		{5, 7, "win 8", false, false},
		{13, 7, "cursed-win", false, false},
		{5, 1, "win 0", false, false},
		{20, 1, "win", false, false},
		{13, 7, "maybe-win 7", true, true},
		{14, 7, "Maybe_Win", true, true},
		{14, 7, "maybe-win 6", false, true},
		{12, 7, "maybe-win", false, false},
		{15, 7, "maybe-win", false, false},
		{13, 7, "maybe-loss", false, false},
		{0, 20, "maybe-win", false, false},
		{14, -6, "maybe-loss -6", true, true},
		{0, 0, "loss -1", true, true},
		{20, 0, "loss 0", true, true},
		{0, 0, "loss -2", false, false},
		{14, 7, "cursed_win 7", true, true},
		{14, 7, "win 7", false, false},
		{14, 7, "win 6", false, true},
		{14, 7, "win", false, true},
		{15, 7, "win", false, false},
		{14, 7, "draw", false, false},
		{0, 25, "cursed win 121", true, true},
		{0, 25, "cursed-win 5", false, false},
		{0, 21, "win 20", false, false},
		{0, 20, "cursed-win", false, false},
	} {
		q := Query{Clock: test.clock, DTZ: game.Value{Result: game.Win, Plies: test.dtz}}
		if test.dtz <= 0 {
			q.DTZ = game.Value{Result: game.Loss, Plies: -test.dtz}
		}
		a, err := parseAnswer(test.answer)
		if err != nil || p.accepts(q, a, false) != test.exact || p.accepts(q, a, true) != test.rounding {
			t.Errorf("%+v: accepted %v, and rounded %v (error: %v)", test, p.accepts(q, a, false), p.accepts(q, a, true), err)
		}
	}
}

func TestParseAnswer(t *testing.T) {
	if a, err := parseAnswer("blessed-loss -102"); err != nil || a != (Answer{Category: game.CategoryBlessedLoss, DTZ: 102, HasDTZ: true}) {
		t.Errorf("got %+v, %v", a, err)
	}
	for _, line := range []string{"win -3", "2", "win 3 4", "win3", "cursed", "loss 9999999999999999999999"} {
		if a, err := parseAnswer(line); err == nil {
			t.Errorf("%q is read as %+v", line, a)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	p := open(t)
	domain, err := p.Domain(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range domain.Batches {
		if err != nil {
			t.Fatal(err)
		}
	}
	// A prober that knows the DTZ, and thinks that the clock may reach the limit.
	withLimit := func(q Query, limit int) Answer {
		a := Answer{Category: game.CategoryDraw}
		late := q.Clock+q.DTZ.Plies > limit
		switch {
		case q.DTZ.Result == game.Win && late:
			a.Category = game.CategoryCursedWin
		case q.DTZ.Result == game.Win:
			a.Category = game.CategoryWin
		case q.DTZ.Result == game.Loss && late:
			a.Category = game.CategoryBlessedLoss
		case q.DTZ.Result == game.Loss:
			a.Category = game.CategoryLoss
		}
		return a
	}
	for _, test := range []struct {
		finding string
		prober  func(Query) Answer
	}{
		{"", func(q Query) Answer { return withLimit(q, 20) }},
		{"the clock is ignored", func(q Query) Answer { return withLimit(q, 20+q.Clock) }},
		{"clock to 20 is in time", func(q Query) Answer { return withLimit(q, 19) }},
		{"clock to 21 is too late", func(q Query) Answer { return withLimit(q, 21) }},
		{"cursed wins are called wins", func(q Query) Answer { return withLimit(q, 1000) }},
		{"called draws", func(q Query) Answer {
			if a := withLimit(q, 20); a == withLimit(q, 1000) {
				return a
			}
			return Answer{Category: game.CategoryDraw}
		}},
		{"add --rounded", func(q Query) Answer {
			if q.DTZ.Plies > 0 && q.DTZ.Plies%2 == 0 {
				q.DTZ.Plies--
			}
			if a := withLimit(q, 20); q.DTZ.Plies < 20 {
				return Answer{Category: a.Category, DTZ: q.DTZ.Plies, HasDTZ: a.Category != game.CategoryDraw}
			}
			return Answer{}
		}},
	} {
		run := harness.Observation[Query, Answer]{Phase: harness.FirstPass}
		for _, q := range domain.Sample() {
			a := test.prober(q)
			if a == (Answer{}) {
				continue
			}
			if p.Judge(q, a) != harness.Right {
				run.Wrong = append(run.Wrong, len(run.Queries))
			}
			run.Queries, run.Answers = append(run.Queries, q), append(run.Answers, a)
		}
		observer := p.NewObserver()
		observer.Observe(run)
		d, err := observer.Diagnose(t.Context(), run, nil)
		if test.finding == "" && len(run.Wrong) > 0 {
			t.Errorf("a right prober has %d wrong answers", len(run.Wrong))
		} else if test.finding != "" && (err != nil || len(d.Findings) != 1 || !strings.Contains(d.Findings[0], test.finding)) {
			t.Errorf("want only %q, got %q (error: %v)", test.finding, d.Findings, err)
		}
	}
}
