package diagnose

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
)

// Answers collects what a program says about every position of an ending. A right
// answer costs no memory.
type Answers struct {
	material    game.Material
	seen, wrong int
	scores      []changed.Score // by node, and unset if right
	enPassants  []enPassantAnswer

	resultsOnly bool // some win or loss came without its plies
	distances   bool // some came with them
	incomplete  bool // some answer was no value

	// For an ending of over three men, the mistakes that fit every answer so far.
	// They spare a long search, and beyond MaxMen they are all that is tried.
	direct []directMistake
	plain  game.Value // the right value of the last position without a right to capture en passant
}

type enPassantAnswer struct {
	position     game.Position
	right, given changed.Score
}

// A directMistake is a mistake that can be tested an answer at a time.
type directMistake struct {
	habit  string
	answer func(p game.Position, right, plain game.Value) changed.Score
}

// NewAnswers returns an empty collection for an ending.
func NewAnswers(m game.Material) *Answers {
	a := &Answers{material: m}
	if m.Len() > 3 {
		a.direct = []directMistake{
			{changed.WithoutEnPassant.Words, func(_ game.Position, _, plain game.Value) changed.Score { return changed.ScoreOf(plain) }},
			{changed.ForWhite, func(p game.Position, right, _ game.Value) changed.Score {
				return changed.OutcomeOf(changed.ScoreOf(right), p.Turn()).Score(game.White).In(right.Plies)
			}},
			{changed.InMoves, func(_ game.Position, right, _ game.Value) changed.Score {
				return changed.ScoreOf(right).In((right.Plies + 1) / 2)
			}},
		}
	}
	return a
}

// Observe takes one answer, whose plies count only if hasPlies. A position with a
// right to capture en passant must follow the same position without it.
func (a *Answers) Observe(p game.Position, right, given game.Value, hasPlies bool) {
	said := changed.ScoreOf(given)
	a.incomplete = a.incomplete || said == changed.Illegal || hasPlies && said.Value() != given
	a.distances = a.distances || said.Decided() && hasPlies
	a.resultsOnly = a.resultsOnly || said.Decided() && !hasPlies
	differs := func(s changed.Score) bool { return s.In(0) != said.In(0) || hasPlies && s != said }
	wrong := differs(changed.ScoreOf(right))
	a.seen, a.wrong = a.seen+1, a.wrong+changed.OneIf(wrong)

	_, passed := p.EnPassant()
	if !passed {
		a.plain = right
	}
	a.direct = slices.DeleteFunc(a.direct, func(m directMistake) bool { return differs(m.answer(p, right, a.plain)) })
	switch {
	case a.material.Len() > changed.MaxMen:
	case passed:
		a.enPassants = append(a.enPassants, enPassantAnswer{p, changed.ScoreOf(right), said})
	case wrong:
		if a.scores == nil {
			a.scores = make([]changed.Score, 2<<(6*p.Len()))
		}
		a.scores[changed.NodeOf(p)] = said
	}
}

// evidence is all that the program has said, in its ending and beyond.
type evidence struct {
	*changed.AnswerTable
	wrong int
	asked map[*changed.Ending][]changed.Score
}

func (a *Answers) evidence(all *changed.Endings) *evidence {
	e := all.Main
	for _, answer := range a.enPassants {
		e.AddEnPassant(answer.position, answer.right)
	}
	t := changed.RightAnswers(e, a.distances && !a.resultsOnly)
	for n := range changed.Node(len(a.scores)) {
		if said := a.scores[e.Canonical(n)]; said != changed.Unset {
			t.Given[n] = t.AsGiven(said)
		}
	}
	for i, answer := range a.enPassants {
		t.Given[len(t.Given)-len(a.enPassants)+i] = t.AsGiven(answer.given)
	}
	return &evidence{AnswerTable: t, wrong: a.wrong}
}

// answers returns the number of positions that have an answer.
func (t *evidence) answers() (count int) {
	for n := range t.Size() {
		count += changed.OneIf(t.Counts(n))
	}
	return count
}
