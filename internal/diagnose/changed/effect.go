package changed

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Change is one mistake: an effect on a class of moves, attacks or positions.
type Change struct {
	Effect  Effect
	Class   Class
	Implied bool // the words of the next change cover it
}

func (c Change) Habit() string { return c.Effect.Habit(c.Class) }
func (c Change) Cost() float64 { return c.Effect.Cost() + c.Class.Cost() }

// IsMistake reports whether a finding names the change as a mistake.
func (c Change) IsMistake() bool { return !c.Implied && c.Effect != Effect(Mirroring) }

// Plausible rules out roundabout ways of giving a wrong verdict where the game ends:
// illegal moves just when there is no legal one, and stray steps in every direction.
func (c Change) Plausible() bool {
	e, ok := c.Effect.(Allowing)
	tests := func(features ...Feature) bool {
		return slices.ContainsFunc(c.Class, func(t *Test) bool { return slices.Contains(features, t.Feature) })
	}
	return !ok || !tests(TheStatus) && (e.Fault != StrayStep || tests(TheDirection, TheLength))
}

// An Effect is something that a solver may do wrong.
type Effect interface {
	apply(m *Model, c Class)
	// Habit completes "a solver that".
	Habit(c Class) string
	// Cost is on the scale of a test's. Of effects that give the same answers, the
	// plainer or narrower costs less, and so is the one reported.
	Cost() float64
}

// A Selective effect acts on a class, which is learned from examples.
type Selective interface {
	Effect
	// Examples yields each group of events such that the effect, acting on all of
	// the group, would make an unfit answer fit, or would make a fitting position unfit.
	Examples(s *Example, yield func(...Event))
}

// A Scope says whether a mistake is in making moves, in seeing checks, or in both.
type Scope uint8

const (
	Moves Scope = 1 << iota
	Attacks
	MovesAndAttacks = Moves | Attacks
)

func (s Scope) String() string { return [...]string{"", "moves", "attacks", "moves and attacks"}[s] }

// WithoutScope returns a value that is equal for effects that differ only in scope.
func WithoutScope(e Effect) Effect {
	switch e := e.(type) {
	case Ignoring:
		return Ignoring{}
	case Allowing:
		return Allowing{Fault: e.Fault}
	}
	return e
}

// SelectiveEffects returns the effects on the rules of the game.
func SelectiveEffects() []Selective {
	effects := []Selective{Allowing{StaysPut, Moves}, Allowing{EarlyPromotion, Moves}}
	for _, s := range []Scope{Moves, Attacks, MovesAndAttacks} {
		effects = append(effects, Ignoring{s})
		for _, f := range []Fault{ThroughMan, StrayStep, WrapsByIndex, WrapsSideways, WrapsEndways} {
			effects = append(effects, Allowing{f, s})
		}
	}
	for _, o := range outcomes {
		effects = append(effects, RulingOnPositions{o}, RulingOnMoves{o}, EnteringCheck{o})
	}
	return effects
}

// Ignoring leaves out legal moves, or real attacks.
type Ignoring struct{ Scope Scope }

func (e Ignoring) Cost() float64 { return float64(e.Scope) / 8 }

func (e Ignoring) apply(m *Model, c Class) {
	if e.Scope&Moves != 0 {
		m.ignoredMoves = append(m.ignoredMoves, c)
	}
	if e.Scope&Attacks != 0 {
		m.ignoredAttacks, m.otherAttacks = append(m.ignoredAttacks, c), true
	}
}

func (e Ignoring) Habit(c Class) string {
	if e.Scope == Moves && c.is(underpromote) {
		return "never underpromotes"
	}
	if c.ofPositions() {
		return c.describe("ignores all " + e.Scope.String())
	}
	return "ignores the " + c.describe(e.Scope.String())
}

