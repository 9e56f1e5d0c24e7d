package diagnose

import (
	"slices"

	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
)

// A hypothesis is a model, solved and compared with the program on every position.
type hypothesis struct {
	model  *changed.Model
	exits  changed.ExitRule
	solved []changed.Score
	table  []changed.Score // solved, with the misreports made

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

func (h *hypothesis) simple() bool {
	return !slices.ContainsFunc(h.model.Changes, func(c changed.Change) bool { return c.Cost() > simpleCost })
}

// reportable reports whether a hypothesis that is not exact is more than a guess. It
// may contradict right answers freely only through the later endings.
func (h *hypothesis) reportable() bool {
	wrong := h.explained + h.undefined + h.missed
	percent := leastPercent
	for _, c := range h.model.Mistakes() {
		switch c.Effect.(type) {
		case changed.Ignoring, changed.Allowing, changed.EnteringCheck:
		default:
			percent = leastDictatedPercent
		}
	}
	consistent := explainedPerContrary*h.contrary <= h.explained || h.atExits > 0
	return 100*h.explained >= percent*wrong && consistent && 100*h.decidedFit >= leastDecidedPercent*h.decided && h.explained > h.undefined
}

// exact reports whether the model is the program, as far as it has answers.
func (h *hypothesis) exact() bool { return h.misfits() == 0 && h.explained > h.undefined }

func (h *hypothesis) cost() (sum float64) {
	for _, c := range h.model.Changes {
		sum += c.Cost() + effectBits
	}
	return sum + float64(changed.OneIf(h.exits == changed.GivenExits))
}

// try solves the game with a model's changes.
func (t *evidence) try(m *changed.Model, r changed.ExitRule) *hypothesis {
	return t.compare(&hypothesis{model: m, exits: r, solved: t.SolveAs(m, r)})
}

// extend returns the hypothesis of one more change.
func (t *evidence) extend(old *hypothesis, c changed.Change) *hypothesis {
	if c.AltersGame() {
		return t.try(old.model.With(c), old.exits)
	}
	return t.compare(&hypothesis{model: old.model.With(c), exits: old.exits, solved: old.solved})
}

// recount compares a hypothesis with other answers than those that it was fitted to.
func (t *evidence) recount(h *hypothesis) *hypothesis {
	return t.compare(&hypothesis{model: h.model, exits: h.exits, solved: h.solved, atExits: h.atExits})
}

func (t *evidence) compare(tried *hypothesis) *hypothesis {
	tried.table = changed.WithMisreports(t.Ending, tried.solved, tried.model.Changes)
	for n := range t.Size() {
		if !t.Counts(n) {
			continue
		}
		fit := t.Fit(n, tried.table[n])
		if t.Given[n].Decided() {
			tried.decided, tried.decidedFit = tried.decided+1, tried.decidedFit+changed.OneIf(fit != changed.Misfits)
		}
		switch {
		case !t.isWrong(n):
			tried.contrary += changed.OneIf(fit == changed.Misfits)
		case fit == changed.Fits:
			tried.explained++
		case fit == changed.Undefined:
			tried.undefined++
		default:
			tried.missed++
		}
	}
	return tried
}

func (t *evidence) isWrong(n changed.Node) bool { return t.Given[n] != t.AsGiven(t.RightScores[n]) }
