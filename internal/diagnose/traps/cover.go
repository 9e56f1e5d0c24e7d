// Package traps chooses the tests that reject wrong programs: those on which a wrong
// solver of the catalogue fails, and those that depend on each class of move and position.
package traps

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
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
	first, second     changed.Feature
	firstIs, secondIs uint8
}

const (
	commonSample  = 12_000  // positions examined for every effect, which is slow
	rareSample    = 1 << 19 // for legal moves and check, where one position may be the test: all of three men
	sampleRun     = 4       // neighbours taken together; few, to keep the first positions varied
	checkInterval = 1024    // positions between looks at the context
)

// Cover returns a few positions of an ending of up to [changed.MaxMen] men. For each effect
// and each simple class of moves, attacks or positions, the answer to one of them
// depends on that class, if such a position is found. The deepest are among them.
func Cover(ctx context.Context, rules *game.Rules, tables changed.Tables, m game.Material, detail Detail, random *rand.Rand) ([]game.Position, error) {
	all := changed.NewEndings(ctx, rules, tables, m)
	results := changed.RightAnswers(all.Main, false).UnderRightRules()
	distances := (&changed.AnswerTable{Ending: all.Main, Given: all.Main.RightScores, Distances: true, Beyond: changed.RightValues}).UnderRightRules()

	effects, rare := coveredEffects(all.Main)
	c := covering{met: make(map[need]int)}
	var needs []need
	examined := 0
	for n := range results.Scattered(changed.Node(random.IntN(int(results.Size()))), rareSample, sampleRun) {
		if examined++; examined%checkInterval == 0 && all.Stopped() {
			break
		}
		if examined > commonSample {
			needs = appendNeeds(needs[:0], results.Example(n, false), effects[:rare])
		} else if needs = appendNeeds(needs[:0], results.Example(n, false), effects); detail == Distances {
			needs = appendNeeds(needs, distances.Example(n, false), effects)
		}
		c.offer(n, needs)
	}
	var positions []game.Position
	nodes := slices.Concat(c.needed(), deepest(distances), turnPair(results))
	for i, n := range nodes {
		if p := all.Main.Position(n); slices.Index(nodes, n) == i {
			positions = append(positions, p.Public())
		}
	}
	if all.Stopped() {
		return nil, all.Err
	}
	return positions, nil
}

// coveredEffects returns the effects whose classes are covered, and how many of the
// first are sought in every position.
func coveredEffects(e *changed.Ending) (effects []changed.Selective, rare int) {
	effects = []changed.Selective{changed.Ignoring{Scope: changed.Moves}, changed.EnteringCheck{Outcome: changed.Draw}}
	rare = len(effects)
	for _, other := range changed.SelectiveEffects() {
		// A mistake in both moves and attacks shows where one in either does.
		allowed, _ := other.(changed.Allowing)
		if allowed.Scope != changed.MovesAndAttacks && other != (changed.Ignoring{Scope: changed.MovesAndAttacks}) && !slices.Contains(effects, other) {
			effects = append(effects, other)
		}
	}
	return append(effects, changed.Misreadings(e)...), rare
}

// deepest returns a node with the longest distance for each side to move.
func deepest(t *changed.View) (nodes []changed.Node) {
	for _, first := range []changed.Node{0, t.TurnBit} {
		best := first
		for n := first; n < first+t.TurnBit; n++ {
			if t.Given[n].Plies() > t.Given[best].Plies() {
				best = n
			}
		}
		if t.Given[best].Plies() > 0 {
			nodes = append(nodes, t.Canonical(best))
		}
	}
	return nodes
}

// turnPair returns two nodes that differ in the side to move and in who wins, if
// there are any. They reject a program that remembers answers by the squares alone.
func turnPair(t *changed.View) []changed.Node {
	for white := range t.TurnBit {
		black := white | t.TurnBit
		if t.Counts(white) && t.Counts(black) && changed.OutcomeOf(t.Given[white], game.White) != changed.OutcomeOf(t.Given[black], game.Black) {
			return []changed.Node{white, black}
		}
	}
	return nil
}

// A covering is the nodes that have been chosen, with the needs that they meet.
type covering struct {
	nodes []changed.Node
	meets [][]need
	met   map[need]int // by how many of the nodes
}

// offer chooses a node if it is the first to meet some need.
func (c *covering) offer(n changed.Node, needs []need) {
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
func (c *covering) needed() (nodes []changed.Node) {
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
func appendNeeds(needs []need, s *changed.Example, effects []changed.Selective) []need {
	for i, e := range effects {
		e.Examples(s, func(group ...changed.Event) {
			actor := int(s.P.Turn)
			if group[0].Route != nil {
				actor = sharedValue(group, changed.TheMover)
			}
			for _, pair := range dimensions(e) {
				first, second := sharedValue(group, pair[0]), sharedValue(group, pair[1])
				if first != changed.Absent && second != changed.Absent {
					needs = append(needs, need{
						detail: Detail(s.Distances), effect: uint8(i), actor: uint8(actor),
						first: pair[0], second: pair[1], firstIs: uint8(first), secondIs: uint8(second),
					})
				}
			}
		})
	}
	return needs
}

// sharedValue returns the value that a feature has in all of some events, or Absent.
func sharedValue(group []changed.Event, f changed.Feature) int {
	value := group[0].Value(f)
	for _, e := range group[1:] {
		if e.Value(f) != value {
			return changed.Absent
		}
	}
	return value
}

// The pairs of features whose values make the classes to be covered. A feature that
// is paired with the side to move counts alone.
var (
	ofLegalMoves = [][2]changed.Feature{
		{changed.TheMover, changed.TheTurn}, {changed.TheDirection, changed.TheLength}, {changed.TheStart, changed.TheTurn}, {changed.TheEnd, changed.TheTurn},
		{changed.TheDirection, changed.TheStartRank}, {changed.TheDirection, changed.TheStartFile}, {changed.TheVictim, changed.TheTurn}, {changed.ThePromotion, changed.TheTurn},
		{changed.TheGap, changed.TheTurn}, {changed.TheRoom, changed.TheTurn},
	}
	ofOtherMoves = [][2]changed.Feature{{changed.TheDirection, changed.TheLength}, {changed.TheVictim, changed.TheTurn}, {changed.ThePromotion, changed.TheTurn}}
	ofChecks     = [][2]changed.Feature{{changed.TheDanger, changed.TheDirection}, {changed.TheDanger, changed.TheVictim}, {changed.TheDanger, changed.TheStartRank}, {changed.TheDanger, changed.TheStartFile}}
	ofStrays     = [][2]changed.Feature{{changed.TheDirection, changed.TheNearness}, {changed.TheNearness, changed.TheStartRank}}
	ofPositions  = [][2]changed.Feature{{changed.TheSquare, changed.TheTurn}, {changed.TheSquare + 1, changed.TheTurn}, {changed.TheSquare + 2, changed.TheTurn}, {changed.TheSquare + 3, changed.TheTurn}, {changed.TheStatus, changed.TheTurn}}
	ofReadings   = [][2]changed.Feature{{changed.TheTurn, changed.TheTurn}}
)

func dimensions(e changed.Selective) [][2]changed.Feature {
	switch e := e.(type) {
	case changed.Ignoring:
		return ofLegalMoves
	case changed.EnteringCheck:
		return ofChecks
	case changed.Allowing:
		if e.Fault == changed.StrayStep {
			return ofStrays
		}
	case changed.RulingOnPositions:
		return ofPositions
	case *changed.Misreport:
		return ofReadings
	}
	return ofOtherMoves
}
