package traps

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// Catalogue returns the named wrong solvers of White's king and pawn against the
// king, which m must be, that change some result under the rules. The horizons are
// one ply too short: a test that rejects those rejects every shorter one.
//
// The wrong positions leave out those that a solver thinks illegal, in which a program
// with the same mistake may say anything.
func Catalogue(ctx context.Context, rules *game.Rules, tables changed.Tables, m game.Material) ([]harness.WrongSolver[game.Position], error) {
	all := changed.NewEndings(ctx, rules, tables, m)
	t := changed.RightAnswers(all.Main, false)
	var solvers []harness.WrongSolver[game.Position]
	add := func(name, habit string, solved []changed.Score, c changed.Change) {
		s := harness.WrongSolver[game.Position]{Name: name, Habit: habit}
		reported := changed.WithMisreports(all.Main, solved, []changed.Change{c})
		for n := range t.Size() {
			if p := t.Position(n); t.Counts(n) && reported[n] != changed.Illegal && t.Fit(n, reported[n]) == changed.Misfits {
				s.Wrong = append(s.Wrong, p.Public())
			}
		}
		if s.Wrong != nil {
			solvers = append(solvers, s)
		}
	}
	for _, k := range changed.PawnMistakes(rules) {
		c := changed.Change{Effect: k.Effect, Class: k.Class}
		add(k.Name, k.Habit, t.SolveAs(all.Right.With(c), k.Exits), c)
	}
	addHorizon := func(name, end string, counted []changed.Score) {
		short := changed.Change{Effect: changed.Horizon(changed.LongestOf(counted)-1, end)}
		add(name, short.Habit(), counted, short)
	}
	addHorizon("horizon", "mate", t.RightScores)
	addHorizon("promotion-horizon", "promotion", t.SolveAs(all.Right.With(changed.Change{Effect: changed.CountingToExit}), changed.RightExits))
	if all.Stopped() {
		return nil, all.Err
	}
	return solvers, nil
}
