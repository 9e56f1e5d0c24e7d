package diagnose

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// Answers collects what a program says about every position of an ending. A right
// answer costs no memory.
type Answers struct {
	material    game.Material
	seen, wrong int
	scores      []score // by node, and unset if right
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
	right, given score
}

// A directMistake is a mistake that can be tested an answer at a time.
type directMistake struct {
	habit  string
	answer func(p game.Position, right, plain game.Value) score
}

// NewAnswers returns an empty collection for an ending.
func NewAnswers(m game.Material) *Answers {
	a := &Answers{material: m}
	if m.Len() > 3 {
		a.direct = []directMistake{
			{withoutEnPassant.words, func(_ game.Position, _, plain game.Value) score { return scoreOf(plain) }},
			{forWhite, func(p game.Position, right, _ game.Value) score {
				return outcomeOf(scoreOf(right), p.Turn()).score(game.White).in(right.Plies)
			}},
			{inMoves, func(_ game.Position, right, _ game.Value) score { return scoreOf(right).in((right.Plies + 1) / 2) }},
		}
	}
	return a
}

// Observe takes one answer, whose plies count only if hasPlies. A position with a
// right to capture en passant must follow the same position without it.
func (a *Answers) Observe(p game.Position, right, given game.Value, hasPlies bool) {
	said := scoreOf(given)
	a.incomplete = a.incomplete || said == illegal || hasPlies && said.value() != given
	a.distances = a.distances || said.decided() && hasPlies
	a.resultsOnly = a.resultsOnly || said.decided() && !hasPlies
	differs := func(s score) bool { return s.in(0) != said.in(0) || hasPlies && s != said }
	wrong := differs(scoreOf(right))
	a.seen, a.wrong = a.seen+1, a.wrong+number(wrong)

	_, passed := p.EnPassant()
	if !passed {
		a.plain = right
	}
	a.direct = slices.DeleteFunc(a.direct, func(m directMistake) bool { return differs(m.answer(p, right, a.plain)) })
	switch {
	case a.material.Len() > MaxMen:
	case passed:
		a.enPassants = append(a.enPassants, enPassantAnswer{p, scoreOf(right), said})
	case wrong:
		if a.scores == nil {
			a.scores = make([]score, 2<<(6*p.Len()))
		}
		a.scores[nodeOf(p)] = said
	}
}

// An answerTable is a program's answers as a table.
type answerTable struct {
	*ending
	given     []score // illegal just where the position is
	distances bool    // if not, all of given is in no plies
	wrong     int
	beyond    lookup // the scores after a capture or a promotion
	asked     map[*ending][]score
}

// asGiven drops a score's distance unless the program gives distances.
func (t *answerTable) asGiven(s score) score {
	if t.distances {
		return s
	}
	return s.in(0)
}

// counts reports whether a node stands for a legal position, and is the only one to.
func (t *answerTable) counts(n node) bool {
	return t.given[n] != illegal && (t.likeMan == 0 || t.canonical(n) == n)
}

// answers returns the number of positions that have an answer.
func (t *answerTable) answers() (count int) {
	for n := range t.size() {
		count += number(t.counts(n))
	}
	return count
}

func (a *Answers) answerTable(all *endings) *answerTable {
	e := all.main
	t := &answerTable{ending: e, distances: a.distances && !a.resultsOnly, wrong: a.wrong, beyond: rightValues}
	t.given = make([]score, e.size(), int(e.size())+len(a.enPassants))
	for n := range e.size() {
		said := e.right(n)
		if a.scores != nil && a.scores[e.canonical(n)] != unset {
			said = a.scores[e.canonical(n)]
		}
		t.given[n] = t.asGiven(said)
	}
	for _, answer := range a.enPassants {
		e.addEnPassant(answer.position, answer.right)
		t.given = append(t.given, t.asGiven(answer.given))
	}
	return t
}

// addEnPassant numbers a position in which a capture en passant is legal.
func (e *ending) addEnPassant(public game.Position, right score) {
	last, _ := public.EnPassant()
	added := enPassant{plain: nodeOf(public), last: last}
	p := e.position(added.plain)
	ordinary := e.all.referee.Moves(p.public())
	for _, m := range e.all.referee.Moves(public) {
		if !slices.Contains(ordinary, m) {
			files, ranks := m.To.File()-m.From.File(), m.To.Rank()-m.From.Rank()
			r := &route{from: m.From, to: m.To, direction: directionOf(files, ranks), length: lengthOf(files, ranks)}
			added.captures = append(added.captures, move{r, int8(p.manAt(m.From)), int8(p.manAt(last.To)), m.Promotion})
		}
	}
	if e.enPassantOf == nil {
		e.enPassantOf = make(map[node][]node)
	}
	e.enPassantOf[added.plain] = append(e.enPassantOf[added.plain], e.size())
	e.enPassants, e.rightScores = append(e.enPassants, added), append(e.rightScores, right)
}