func (e Ignoring) Examples(s *Example, yield func(...Event)) {
	if group := s.decisive(); e.Scope&Moves != 0 && group != nil {
		yield(s.events(group)...)
	}
	if e.Scope&Attacks == 0 {
		return
	}
	for _, mv := range s.intoCheck {
		if next := s.after(mv); s.changedBy(s.Model.Value(&next, s.Look).before()) {
			yield(s.checks(new(next), s.P.Turn)...)
		}
	}
	if checks := s.checks(&s.P, s.P.Turn); len(s.Options) == 0 && checks != nil {
		yield(checks...)
	}
}

// Allowing admits moves, or attacks, that have a fault.
type Allowing struct {
	Fault Fault
	Scope Scope
}

func (e Allowing) Cost() float64 {
	return float64(e.Scope)/8 + [faultCount]float64{StaysPut: 3, StrayStep: 1, WrapsSideways: 0.5, WrapsEndways: 0.5}[e.Fault]
}

func (e Allowing) apply(m *Model, c Class) {
	if e.Scope&Moves != 0 {
		m.extraMoves = append(m.extraMoves, allowance{e.Fault, c})
	}
	if e.Scope&Attacks != 0 {
		m.extraAttacks, m.otherAttacks = append(m.extraAttacks, allowance{e.Fault, c}), true
	}
}

func (e Allowing) Habit(c Class) string {
	if e.Fault == StrayStep {
		return "allows, beyond the rules, " + c.describe(e.Scope.String())
	}
	return "allows " + c.describe(e.Scope.String(), [faultCount]string{
		ThroughMan:     "pass through another man",
		WrapsByIndex:   "wrap round the side of the board as square numbers do",
		WrapsSideways:  "wrap round between files h and a",
		WrapsEndways:   "wrap round between ranks 8 and 1",
		StaysPut:       "stay on the same square",
		EarlyPromotion: "promote too early",
	}[e.Fault])
}

func (e Allowing) Examples(s *Example, yield func(...Event)) {
	for man, id := range s.P.in.Men {
		switch own := id.color() == s.P.Turn; {
		case own && e.Scope&Moves != 0:
			for _, mv := range s.Model.movesOf(nil, &s.P, man, e.Fault) {
				if s.changedBy(s.Model.worth(&s.P, mv, s.Look)) {
					yield(Event{p: &s.P, Move: mv})
				}
			}
		case !own && e.Scope&Attacks != 0:
			e.refutations(s, man, yield)
		}
		// A position that the program thinks illegal is most often left a draw, and
		// one with no move is mate if the king seems to be in check.
		seemsIllegal := id.color() == s.P.Turn && s.unfit == (s.Given == Drawn)
		seemsMate := id.color() != s.P.Turn && len(s.Options) == 0 && s.unfit == (s.Given == Lost)
		if e.Scope&Attacks != 0 && (seemsIllegal || seemsMate) {
			if r := s.Model.attack(&s.P, man, e.Fault); r != nil {
				yield(attackBy(&s.P, man, r))
			}
		}
	}
}

// refutations yields the attacks by which an enemy man would forbid all of the
// moves that decide the position.
func (e Allowing) refutations(s *Example, man int, yield func(...Event)) {
	var group []Event
	for _, o := range s.decisive() {
		if int(o.victim) == man {
			return
		}
		next := s.after(o.Move)
		attacker := next.manAt(s.P.at[man])
		r := s.Model.attack(&next, attacker, e.Fault)
		if r == nil {
			return
		}
		group = append(group, attackBy(new(next), attacker, r))
	}
	if group != nil {
		yield(group...)
	}
}

// EnteringCheck allows moves into check, and finds some outcome in the table's
// place for the illegal position.
type EnteringCheck struct{ Outcome Outcome }

func (e EnteringCheck) Cost() float64 { return 3 * float64(OneIf(e.Outcome != Draw)) }

func (e EnteringCheck) apply(m *Model, c Class) {
	m.illegalMoves = append(m.illegalMoves, ruling{e.Outcome, c})
}

