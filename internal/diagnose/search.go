package diagnose

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A search looks for the fewest and simplest changes that make the game's answers
// the program's.
type search struct {
	*answerTable
	words   vocabulary
	leaving []node      // those with a capture or a promotion that leaves three men or more
	partial *hypothesis // the best so far that is not exact, but may be reported
}

const (
	maxMistakes = 3
	maxSteps    = 5 // hypotheses that are improved upon
	maxSolved   = 3 // candidates in one step
)

// effortLimit bounds a search by the positions that it values, and not by the
// clock, so that its result is the same on every machine.
func effortLimit(men int) int {
	if men <= 3 {
		return 10_000_000
	}
	return 150_000_000
}

// explain returns the hypothesis that best explains the answers, or nil.
func (t *answerTable) explain(leaving []node) *hypothesis {
	s := &search{answerTable: t, words: newVocabulary(t.ending), leaving: leaving}
	start := t.all.right
	if t.symmetric() {
		// The program may well solve only half of the board. If its mistake is the
		// same on both halves, simplify drops the assumption.
		start = start.with(change{effect: mirroring})
		s.words.preferSymmetric(theSquare + feature(t.pawn()))
	}
	found := s.from(start)
	return s.simplify(cmp.Or(found, s.partial))
}

// symmetric reports whether there is one pawn, which keeps to its file, and every
// answer is that of its mirror image.
func (t *answerTable) symmetric() bool {
	if len(t.men) != 3 || t.pawn() == nobody {
		return false
	}
	if slices.ContainsFunc(t.all.right.pieces[t.men[t.pawn()]].Steps, func(s game.Step) bool { return s.Moves && s.Leap.Files != 0 }) {
		return false
	}
	for n := range t.size() {
		if p := t.position(n); t.given[n] != t.given[p.mirrored()] || t.rightScores[n] != t.rightScores[p.mirrored()] {
			return false
		}
	}
	return true
}

func (all *endings) spent() bool { return all.stopped() || all.effort > effortLimit(len(all.main.men)) }

// from improves on a model, always on the hypothesis with the fewest misfits, until one
// is exact. It returns nil if none is.
func (s *search) from(m *model) *hypothesis {
	open := []*hypothesis{s.try(m, rightExits)}
	if s.asked != nil {
		// A misreport spoils the answers about later endings too, but not their tables.
		for _, h := range s.misreported(open[0]) {
			if h.exact() {
				return h
			}
		}
		open = append(open, s.try(m, givenExits))
	}
	for step := 0; len(open) > 0; step++ {
		slices.SortStableFunc(open, compareHypotheses)
		current := open[0]
		switch open = open[1:]; {
		case current.exact():
			return current
		case step == maxSteps || s.all.spent():
			return nil
		case len(current.model.mistakes()) < maxMistakes:
			next := s.improve(current)
			slices.SortStableFunc(next, compareHypotheses)
			open = append(open, next[:min(len(next), 2)]...)
		}
	}
	return nil
}

