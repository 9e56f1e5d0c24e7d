package diagnose

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

func TestWrongAnswerCounts(t *testing.T) {
	solvers, err := KPK(t.Context(), game.Forward())
	if err != nil {
		t.Fatal(err)
	}
	got := make(map[string]int)
	for _, s := range solvers {
		got[s.Name] = len(s.Wrong)
	}
	// These were counted by other programs, before this one was written.
	for name, want := range map[string]int{
		"diagonal-captures": 27_628 + 736,
		"short-control":     698,
		"no-double-step":    5_838,
		"step-back":         18,
		"queen-only":        6,
		"horizon":           84,
	} {
		if got[name] != want {
			t.Errorf("%s is wrong in %d positions, want %d", name, got[name], want)
		}
	}
	for _, m := range singles(game.Forward()) {
		if got[m[0].Name] == 0 {
			t.Errorf("%s changes no answer, so it is no mistake", m[0].Name)
		}
	}
}

// The race to a winning promotion shares no code with retro's search for mate.
func TestRaceFindsTheWins(t *testing.T) {
	if testing.Short() {
		t.Skip("it compares every position")
	}
	w := newWorkshop(game.Chess())
	toMate, race := mustBuild(t, w, nil), mustBuild(t, w, toPromotion)
	for p := range oracle.New(game.Chess()).Positions(contest.Material()) {
		if got, want := race(p), toMate(p); got.Result != want.Result || got.Plies > want.Plies {
			t.Fatalf("%s: a %v to promotion, but a %v to mate", contest.FormatPosition(p), got, want)
		}
	}
}

func TestForwardMistakesNeedTheForwardPawn(t *testing.T) {
	for _, m := range singles(game.Chess()) {
		if m[0].Name == "short-control" || m[0].Name == "step-back" {
			t.Errorf("%s is offered under the rules of chess", m[0].Name)
		}
	}
}

func TestDiagnoseKPK(t *testing.T) {
	if testing.Short() {
		t.Skip("it computes the whole catalogue")
	}
	w := newWorkshop(game.Forward())
	positions := slices.Collect(oracle.New(game.Forward()).Positions(contest.Material()))
	tests := []struct {
		name  string
		solve valuer
		want  []string
	}{
		{"right", mustBuild(t, w, nil), nil},
		{"horizon", withHorizon(mustBuild(t, w, nil), 59), []string{
			"all 84 wrong answers match a solver that has a horizon of 59 plies, and misses any mate beyond it",
			"all 84 wrong answers match a solver that has a horizon of 45 plies, and misses any promotion beyond it",
		}},
		// A match must fail on a right answer as well as on a wrong one.
		{"all but one of a mistake's answers", rightAt(t, "a4 b7 a6 w", w, mustBuild(t, w, named("queen-only"))), nil},
	}
	for _, test := range tests {
		answers := make([]contest.Answer, len(positions))
		for i, p := range positions {
			answers[i] = contest.Verdict(p, test.solve(p))
		}
		got, err := DiagnoseKPK(t.Context(), game.Forward(), positions, answers)
		if diff := cmp.Diff(test.want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v, and (-want +got):\n%s", test.name, err, diff)
		}
	}
}

func mustBuild(t *testing.T, w *workshop, m model) valuer {
	t.Helper()
	solve, err := w.build(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	return solve
}

func named(name string) model {
	return slices.DeleteFunc(slices.Clone(flaws), func(f flaw) bool { return f.Name != name })
}

// rightAt mends one answer of a wrong solver.
func rightAt(t *testing.T, position string, w *workshop, wrong valuer) valuer {
	t.Helper()
	mended, err := contest.ParsePosition(position)
	if err != nil {
		t.Fatal(err)
	}
	right := mustBuild(t, w, nil)
	return func(p game.Position) game.Value {
		if p == mended {
			return right(p)
		}
		return wrong(p)
	}
}