func (e EnteringCheck) Habit(c Class) string {
	if c.is(capture) {
		return "lets the king capture a protected man, and counts that as " + e.Outcome.String()
	}
	return "allows " + c.describe("moves", "leave the king in check") + ", and counts them as " + e.Outcome.String()
}

func (e EnteringCheck) Examples(s *Example, yield func(...Event)) {
	if s.changedBy(e.Outcome.Score(s.P.Turn).In(1)) {
		for _, mv := range s.intoCheck {
			yield(Event{p: &s.P, Move: mv})
		}
	}
}

// RulingOnMoves takes some legal moves to end the game.
type RulingOnMoves struct{ outcome Outcome }

func (e RulingOnMoves) Cost() float64 { return 2 }

func (e RulingOnMoves) apply(m *Model, c Class) {
	m.legalMoves = append(m.legalMoves, ruling{e.outcome, c})
}

func (e RulingOnMoves) Habit(c Class) string {
	if c.is(promote) {
		return "counts any promotion as " + e.outcome.String()
	}
	return "counts as " + e.outcome.String() + " all " + c.describe("moves")
}

func (e RulingOnMoves) Examples(s *Example, yield func(...Event)) {
	worth := s.AsGiven(e.outcome.Score(s.P.Turn).In(1))
	if s.changedBy(worth) {
		for _, o := range s.Options {
			yield(Event{p: &s.P, Move: o.Move})
		}
	} else if better := s.above(s.Given); s.unfit && better != nil && worth <= s.Given {
		yield(s.events(better)...)
	} else if !s.unfit && worth < s.Given && len(s.Options) > 0 {
		yield(s.events(s.above(s.Given - 1))...)
	}
}

// RulingOnPositions takes the game to be over in some positions.
type RulingOnPositions struct{ outcome Outcome }

func (e RulingOnPositions) Cost() float64 { return 0.25 }

func (e RulingOnPositions) apply(m *Model, c Class) {
	m.positions = append(m.positions, ruling{e.outcome, c})
}

func (e RulingOnPositions) Habit(c Class) string {
	for i, t := range c {
		if end, ok := map[*Test]string{isStalemate: "stalemate", isCheckmate: "checkmate"}[t]; ok {
			return slices.Concat(c[:i], c[i+1:]).describe("counts " + end + " as " + e.outcome.String())
		}
	}
	return c.describe("takes the game to be " + e.outcome.String())
}

func (e RulingOnPositions) Examples(s *Example, yield func(...Event)) {
	if s.unfit == (e.outcome.Score(s.P.Turn) == s.Given) {
		yield(Event{p: &s.P})
	}
}

// A Method is a mistake in how the whole game is solved.
type Method struct {
	words string
	set   func(*Model)
}

func (e *Method) Cost() float64           { return 3 }
func (e *Method) apply(m *Model, _ Class) { e.set(m) }
func (e *Method) Habit(Class) string      { return e.words }

var CountingToExit = &Method{"counts only the plies to a capture or a promotion", func(m *Model) { m.CountsToExit = true }}

func ChoosingWorst(side game.Color) *Method {
	return &Method{"gives " + side.String() + " the worst move instead of the best", func(m *Model) { m.worstMove[side] = true }}
}

func EndlessPlay(o Outcome) *Method {
	return &Method{"counts endless play as " + o.String(), func(m *Model) { m.endless = o }}
}

// ForBothKings widens a change that ignores attacks of one king on the other. A
// view cannot judge that, as it knows no answer with the kings side by side.
func (c Change) ForBothKings() (Change, bool) {
	e, _ := c.Effect.(Ignoring)
	if e.Scope&Attacks == 0 || len(c.Class) == 0 || c.Class[0].Feature != TheMover || c.Class[0].Values&^eitherKing.Values != 0 {
		return c, false
	}
	return Change{Effect: e, Class: append(Class{eitherKing}, c.Class[1:]...)}, c.Class[0] != eitherKing
}
