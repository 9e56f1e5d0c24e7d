package changed

import (
	"iter"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// An AnswerTable holds an answer for every position of an ending.
type AnswerTable struct {
	*Ending
	Given     []Score // illegal just where the position is
	Distances bool    // if not, all of Given is in no plies
	Beyond    Lookup  // the scores after a capture or a promotion

	hidden   uint8 // a set of files
	hiddenBy int   // the man whose file decides
}

// Hiding returns the table without the positions that have the pawn, or else the first
// man but a king, on some files. Their answers can still be looked up.
func (t AnswerTable) Hiding(files uint8) *AnswerTable {
	t.hidden, t.hiddenBy = files, t.Pawn()
	if t.hiddenBy == Nobody {
		t.hiddenBy = max(0, slices.IndexFunc(t.Men, func(id PieceID) bool { return id.kind() != game.King }))
	}
	return &t
}

// RightAnswers returns the table of a program that makes no mistake.
func RightAnswers(e *Ending, distances bool) *AnswerTable {
	t := &AnswerTable{Ending: e, Given: make([]Score, e.Size()), Distances: distances, Beyond: RightValues}
	for n := range e.Size() {
		t.Given[n] = t.AsGiven(e.Right(n))
	}
	return t
}

// AsGiven drops a score's distance unless the program gives distances.
func (t *AnswerTable) AsGiven(s Score) Score {
	if t.Distances {
		return s
	}
	return s.In(0)
}

// Counts reports whether a node stands for a legal position that is not hidden, and is
// the only one to.
func (t *AnswerTable) Counts(n Node) bool {
	return t.Given[n] != Illegal && t.hidden>>(n>>(6*t.hiddenBy)&7)&1 == 0 && (t.likeMan == 0 || t.Canonical(n) == n)
}

// Symmetric reports whether there is one pawn, which keeps to its file, and every
// answer is that of its mirror image.
func (t *AnswerTable) Symmetric() bool {
	if len(t.Men) != 3 || t.Pawn() == Nobody {
		return false
	}
	if slices.ContainsFunc(t.All.Right.Pieces[t.Men[t.Pawn()]].Steps, func(s game.Step) bool { return s.Moves && s.Leap.Files != 0 }) {
		return false
	}
	for n := range t.Size() {
		if p := t.Position(n); t.Given[n] != t.Given[p.mirrored()] || t.RightScores[n] != t.RightScores[p.mirrored()] {
			return false
		}
	}
	return true
}

// A Fit is how an answer stands to a model.
type Fit uint8

const (
	Fits Fit = iota
	Misfits
	// The model thinks the position illegal, and the program does not call it a
	// draw. Real programs answer those as they happen to.
	Undefined
)

func (t *AnswerTable) Fit(n Node, modelled Score) Fit {
	switch {
	case t.AsGiven(modelled) == t.Given[n], modelled == Illegal && t.Given[n] == Drawn:
		return Fits
	case modelled == Illegal:
		return Undefined
	}
	return Misfits
}

// A View sets a table against a model. An answer fits if it follows from base one
// ply later or, in a view of misreports, which has no base, if it is the one reported.
type View struct {
	*AnswerTable
	Model    *Model
	Look     Lookup // base, with the model's idea of what is legal
	base     Lookup
	reported []Score
}

// Under returns the view of the table under a model.
func (t *AnswerTable) Under(m *Model, base Lookup, reported []Score) *View {
	v := &View{AnswerTable: t, Model: m, base: base, reported: reported}
	if base != nil {
		v.Look = m.withLegality(base)
	}
	return v
}

// UnderRightRules returns the view in which each answer is to follow from the others.
func (t *AnswerTable) UnderRightRules() *View {
	return t.Under(t.All.Right, Within(t.Ending, t.Given, t.Beyond), t.Given)
}

// Includes reports whether a node is one of those checked.
func (v *View) Includes(n Node) bool {
	if !v.Counts(n) {
		return false
	}
	p := v.Position(n)
	return !v.Model.omits(&p)
}

// Scattered yields the checked nodes among so many, in an order that starts near first
// and spreads over the board. They come in runs of neighbours: long runs are kinder
// to the cache, and short ones make a fairer sample.
func (v *View) Scattered(first Node, limit, run int) iter.Seq[Node] {
	const prime = 2_654_435_761
	return func(yield func(Node) bool) {
		runs := (uint64(v.Size()) + uint64(run) - 1) / uint64(run)
		for i := range min(runs, uint64(limit/run)) {
			start := Node((uint64(first)+i*prime)%runs) * Node(run)
			for n := start; n < min(start+Node(run), v.Size()); n++ {
				if v.Includes(n) && !yield(n) {
					return
				}
			}
		}
	}
}

// Judge returns the test of fit for the model with some more changes.
func (v *View) Judge(changes ...Change) func(Node) Fit {
	if v.base == nil {
		return func(n Node) Fit {
			p, answer := v.Position(n), v.reported[n]
			for _, c := range changes {
				if c.Class.holds(Event{p: &p}) {
					answer = c.Effect.(*Misreport).answer(v.reported, p, n)
				}
			}
			return v.Fit(n, answer)
		}
	}
	m := v.Model.With(changes...)
	look := m.withLegality(v.base)
	return func(n Node) Fit {
		p := v.Position(n)
		if m.otherAttacks && !m.legal(&p) {
			return v.Fit(n, Illegal)
		}
		return v.Fit(n, m.Value(&p, look))
	}
}
