package diagnose

import "slices"

// A hypothesis is a model, solved and compared with the program on every position.
type hypothesis struct {
	model  *model
	exits  exitRule
	solved []score
	table  []score // solved, with the misreports made

	explained int // wrong answers that the model gives too
	undefined int // wrong answers about positions that it thinks illegal
	missed    int // other wrong answers
	contrary  int // right answers that it does not give

	decided, decidedFit int // the program's wins and losses, and those that it gives too

	// If the changes make every answer follow from the program's own, except where a
	// capture or a promotion is legal, this counts those exceptions.
	atExits int
}

func (h *hypothesis) misfits() int { return h.missed + h.contrary }

func (h *hypothesis) unexplained() int { return h.misfits() + h.undefined }

// simpleCost is the most that a change may cost unless it completes an exact hypothesis.
const simpleCost = 12

func (h *hypothesis) simple() bool {
	return !slices.ContainsFunc(h.model.changes, func(c change) bool { return c.cost() > simpleCost })
}

// reportable reports whether a hypothesis that is not exact is more than a guess. It
// must give a large share of the wrong answers, and contradict next to no right one
// except through the later endings. Drawing everything fits any program that misses
// many wins, so it must also give most of the wins that the program finds, and a
// change that dictates results must give nearly all of the wrong answers.
func (h *hypothesis) reportable(wrong int) bool {
	percent := 25
	for _, c := range h.model.mistakes() {
		switch c.effect.(type) {
		case ignoring, allowing, enteringCheck:
		default:
			percent = 95
		}
	}
	consistent := 50*h.contrary <= h.explained || h.atExits > 0
	return 100*h.explained >= percent*wrong && consistent && 4*h.decidedFit >= 3*h.decided && h.explained > h.undefined
}

// exact reports whether the model is the program, as far as it has answers.
func (h *hypothesis) exact() bool { return h.misfits() == 0 && h.explained > h.undefined }

func (h *hypothesis) cost() (sum float64) {
	for _, c := range h.model.changes {
		sum += c.cost() + 1
	}
	return sum + float64(number(h.exits == givenExits))
}

// try solves the game with a model's changes.
func (t *answerTable) try(m *model, r exitRule) *hypothesis {
	beyond := m.beyond(r)
	if r == givenExits {
		beyond = t.beyond
	}
	solved := t.rightScores
	if r != rightExits || slices.ContainsFunc(m.changes, changesGame) {
		solved = m.solve(t.ending, beyond)
	}
	return t.compare(&hypothesis{model: m, exits: r, solved: solved})
}

func changesGame(c change) bool {
	_, isMisreport := c.effect.(*misreport)
	return !isMisreport
}

// extend returns the hypothesis of one more change.
func (t *answerTable) extend(old *hypothesis, c change) *hypothesis {
	if changesGame(c) {
		return t.try(old.model.with(c), old.exits)
	}
	return t.compare(&hypothesis{model: old.model.with(c), exits: old.exits, solved: old.solved})
}

func (t *answerTable) compare(tried *hypothesis) *hypothesis {
	tried.table = withMisreports(t.ending, tried.solved, tried.model.changes)
	for n := range t.size() {
		if !t.counts(n) {
			continue
		}
		fit := t.fit(n, tried.table[n])
		if t.given[n].decided() {
			tried.decided, tried.decidedFit = tried.decided+1, tried.decidedFit+number(fit != misfits)
		}
		switch {
		case !t.isWrong(n):
			tried.contrary += number(fit == misfits)
		case fit == fits:
			tried.explained++
		case fit == undefined:
			tried.undefined++
		default:
			tried.missed++
		}
	}
	return tried
}

func (t *answerTable) isWrong(n node) bool { return t.given[n] != t.asGiven(t.rightScores[n]) }
