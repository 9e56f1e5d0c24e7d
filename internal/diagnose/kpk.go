package diagnose

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

// A Solver answers the problem kpk with one mistake.
type Solver struct {
	Mistake
	Wrong []game.Position // where its answer is wrong, in the oracle's order
	solve valuer
}

// Answer returns the solver's answer, or none if it thinks p illegal. A program
// with the same mistake may say anything there, so p is no test of it.
func (s Solver) Answer(p game.Position) contest.Answer { return contest.Verdict(p, s.solve(p)) }

// KPK returns a solver for each mistake that changes some answer under the
// rules. The horizons are one ply too short: a test that rejects those rejects
// every shorter one.
func KPK(ctx context.Context, rules *game.Rules) ([]Solver, error) {
	w := newWorkshop(rules)
	right, err := w.build(ctx, nil)
	if err != nil {
		return nil, err
	}
	positions := slices.Collect(oracle.New(rules).Positions(contest.Material()))
	models := append(singles(rules), nil, toPromotion)
	solvers, err := each(ctx, w, models, func(m model, solve valuer) Solver {
		s := Solver{solve: solve}
		if m.isRight() {
			s = m.oneShort(solve, positions)
		} else {
			s.Mistake = m[0].Mistake
		}
		for _, p := range positions {
			if answer := s.Answer(p); answer != contest.NoAnswer && answer != contest.Verdict(p, right(p)) {
				s.Wrong = append(s.Wrong, p)
			}
		}
		return s
	})
	return slices.DeleteFunc(solvers, func(s Solver) bool { return s.Wrong == nil }), err
}

// toPromotion is right, but counts its plies as most contestants do.
var toPromotion = model{{goal: winningPromotion}}

// isRight reports whether only a horizon could make the model wrong.
func (m model) isRight() bool { return len(m) == 0 || m[0].goal == winningPromotion }

// oneShort returns the model's solver with a horizon just short of its longest win.
func (m model) oneShort(solve valuer, positions []game.Position) Solver {
	longest := 0
	for _, p := range positions {
		longest = max(longest, solve(p).Plies)
	}
	return Solver{Mistake: m.horizon(longest - 1), solve: withHorizon(solve, longest-1)}
}

func (m model) horizon(plies int) Mistake {
	name, end := "horizon", "mate"
	if slices.ContainsFunc(m, func(f flaw) bool { return f.goal != mate }) {
		name, end = "promotion-horizon", "promotion"
	}
	return Mistake{name, fmt.Sprintf("has a horizon of %d plies, and misses any %s beyond it", plies, end)}
}

// each builds the models' solvers on all cores, and returns what use makes of them.
func each[T any](ctx context.Context, w *workshop, models []model, use func(model, valuer) T) ([]T, error) {
	results := make([]T, len(models))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, m := range models {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			solve, err := w.build(ctx, m)
			if err == nil {
				results[i] = use(m, solve)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}

// DiagnoseKPK returns a sentence for each wrong solver that gives a program's
// answers to the positions, which should be all that there are. It blames two
// mistakes only where no one is enough.
func DiagnoseKPK(ctx context.Context, rules *game.Rules, positions []game.Position, answers []contest.Answer) ([]string, error) {
	w := newWorkshop(rules)
	right, err := w.build(ctx, nil)
	if err != nil {
		return nil, err
	}
	var e evidence
	for i, p := range positions {
		if given := (claim{p, answers[i]}); given.answer == contest.Verdict(p, right(p)) {
			e.right = append(e.right, given)
		} else {
			e.wrong = append(e.wrong, given)
		}
	}
	if len(e.wrong) == 0 {
		return nil, nil
	}
	for _, round := range []struct {
		models []model
		fit    func(model, valuer) string
	}{
		{singles(rules), e.fit},
		{[]model{nil, toPromotion}, e.fitHorizon},
		{pairs(rules), e.fit},
		{singles(rules), e.fitHorizon},
	} {
		sentences, err := each(ctx, w, round.models, round.fit)
		if sentences = slices.DeleteFunc(sentences, func(s string) bool { return s == "" }); err != nil || len(sentences) > 0 {
			return sentences, err
		}
	}
	return nil, nil
}

// evidence is what a program answered.
type evidence struct{ wrong, right []claim }

type claim struct {
	position game.Position
	answer   contest.Answer
}

// fit returns the diagnosis that the program is the model, or "" if it is not.
func (e evidence) fit(m model, solve valuer) string { return e.match(m.habits(), solve) }

// fitHorizon is fit with the horizon that the program's shortest missed win implies.
func (e evidence) fitHorizon(m model, solve valuer) string {
	missed, found := math.MaxInt, false
	for _, claims := range [][]claim{e.wrong, e.right} {
		for _, c := range claims {
			switch value := solve(c.position); {
			case contest.Verdict(c.position, value) != contest.Win:
			case c.answer == contest.Win:
				found = true
			default:
				missed = min(missed, value.Plies)
			}
		}
	}
	// A program that finds no win at all has some other fault.
	if !found || missed == math.MaxInt {
		return ""
	}
	habits := []string{m.horizon(missed - 1).Habit}
	if !m.isRight() {
		habits = append(m.habits(), habits...)
	}
	return e.match(habits, withHorizon(solve, missed-1))
}

func (e evidence) match(habits []string, solve valuer) string {
	matched, ok := agreement(e.wrong, solve)
	if !ok || matched == 0 {
		return ""
	}
	if _, ok := agreement(e.right, solve); !ok {
		return ""
	}
	return diagnosis(strings.Join(habits, ", and also "), matched, len(e.wrong))
}

// agreement counts the claims that solve shares, unless it contradicts one.
func agreement(claims []claim, solve valuer) (shared int, ok bool) {
	for _, c := range claims {
		switch contest.Verdict(c.position, solve(c.position)) {
		case c.answer:
			shared++
		case contest.NoAnswer:
		default:
			return 0, false
		}
	}
	return shared, true
}
