package diagnose

import (
	"slices"

	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
)

// explain returns the hypothesis that best explains the answers, or nil.
//
// Among thousands of rules, some fit a part of any wrong answers by chance. So one that
// is not exact must be found again with half of the positions hidden, and hold on those.
func (t *evidence) explain(leaving []changed.Node) *hypothesis {
	h := t.fit(leaving)
	if h == nil || h.exact() {
		return h
	}
	if h.model.Sweeps == nil && t.mayHaveStoppedEarly() {
		return nil
	}
	t.All.Effort = min(t.All.Effort, effortLimit(len(t.Men))/2) // half is left, however hard the first search was
	if h = t.hiding(heldOutFiles).fit(leaving); h == nil {
		return nil
	}
	if unseen := t.hiding(^heldOutFiles).recount(h); unseen.explained < leastPattern || !unseen.reportable() {
		return nil
	}
	if h = t.recount(h); !h.reportable() {
		return nil
	}
	return h
}

func (t *evidence) hiding(files uint8) *evidence {
	part := *t
	part.AnswerTable = t.Hiding(files)
	return &part
}

// mayHaveStoppedEarly reports whether unfinished sweeps could leave all the roots. Those
// mimic a rule against the moves that lead on in their order, on every file alike.
func (t *evidence) mayHaveStoppedEarly() bool {
	roots := &localCheck{View: t.Under(t.firstModel(), changed.Within(t.Ending, t.Given, t.Beyond), nil)}
	if roots.take().total == 0 {
		return false
	}
	falseWin := slices.ContainsFunc(roots.unfitSample, func(s *changed.Example) bool {
		return s.Given.Decided() && s.Given.In(0) != t.RightScores[s.Node].In(0)
	})
	return !falseWin && slices.ContainsFunc(changed.SweepOrders(t.Ending), roots.sweptTooSoon)
}
