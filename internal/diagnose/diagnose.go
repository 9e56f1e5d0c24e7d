// Package diagnose finds out what a wrong program does wrong.
//
// A program's answers to every position of an ending are a table. A wrong answer
// that follows from that table one ply later is only inherited; any other is a
// root. The package learns the shortest rule that covers the roots, from general
// features of moves and positions, and then solves the game again with that rule.
// It reports only what the new solution bears out.
//
// This package is the learner. Package changed plays a game with mistakes in it, and
// package traps uses such games to choose tests.
package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// A Report is what [Answers.Diagnose] has found.
type Report struct {
	Findings  []string // each tested on every position
	Explained int      // the wrong answers that the findings reproduce

	Roots  *int     // nil if they were not sought
	Root   *Root    // the simplest, if there is one
	Common []string // plain facts about the roots and about mirror images
}

// Diagnose explains the answers. Up to [changed.MaxMen] it finds nothing unless they cover
// the ending. Ask may be nil.
func (a *Answers) Diagnose(ctx context.Context, rules *game.Rules, tables changed.Tables, ask Ask) (Report, error) {
	var r Report
	if a.wrong == 0 || a.incomplete {
		return r, nil
	}
	for _, m := range a.direct {
		r.Findings, r.Explained = append(r.Findings, finding([]string{m.habit}, a.wrong, a.wrong, true)), a.wrong
	}
	if a.material.Len() > changed.MaxMen {
		return r, nil
	}
	t := a.evidence(changed.NewEndings(ctx, rules, tables, a.material))
	if t.All.Stopped() || a.seen != t.answers() {
		return Report{}, t.All.Err
	}
	if r.Findings != nil {
		err := t.reportRoots(&r, t.findRoots(nil))
		return r, err
	}
	r, inherited, err := t.diagnose(ctx, ask)
	if err != nil || inherited == nil || len(inherited.Men) > 3 {
		return r, err
	}

	answers, err := t.answersIn(ctx, inherited, ask)
	if err != nil || answers == nil || answers.incomplete {
		return r, err
	}
	all := changed.NewEndings(ctx, rules, tables, inherited.Material)
	all.Effort = min(t.All.Effort, effortLimit(3)/2) // half is left, however hard the first search was
	later, _, err := answers.evidence(all).diagnose(ctx, ask)
	r.Root = cmp.Or(r.Root, later.Root)
	for _, sentence := range later.Findings {
		r.Findings = append(r.Findings, fmt.Sprintf("in %v, %s", inherited.Material, sentence))
	}
	return r, err
}

// diagnose also returns the first later ending that wrong answers are inherited
// from, if there is one.
func (t *evidence) diagnose(ctx context.Context, ask Ask) (r Report, inherited *changed.Ending, err error) {
	if !t.HasMate() {
		t.OverlooksMate = func(n changed.Node) bool { return t.Given[n] == changed.Drawn }
	}
	leaving, reached := t.exitsOf()
	if err := t.askAboutExits(ctx, ask, leaving, reached); err != nil {
		return Report{}, nil, err
	}
	roots := t.findRoots(leaving)
	best := t.explain(leaving)
	if pattern := t.pattern(roots); pattern != "" && (best == nil || !best.exact()) {
		r.Findings = []string{pattern}
	} else if best != nil {
		r.Findings, r.Explained = []string{t.describe(best)}, best.explained
		if best.exits == changed.GivenExits {
			inherited = t.wrongEndings()[0]
		}
	}
	err = t.reportRoots(&r, roots)
	return r, inherited, err
}

func (t *evidence) reportRoots(r *Report, found roots) (err error) {
	if t.All.Stopped() {
		return t.All.Err
	}
	r.Roots, r.Common = &found.count, append(found.common(), t.mirrorImages()...)
	if found.count > 0 {
		r.Root, err = t.root(found.simplest)
	}
	return err
}

// describe words a hypothesis as a finding.
func (t *evidence) describe(tried *hypothesis) string {
	var habits []string
	for _, c := range tried.model.Mistakes() {
		habits = append(habits, c.Habit())
	}
	if tried.exits == changed.GivenExits {
		var names []string
		for _, e := range t.wrongEndings() {
			names = append(names, e.Material.String())
		}
		habits = append(habits, "takes over the program's wrong answers in "+strings.Join(names, " and "))
	}
	sentence := finding(habits, tried.explained, t.wrong, tried.contrary == 0)
	if tried.model.Mirrors {
		sentence += ", if it " + changed.Mirroring.Words
	}
	missed := t.wrong - tried.explained - tried.undefined
	if tried.undefined > 0 {
		which := "the rest"
		if missed > 0 {
			which = harness.Number(tried.undefined) + " others"
		}
		sentence += "; " + which + " are in positions that it would think illegal"
	}
	if missed > 0 {
		sentence += fmt.Sprintf("; no rule was found for the other %s", harness.Number(missed))
	}
	if tried.contrary > 0 {
		sentence += fmt.Sprintf("; that solver is also wrong in %s where the program is right", harness.Count(tried.contrary, "position"))
	}
	if !tried.exact() && tried.atExits > 0 {
		sentence += "; what is left arises where a capture or a promotion is legal, so it may lie in the ending that follows"
	}
	return sentence
}

// finding says that a solver with the habits gives so many of the wrong answers.
func finding(habits []string, explained, wrong int, agreesElsewhere bool) string {
	subject := "one mistake"
	if len(habits) > 1 {
		subject = "a set of " + harness.Count(len(habits), "mistake")
	}
	solver := "a solver that " + strings.Join(habits, ", and also ")
	switch {
	case wrong == 1 && agreesElsewhere:
		return fmt.Sprintf("%s explains the only wrong answer: it matches %s", subject, solver)
	case explained == wrong && agreesElsewhere:
		return fmt.Sprintf("%s explains all %s wrong answers: they match %s", subject, harness.Number(wrong), solver)
	}
	return fmt.Sprintf("%s explains %s of the %s wrong answers (%d%%): those match %s",
		subject, harness.Number(explained), harness.Number(wrong), 100*explained/wrong, solver)
}
