package diagnose

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A change is one mistake: an effect on a class of moves, attacks or positions.
type change struct {
	effect effect
	class  class
}

func (c change) habit() string { return c.effect.habit(c.class) }
func (c change) cost() float64 { return c.effect.cost() + c.class.cost() }

// plausible rules out roundabout ways of giving a wrong verdict where the game ends:
// illegal moves just when there is no legal one, and stray steps in every direction.
func (c change) plausible() bool {
	e, ok := c.effect.(allowing)
	tests := func(features ...feature) bool {
		return slices.ContainsFunc(c.class, func(t *test) bool { return slices.Contains(features, t.feature) })
	}
	return !ok || !tests(theStatus) && (e.fault != strayStep || tests(theDirection, theLength))
}

// An effect is something that a solver may do wrong.
type effect interface {
	apply(m *model, c class)
	// habit completes "a solver that".
	habit(c class) string
	// cost is on the scale of a test's.
	cost() float64
}

// A selective effect acts on a class, which is learned from examples.
type selective interface {
	effect
	// examples yields each group of events such that the effect, acting on all of
	// the group, would make an unfit answer fit, or would make a fitting position unfit.
	examples(s *example, yield func(...event))
}

// A scope says whether a mistake is in making moves, in seeing checks, or in both.
type scope uint8

const (
	moves scope = 1 << iota
	attacks
	movesAndAttacks = moves | attacks
)

func (s scope) String() string { return [...]string{"", "moves", "attacks", "moves and attacks"}[s] }

// withoutScope returns a value that is equal for effects that differ only in scope.
func withoutScope(e effect) effect {
	switch e := e.(type) {
	case ignoring:
		return ignoring{}
	case allowing:
		return allowing{fault: e.fault}
	}
	return e
}

// selectiveEffects returns the effects on the rules of the game.
func selectiveEffects() []selective {
	effects := []selective{allowing{staysPut, moves}, allowing{earlyPromotion, moves}}
	for _, s := range []scope{moves, attacks, movesAndAttacks} {
		effects = append(effects, ignoring{s})
		for _, f := range []fault{throughMan, strayStep, wrapsByIndex, wrapsSideways, wrapsEndways} {
			effects = append(effects, allowing{f, s})
		}
	}
	for _, o := range outcomes {
		effects = append(effects, rulingOnPositions{o}, rulingOnMoves{o}, enteringCheck{o})
	}
	return effects
}

// ignoring leaves out legal moves, or real attacks.
type ignoring struct{ scope scope }

func (e ignoring) cost() float64 { return float64(e.scope) / 8 }

func (e ignoring) apply(m *model, c class) {
	if e.scope&moves != 0 {
		m.ignoredMoves = append(m.ignoredMoves, c)
	}
	if e.scope&attacks != 0 {
		m.ignoredAttacks, m.otherAttacks = append(m.ignoredAttacks, c), true
	}
}

func (e ignoring) habit(c class) string {
	if e.scope == moves && c.is(underpromote) {
		return "never underpromotes"
	}
	if c.ofPositions() {
		return c.describe("ignores all " + e.scope.String())
	}
	return "ignores the " + c.describe(e.scope.String())
}

func (e ignoring) examples(s *example, yield func(...event)) {
	if group := s.decisive(); e.scope&moves != 0 && group != nil {
		yield(s.events(group)...)
	}
	if e.scope&attacks == 0 {
		return
	}
	for _, mv := range s.intoCheck {
		if next := s.after(mv); s.changedBy(s.model.value(&next, s.look).before()) {
			yield(s.checks(new(next), s.p.turn)...)
		}
	}
	if checks := s.checks(&s.p, s.p.turn); len(s.options) == 0 && checks != nil {
		yield(checks...)
	}
}

// allowing admits moves, or attacks, that have a fault.
type allowing struct {
	fault fault
	scope scope
}

func (e allowing) cost() float64 {
	return float64(e.scope)/8 + [faultCount]float64{staysPut: 3, strayStep: 1, wrapsSideways: 0.5, wrapsEndways: 0.5}[e.fault]
}

func (e allowing) apply(m *model, c class) {
	if e.scope&moves != 0 {
		m.extraMoves = append(m.extraMoves, allowance{e.fault, c})
	}
	if e.scope&attacks != 0 {
		m.extraAttacks, m.otherAttacks = append(m.extraAttacks, allowance{e.fault, c}), true
	}
}

func (e allowing) habit(c class) string {
	if e.fault == strayStep {
		return "allows, beyond the rules, " + c.describe(e.scope.String())
	}
	return "allows " + c.describe(e.scope.String(), [faultCount]string{
		throughMan:     "pass through another man",
		wrapsByIndex:   "wrap round the side of the board as square numbers do",
		wrapsSideways:  "wrap round between files h and a",
		wrapsEndways:   "wrap round between ranks 8 and 1",
		staysPut:       "stay on the same square",
		earlyPromotion: "promote too early",
	}[e.fault])
}

func (e allowing) examples(s *example, yield func(...event)) {
	for man, id := range s.p.in.men {
		switch own := id.color() == s.p.turn; {
		case own && e.scope&moves != 0:
			for _, mv := range s.model.movesOf(nil, &s.p, man, e.fault) {
				if s.changedBy(s.model.worth(&s.p, mv, s.look)) {
					yield(event{p: &s.p, move: mv})
				}
			}
		case !own && e.scope&attacks != 0:
			e.refutations(s, man, yield)
		}
		// A position that the program thinks illegal is most often left a draw, and
		// one with no move is mate if the king seems to be in check.
		seemsIllegal := id.color() == s.p.turn && s.unfit == (s.given == drawn)
		seemsMate := id.color() != s.p.turn && len(s.options) == 0 && s.unfit == (s.given == lost)
		if e.scope&attacks != 0 && (seemsIllegal || seemsMate) {
			if r := s.model.attack(&s.p, man, e.fault); r != nil {
				yield(attackBy(&s.p, man, r))
			}
		}
	}
}

