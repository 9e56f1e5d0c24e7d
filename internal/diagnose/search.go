package diagnose

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
)

// A search looks for the fewest and simplest changes that make the game's answers
// the program's.
type search struct {
	*evidence
	words   changed.Vocabulary
	leaving []changed.Node // those with a capture or a promotion that leaves three men or more
	partial *hypothesis    // the best so far that is not exact, but may be reported
}

// fit returns an exact hypothesis, or else the best that is reportable, or nil.
func (t *evidence) fit(leaving []changed.Node) *hypothesis {
	s := &search{evidence: t, words: changed.NewVocabulary(t.Ending), leaving: leaving}
	start := t.firstModel()
	if start.Mirrors {
		s.words.PreferSymmetric(t.Pawn())
	}
	found := s.from(start)
	return s.simplify(cmp.Or(found, s.partial))
}

// firstModel has no mistake. The program may well solve only half of the board, and if
// its mistake is the same on both halves, simplify drops that assumption.
func (t *evidence) firstModel() *changed.Model {
	if t.Symmetric() {
		return t.All.Right.With(changed.Change{Effect: changed.Mirroring})
	}
	return t.All.Right
}

// spent reports whether the search must end.
func spent(all *changed.Endings) bool {
	return all.Stopped() || all.Effort > effortLimit(len(all.Main.Men))
}

// from improves on a model, always on the hypothesis with the fewest misfits, until one
// is exact. It returns nil if none is.
func (s *search) from(m *changed.Model) *hypothesis {
	open := []*hypothesis{s.try(m, changed.RightExits)}
	if s.asked != nil {
		// A misreport spoils the answers about later endings too, but not their tables.
		for _, h := range s.misreported(open[0]) {
			if h.exact() {
				return h
			}
		}
		open = append(open, s.try(m, changed.GivenExits))
	}
	for step := 0; len(open) > 0; step++ {
		slices.SortStableFunc(open, compareHypotheses)
		current := open[0]
		switch open = open[1:]; {
		case current.exact():
			return current
		case step == maxSteps || spent(s.All):
			return nil
		case len(current.model.Mistakes()) < maxMistakes:
			next := s.improve(current)
			slices.SortStableFunc(next, compareHypotheses)
			open = append(open, next[:min(len(next), maxKept)]...)
		}
	}
	return nil
}

func compareHypotheses(a, b *hypothesis) int {
	return cmp.Or(
		cmp.Compare(changed.OneIf(b.exact()), changed.OneIf(a.exact())),
		cmp.Compare(a.unexplained(), b.unexplained()),
		cmp.Compare(a.cost(), b.cost()))
}

func better(a, b *hypothesis) *hypothesis {
	return slices.MinFunc([]*hypothesis{a, b}, compareHypotheses)
}

// improve returns hypotheses of one more change that have fewer misfits.
func (s *search) improve(current *hypothesis) (next []*hypothesis) {
	keep := func(h *hypothesis) (exact bool) {
		if h.exact() || h.unexplained() < current.unexplained() && h.simple() {
			next = append(next, h)
			if h.reportable() {
				s.partial = better(cmp.Or(s.partial, h), h)
			}
		}
		return h.exact()
	}
	for _, h := range s.misreported(current) {
		if (h.exact() || 100*h.unexplained() <= mostLeftPercent*current.unexplained()) && keep(h) && h.cost()-current.cost() <= cheapCost {
			return next
		}
	}
	local := s.localCheck(current, changed.Within(s.Ending, s.completed(current), s.Beyond))
	if local.total == 0 {
		// Wrong wins can support each other in a cycle, so that none is a root.
		for _, o := range []changed.Outcome{changed.WhiteWins, changed.BlackWins} {
			if !s.Distances && len(s.Men) == 3 && keep(s.extend(current, changed.Change{Effect: changed.EndlessPlay(o)})) {
				return next
			}
		}
		local = s.localCheck(current, changed.Within(s.Ending, current.solved, s.Beyond))
	}
	if i := slices.IndexFunc(next, (*hypothesis).exact); i >= 0 {
		local.leastMerit = max(0, local.merit(1, next[i].cost()-current.cost()))
	}
	solved, settled := 0, candidate{}
	for c := range local.candidates(changed.SelectiveEffects(), s.methods()...) {
		// After a change that helps and spoils nothing, only another effect that mends
		// about as much is worth solving: it may need no second change.
		if settled.harmless && c.share < rivalShare*settled.share {
			break
		}
		if c.Cost() > simpleCost && c.share < 1 || settled.harmless && (!c.harmless || changed.WithoutScope(c.Effect) == changed.WithoutScope(settled.Effect)) {
			continue
		}
		kept := len(next)
		if spent(s.All) || keep(s.reconsider(s.extend(current, c.Change))) {
			return next
		}
		if wider, ok := c.ForBothKings(); ok && keep(s.reconsider(s.extend(current, wider))) {
			return next
		}
		if c.harmless && len(next) > kept {
			settled = c
		}
		if solved++; solved == maxSolved {
			break
		}
	}
	if c, ok := fitSweeps(local); ok {
		keep(s.extend(current, c))
	}
	return next
}

