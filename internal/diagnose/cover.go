package diagnose

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Detail says what a program's answers hold.
type Detail bool

// The details.
const (
	Results   Detail = false
	Distances Detail = true // results, and perhaps the plies to mate
)

// A need is a class of events on which an effect may act: those in which one man,
// or one side, has given values of two features.
type need struct {
	detail            Detail
	effect, actor     uint8
	first, second     feature
	firstIs, secondIs uint8
}

// commonSample is how many positions are examined for every effect. More are for
// the effects on legal moves and on check, where one rare position may be the test.
const commonSample = 12_000

// Cover returns a few positions of an ending of up to [MaxMen] men. For each effect
// and each simple class of moves, attacks or positions, the answer to one of them
// depends on that class, if such a position is found. The deepest are among them.
func Cover(ctx context.Context, rules *game.Rules, tables Tables, m game.Material, detail Detail, random *rand.Rand) ([]game.Position, error) {
	all := newEndings(ctx, rules, tables, m)
	results := NewAnswers(m).answerTable(all).underRightRules()
	results.table = results.given
	distances := (&answerTable{ending: all.main, given: all.main.rightScores, distances: true, beyond: rightValues}).underRightRules()
	distances.table = distances.given

	effects, rare := coveredEffects(all.main)
	c := covering{met: make(map[need]int)}
	var needs []need
	examined := 0
	for n := range results.scattered(node(random.IntN(int(results.size()))), scanLimit, 4) {
		if examined++; examined%1024 == 0 && all.stopped() {
			break
		}
		if examined > commonSample {
			needs = results.example(n, false).appendNeeds(needs[:0], effects[:rare])
		} else if needs = results.example(n, false).appendNeeds(needs[:0], effects); detail == Distances {
			needs = distances.example(n, false).appendNeeds(needs, effects)
		}
		c.offer(n, needs)
	}
	var positions []game.Position
	nodes := slices.Concat(c.needed(), distances.deepest(), results.turnPair())
	for i, n := range nodes {
		if p := all.main.position(n); slices.Index(nodes, n) == i {
			positions = append(positions, p.public())
		}
	}
	if all.stopped() {
		return nil, all.err
	}
	return positions, nil
}

// coveredEffects returns the effects whose classes are covered, and how many of the
// first are sought in every position.
func coveredEffects(e *ending) (effects []selective, rare int) {
	effects = []selective{ignoring{moves}, enteringCheck{draw}}
	rare = len(effects)
	for _, other := range selectiveEffects() {
		// A mistake in both moves and attacks shows where one in either does.
		allowed, _ := other.(allowing)
		if allowed.scope != movesAndAttacks && other != (ignoring{movesAndAttacks}) && !slices.Contains(effects, other) {
			effects = append(effects, other)
		}
	}
	for _, misreading := range misreadings(e) {
		effects = append(effects, misreading)
	}
	return effects, rare
}

// deepest returns a node with the longest distance for each side to move.
func (t *answerTable) deepest() (nodes []node) {
	for _, first := range []node{0, t.turnBit} {
		best := first
		for n := first; n < first+t.turnBit; n++ {
			if t.given[n].plies() > t.given[best].plies() {
				best = n
			}
		}
		if t.given[best].plies() > 0 {
			nodes = append(nodes, t.canonical(best))
		}
	}
	return nodes
}

// turnPair returns two nodes that differ in the side to move and in who wins, if
// there are any. They reject a program that remembers answers by the squares alone.
func (t *answerTable) turnPair() []node {
	for white := range t.turnBit {
		black := white | t.turnBit
		if t.counts(white) && t.counts(black) && outcomeOf(t.given[white], game.White) != outcomeOf(t.given[black], game.Black) {
			return []node{white, black}
		}
	}
	return nil
}

// A covering is the nodes that have been chosen, with the needs that they meet.
type covering struct {
	nodes []node
	meets [][]need
	met   map[need]int // by how many of the nodes
}

// offer chooses a node if it is the first to meet some need.
func (c *covering) offer(n node, needs []need) {
	if !slices.ContainsFunc(needs, func(n need) bool { return c.met[n] == 0 }) {
		return
	}
	var distinct []need
	for _, n := range needs {
		if !slices.Contains(distinct, n) {
			distinct = append(distinct, n)
			c.met[n]++
		}
	}
	c.nodes, c.meets = append(c.nodes, n), append(c.meets, distinct)
}

// needed drops each node whose needs are all met by later ones, and returns the rest.
func (c *covering) needed() (nodes []node) {
	for i, n := range c.nodes {
		if slices.ContainsFunc(c.meets[i], func(n need) bool { return c.met[n] == 1 }) {
			nodes = append(nodes, n)
			continue
		}
		for _, n := range c.meets[i] {
			c.met[n]--
		}
	}
	return nodes
}

// appendNeeds appends the classes on which each effect would change the answer.
func (s *example) appendNeeds(needs []need, effects []selective) []need {
	for i, e := range effects {
		e.examples(s, func(group ...event) {
			actor := int(s.p.turn)
			if group[0].route != nil {
				actor = sharedValue(group, theMover)
			}
			for _, pair := range dimensions(e) {
				first, second := sharedValue(group, pair[0]), sharedValue(group, pair[1])
				if first != absent && second != absent {
					needs = append(needs, need{
						detail: Detail(s.distances), effect: uint8(i), actor: uint8(actor),
						first: pair[0], second: pair[1], firstIs: uint8(first), secondIs: uint8(second),
					})
				}
			}
		})
	}
	return needs
}

// sharedValue returns the value that a feature has in all of some events, or absent.
func sharedValue(group []event, f feature) int {
	value := group[0].value(f)
	for _, e := range group[1:] {
		if e.value(f) != value {
			return absent
		}
	}
	return value
}

// The pairs of features whose values make the classes to be covered. A feature that
// is paired with the side to move counts alone.
var (
	ofLegalMoves = [][2]feature{
		{theMover, theTurn}, {theDirection, theLength}, {theStart, theTurn}, {theEnd, theTurn},
		{theDirection, theStartRank}, {theDirection, theStartFile}, {theVictim, theTurn}, {thePromotion, theTurn},
		{theGap, theTurn}, {theRoom, theTurn},
	}
	ofOtherMoves = [][2]feature{{theDirection, theLength}, {theVictim, theTurn}, {thePromotion, theTurn}}
	ofChecks     = [][2]feature{{theDanger, theDirection}, {theDanger, theVictim}, {theDanger, theStartRank}, {theDanger, theStartFile}}
	ofStrays     = [][2]feature{{theDirection, theNearness}, {theNearness, theStartRank}}
	ofPositions  = [][2]feature{{theSquare, theTurn}, {theSquare + 1, theTurn}, {theSquare + 2, theTurn}, {theSquare + 3, theTurn}, {theStatus, theTurn}}
	ofReadings   = [][2]feature{{theTurn, theTurn}}
)

func dimensions(e selective) [][2]feature {
	switch e := e.(type) {
	case ignoring:
		return ofLegalMoves
	case enteringCheck:
		return ofChecks
	case allowing:
		if e.fault == strayStep {
			return ofStrays
		}
	case rulingOnPositions:
		return ofPositions
	case *misreport:
		return ofReadings
	}
	return ofOtherMoves
}