// refutations yields the attacks by which an enemy man would forbid all of the
// moves that decide the position.
func (e allowing) refutations(s *example, man int, yield func(...event)) {
	var group []event
	for _, o := range s.decisive() {
		if int(o.victim) == man {
			return
		}
		next := s.after(o.move)
		attacker := next.manAt(s.p.at[man])
		r := s.model.attack(&next, attacker, e.fault)
		if r == nil {
			return
		}
		group = append(group, attackBy(new(next), attacker, r))
	}
	if group != nil {
		yield(group...)
	}
}

// enteringCheck allows moves into check, and finds some outcome in the table's
// place for the illegal position.
type enteringCheck struct{ outcome outcome }

func (e enteringCheck) cost() float64 { return 3 * float64(number(e.outcome != draw)) }

func (e enteringCheck) apply(m *model, c class) {
	m.illegalMoves = append(m.illegalMoves, ruling{e.outcome, c})
}

func (e enteringCheck) habit(c class) string {
	if c.is("capture") {
		return "lets the king capture a protected man, and counts that as " + e.outcome.String()
	}
	return "allows " + c.describe("moves", "leave the king in check") + ", and counts them as " + e.outcome.String()
}

func (e enteringCheck) examples(s *example, yield func(...event)) {
	if s.changedBy(e.outcome.score(s.p.turn).in(1)) {
		for _, mv := range s.intoCheck {
			yield(event{p: &s.p, move: mv})
		}
	}
}

// rulingOnMoves takes some legal moves to end the game.
type rulingOnMoves struct{ outcome outcome }

func (e rulingOnMoves) cost() float64 { return 2 }

func (e rulingOnMoves) apply(m *model, c class) {
	m.legalMoves = append(m.legalMoves, ruling{e.outcome, c})
}

func (e rulingOnMoves) habit(c class) string {
	if c.is(promote) {
		return "counts any promotion as " + e.outcome.String()
	}
	return "counts as " + e.outcome.String() + " all " + c.describe("moves")
}

func (e rulingOnMoves) examples(s *example, yield func(...event)) {
	worth := s.asGiven(e.outcome.score(s.p.turn).in(1))
	if s.changedBy(worth) {
		for _, o := range s.options {
			yield(event{p: &s.p, move: o.move})
		}
	} else if better := s.above(s.given); s.unfit && better != nil && worth <= s.given {
		yield(s.events(better)...)
	} else if !s.unfit && worth < s.given && len(s.options) > 0 {
		yield(s.events(s.above(s.given - 1))...)
	}
}

// rulingOnPositions takes the game to be over in some positions.
type rulingOnPositions struct{ outcome outcome }

func (e rulingOnPositions) cost() float64 { return 0.25 }

func (e rulingOnPositions) apply(m *model, c class) {
	m.positions = append(m.positions, ruling{e.outcome, c})
}

func (e rulingOnPositions) habit(c class) string {
	for i, t := range c {
		if end, ok := map[string]string{isStalemate: "stalemate", isCheckmate: "checkmate"}[t.words]; ok {
			return slices.Concat(c[:i], c[i+1:]).describe("counts " + end + " as " + e.outcome.String())
		}
	}
	return c.describe("takes the game to be " + e.outcome.String())
}

func (e rulingOnPositions) examples(s *example, yield func(...event)) {
	if s.unfit == (e.outcome.score(s.p.turn) == s.given) {
		yield(event{p: &s.p})
	}
}

// A method is a mistake in how the whole game is solved.
type method struct {
	words string
	set   func(*model)
}

func (e *method) cost() float64           { return 3 }
func (e *method) apply(m *model, _ class) { e.set(m) }
func (e *method) habit(class) string      { return e.words }

var countingToExit = &method{"counts only the plies to a capture or a promotion", func(m *model) { m.countsToExit = true }}

func choosingWorst(side game.Color) *method {
	return &method{"gives " + side.String() + " the worst move instead of the best", func(m *model) { m.worstMove[side] = true }}
}

func endlessPlay(o outcome) *method {
	return &method{"counts endless play as " + o.String(), func(m *model) { m.endless = o }}
}

// otherPawn returns the mistake of taking the pawn from other rules, if it differs.
func otherPawn(rules, other *game.Rules, words string) (*method, bool) {
	var pawns [2]*piece
	differs := false
	for _, side := range []game.Color{game.White, game.Black} {
		rule, ok := rules.Piece(side, game.Pawn)
		if !ok {
			return nil, false
		}
		borrowed, _ := other.Piece(side, game.Pawn)
		own := newPiece(game.Pawn, rule)
		rule.Steps = borrowed.Steps
		pawns[side] = newPiece(game.Pawn, rule)
		differs = differs || !slices.Equal(own.attacks[noFault][:], pawns[side].attacks[noFault][:])
	}
	return &method{words, func(m *model) {
		m.pieces[idOf(game.White, game.Pawn)], m.pieces[idOf(game.Black, game.Pawn)] = pawns[game.White], pawns[game.Black]
		m.otherAttacks = true
	}}, differs
}