// completed returns the program's answers, with those of a hypothesis where only it
// thinks the position legal.
func (s *search) completed(h *hypothesis) []changed.Score {
	scores := slices.Clone(s.Given)
	for n, given := range scores {
		if given == changed.Illegal {
			scores[n] = h.solved[n]
		}
	}
	return scores
}

func (s *search) localCheck(current *hypothesis, base changed.Lookup) *localCheck {
	v := &localCheck{View: s.Under(current.model, base, current.table), words: s.words}
	return v.take()
}

// methods returns the changes that have no class to be learned.
func (s *search) methods() []changed.Effect {
	methods := []changed.Effect{changed.ChoosingWorst(game.White), changed.ChoosingWorst(game.Black)}
	if s.Distances && len(s.leaving) > 0 {
		methods = append(methods, changed.CountingToExit)
	}
	for _, known := range changed.OtherPawns(s.All.Rules) {
		if s.Pawn() != changed.Nobody {
			methods = append(methods, known.Effect)
		}
	}
	return methods
}

// reconsider returns the best of a hypothesis and the same changes with another
// treatment of the later endings. That is worth trying only if the answers that do
// not fit the changes are at captures and promotions.
func (s *search) reconsider(h *hypothesis) *hypothesis {
	if h.exact() || len(s.leaving) == 0 {
		return h
	}
	m := h.model
	v := s.Under(m, changed.Within(s.Ending, s.completed(h), changed.RightValues), nil)
	judge, atExits, elsewhere := v.Judge(), 0, 0
	for n := range v.Scattered(0, scanLimit, scanRun) {
		if judge(n) == changed.Misfits {
			_, leaves := slices.BinarySearch(s.leaving, n)
			atExits, elsewhere = atExits+changed.OneIf(leaves), elsewhere+changed.OneIf(!leaves)
		}
		if elsewhere == enoughBroken {
			return h
		}
	}
	if elsewhere == 0 {
		h.atExits = atExits
	}
	best := h
	for _, r := range []changed.ExitRule{changed.ChangedForOnePly, changed.ChangedExits, changed.GivenExits} {
		if atExits > 0 && r != h.exits && !best.exact() && s.affordable(r) {
			other := s.try(m, r)
			other.atExits = h.atExits
			best = better(best, other)
		}
	}
	return best
}

func (s *search) affordable(r changed.ExitRule) bool {
	// Solving the later endings takes several times as long as solving this one.
	tooLarge := r == changed.ChangedExits && (len(s.Men) > 3 && s.Pawn() != changed.Nobody || 2*s.All.Effort > effortLimit(len(s.Men)))
	return !spent(s.All) && !tooLarge && (r != changed.GivenExits || s.asked != nil)
}

// simplify drops each change that the hypothesis does as well without.
func (s *search) simplify(h *hypothesis) *hypothesis {
	if h == nil {
		return nil
	}
	for i := len(h.model.Changes) - 1; i >= 0 && len(s.Men) <= 3; i-- {
		// The last mistake was taken for the misfits that it removed.
		if c := h.model.Changes[i]; c.Effect == changed.Effect(changed.Mirroring) || i < len(h.model.Changes)-1 && c.IsMistake() {
			rest := slices.Delete(slices.Clone(h.model.Changes), i, i+1)
			h = better(h, s.try(s.All.Right.With(rest...), h.exits))
		}
	}
	if h.exits == changed.GivenExits && len(h.model.Mistakes()) > 0 && s.affordable(changed.ChangedExits) {
		h = better(h, s.try(h.model, changed.ChangedExits))
	}
	return h
}

// sweptTooSoon reports whether sweeps in some order could leave every unfit answer.
func (v *localCheck) sweptTooSoon(w *changed.Sweeps) bool {
	return !slices.ContainsFunc(v.unfitSample, func(s *changed.Example) bool { return !w.SweptTooSoon(s) })
}

// fitSweeps looks for an order and a number of sweeps that give the answers.
func fitSweeps(v *localCheck) (changed.Change, bool) {
	if len(v.Men) != 3 || v.total == 0 || v.Model.Sweeps != nil {
		return changed.Change{}, false
	}
	tried := 0
	for _, w := range changed.SweepOrders(v.Ending) {
		if !v.sweptTooSoon(w) {
			continue
		}
		if w.FitCount(v.View, v.isUnfit) {
			return changed.Change{Effect: w}, true
		}
		if tried++; tried == maxSweepOrders {
			break
		}
	}
	return changed.Change{}, false
}
