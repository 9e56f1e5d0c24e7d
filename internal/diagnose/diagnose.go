// Package diagnose finds out what a wrong program does wrong.
//
// A program's answers to every position of an ending are a table. A wrong answer
// that follows from that table one ply later is only inherited; any other is a
// root. The package learns the shortest rule that covers the roots, from general
// features of moves and positions, and then solves the game again with that rule.
// It reports only what the new solution bears out.
//
// A changed game is beyond what [game.Rules] can say, so the package has moves and a
// solver of its own. They never decide whether an answer is right.
//
// There is also a catalogue of wrong solvers with names. It serves to choose tests
// and, for the problem attacks, to recognise a mistake.
package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// A Report is what [Answers.Diagnose] has found.
type Report struct {
	Findings  []string // each tested on every position
	Explained int      // the wrong answers that the findings reproduce

	Roots  *int     // nil if they were not sought
	Root   *Root    // the simplest, if there is one
	Common []string // what is true of every root
}

// Diagnose explains the answers. Up to [MaxMen] it finds nothing unless they cover
// the ending. Ask may be nil.
func (a *Answers) Diagnose(ctx context.Context, rules *game.Rules, tables Tables, ask Ask) (Report, error) {
	var r Report
	if a.wrong == 0 || a.incomplete {
		return r, nil
	}
	for _, m := range a.direct {
		r.Findings, r.Explained = append(r.Findings, finding([]string{m.habit}, a.wrong, a.wrong, true)), a.wrong
	}
	if a.material.Len() > MaxMen {
		return r, nil
	}
	t := a.answerTable(newEndings(ctx, rules, tables, a.material))
	if t.all.stopped() || a.seen != t.answers() {
		return Report{}, t.all.err
	}
	if r.Findings != nil {
		err := t.reportRoots(&r, t.findRoots(nil))
		return r, err
	}
	r, inherited, err := t.diagnose(ctx, ask)
	if err != nil || inherited == nil || len(inherited.men) > 3 {
		return r, err
	}

	answers, err := t.answersIn(ctx, inherited, ask)
	if err != nil || answers == nil || answers.incomplete {
		return r, err
	}
	all := newEndings(ctx, rules, tables, inherited.material)
	all.effort = min(t.all.effort, effortLimit(3)/2)
	later, _, err := answers.answerTable(all).diagnose(ctx, ask)
	r.Root = cmp.Or(r.Root, later.Root)
	for _, sentence := range later.Findings {
		r.Findings = append(r.Findings, fmt.Sprintf("in %v, %s", inherited.material, sentence))
	}
	return r, err
}

// diagnose also returns the first later ending that wrong answers are inherited
// from, if there is one.
func (t *answerTable) diagnose(ctx context.Context, ask Ask) (r Report, inherited *ending, err error) {
	if !t.hasMate() {
		t.overlooksMate = func(n node) bool { return t.given[n] == drawn }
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
		if best.exits == givenExits {
			inherited = t.wrongEndings()[0]
		}
	}
	err = t.reportRoots(&r, roots)
	return r, inherited, err
}

func (t *answerTable) reportRoots(r *Report, found roots) (err error) {
	if t.all.stopped() {
		return t.all.err
	}
	r.Roots, r.Common = &found.count, found.common()
	if found.count > 0 {
		r.Root, err = t.root(found.simplest)
	}
	return err
}

// describe words a hypothesis as a finding.
func (t *answerTable) describe(tried *hypothesis) string {
	var habits []string
	for _, c := range tried.model.mistakes() {
		habits = append(habits, c.habit())
	}
	if tried.exits == givenExits {
		var names []string
		for _, e := range t.wrongEndings() {
			names = append(names, e.material.String())
		}
		habits = append(habits, "takes over the program's wrong answers in "+strings.Join(names, " and "))
	}
	sentence := finding(habits, tried.explained, t.wrong, tried.contrary == 0)
	if tried.model.mirrors {
		sentence += ", if it " + mirroring.words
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