func compareHypotheses(a, b *hypothesis) int {
	return cmp.Or(
		cmp.Compare(number(b.exact()), number(a.exact())),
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
			if h.reportable(s.wrong) {
				s.partial = better(cmp.Or(s.partial, h), h)
			}
		}
		return h.exact()
	}
	// What is this cheap to say could not be said better as a change of the rules.
	const cheap = 5
	for _, h := range s.misreported(current) {
		// Some misreport fits a small part of almost any wrong table.
		if (h.exact() || 4*h.unexplained() <= 3*current.unexplained()) && keep(h) && h.cost()-current.cost() <= cheap {
			return next
		}
	}
	local := s.localCheck(current, within(s.ending, s.completed(current), s.beyond))
	if local.total == 0 {
		// Wrong wins can support each other in a cycle, so that none is a root.
		for _, o := range []outcome{whiteWins, blackWins} {
			if !s.distances && len(s.men) == 3 && keep(s.extend(current, change{effect: endlessPlay(o)})) {
				return next
			}
		}
		local = s.localCheck(current, within(s.ending, current.solved, s.beyond))
	}
	if i := slices.IndexFunc(next, (*hypothesis).exact); i >= 0 {
		local.leastMerit = max(0, local.merit(1, next[i].cost()-current.cost()))
	}
	solved, settled := 0, candidate{}
	for c := range local.candidates(selectiveEffects(), s.methods()...) {
		// After a change that helps and spoils nothing, only another effect that mends
		// about as much is worth solving: it may need no second change.
		if settled.harmless && c.share < 0.95*settled.share {
			break
		}
		if c.cost() > simpleCost && c.share < 1 || settled.harmless && (!c.harmless || withoutScope(c.effect) == withoutScope(settled.effect)) {
			continue
		}
		kept := len(next)
		if s.all.spent() || keep(s.reconsider(s.extend(current, c.change))) {
			return next
		}
		if wider, ok := s.forBothKings(c.change); ok && keep(s.reconsider(s.extend(current, wider))) {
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
func (s *search) completed(h *hypothesis) []score {
	scores := slices.Clone(s.given)
	for n, given := range scores {
		if given == illegal {
			scores[n] = h.solved[n]
		}
	}
	return scores
}

// forBothKings widens a change that ignores attacks of one king on the other. The
// local check cannot judge that, as it knows no answer with the kings side by side.
func (s *search) forBothKings(c change) (change, bool) {
	e, _ := c.effect.(ignoring)
	both := s.words.class(eitherKing)
	if e.scope&attacks == 0 || len(c.class) == 0 || c.class[0].feature != theMover || c.class[0].values&^both[0].values != 0 {
		return c, false
	}
	return change{e, append(both, c.class[1:]...)}, c.class[0] != both[0]
}

func (s *search) localCheck(current *hypothesis, base lookup) *localCheck {
	v := &localCheck{answerTable: s.answerTable, words: s.words, model: current.model, base: base, table: current.table}
	return v.take()
}

// methods returns the changes that have no class to be learned.
func (s *search) methods() []effect {
	methods := []effect{choosingWorst(game.White), choosingWorst(game.Black)}
	if s.distances && len(s.leaving) > 0 {
		methods = append(methods, countingToExit)
	}
	for _, entry := range otherPawns(s.all.rules) {
		if s.pawn() != nobody {
			methods = append(methods, entry.effect)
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
	v := &localCheck{answerTable: s.answerTable, model: m, base: within(s.ending, s.completed(h), rightValues)}
	judge, atExits, elsewhere := v.judge(), 0, 0
	for n := range v.scattered(0, scanLimit, scanRun) {
		if judge(n) == misfits {
			_, leaves := slices.BinarySearch(s.leaving, n)
			atExits, elsewhere = atExits+number(leaves), elsewhere+number(!leaves)
		}
		if elsewhere == enoughBroken {
			return h
		}
	}
	if elsewhere == 0 {
		h.atExits = atExits
	}
	best := h
	for _, r := range []exitRule{changedForOnePly, changedExits, givenExits} {
		if atExits > 0 && r != h.exits && !best.exact() && s.affordable(r) {
			other := s.try(m, r)
			other.atExits = h.atExits
			best = better(best, other)
		}
	}
	return best
}

func (s *search) affordable(r exitRule) bool {
	// Solving the later endings takes several times as long as solving this one.
	tooLarge := r == changedExits && (len(s.men) > 3 && s.pawn() != nobody || 2*s.all.effort > effortLimit(len(s.men)))
	return !s.all.spent() && !tooLarge && (r != givenExits || s.asked != nil)
}

// simplify drops each change that the hypothesis does as well without.
func (s *search) simplify(h *hypothesis) *hypothesis {
	if h == nil {
		return nil
	}
	for i := len(h.model.changes) - 1; i >= 0 && len(s.men) <= 3; i-- {
		// The last mistake was taken for the misfits that it removed.
		if e := h.model.changes[i].effect; e == effect(mirroring) || i < len(h.model.changes)-1 && e.habit(nil) != "" {
			rest := slices.Delete(slices.Clone(h.model.changes), i, i+1)
			h = better(h, s.try(s.all.right.with(rest...), h.exits))
		}
	}
	if h.exits == givenExits && len(h.model.mistakes()) > 0 && s.affordable(changedExits) {
		h = better(h, s.try(h.model, changedExits))
	}
	return h
}
