package game

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// A notSupportedError names a rule that is well formed, but that no solver plays by.
type notSupportedError string

func (e notSupportedError) Error() string { return string(e) + " is not supported" }

func errNotSupported(rule string) error { return notSupportedError(rule) }

// inOrder returns settings in the order of their lines, the built-in ones first.
func inOrder(settings map[string]setting) []setting {
	return slices.SortedFunc(maps.Values(settings), func(a, b setting) int {
		if a.builtIn == b.builtIn {
			return cmp.Compare(a.line, b.line)
		} else if a.builtIn {
			return -1
		}
		return 1
	})
}

// unsupportedSettings yields the settings in force that turn on an unsupported rule.
func (v *variant) unsupportedSettings() iter.Seq2[setting, *unsupportedRule] {
	return func(yield func(setting, *unsupportedRule) bool) {
		for _, s := range inOrder(v.latest) {
			if rule := knownKeys()[s.key].unsupported; rule != nil && !s.isOneOf(rule.harmless) && !yield(s, rule) {
				return
			}
		}
	}
}

// checkSupported refuses a rule that bears on every ending, whatever the pieces.
func (v *variant) checkSupported() error {
	for s, rule := range v.unsupportedSettings() {
		if rule.bearsOn == nil {
			return s.refuse(errNotSupported(rule.name))
		}
	}
	if v.start().hasWalls() {
		return v.latest["startFen"].refuse(errNotSupported(ruleWalls + " (*)"))
	}
	return nil
}

// unsupportedMen returns, for each slot of a side that no ending may hold, why not.
// If the king's is among them, no ending is left.
func (v *variant) unsupportedMen(c Color, heading section) (causes [slotCount]error) {
	refuse := func(men slotSet, cause error) {
		for s := range v.slotsIn(men) {
			causes[s] = cmp.Or(causes[s], cause)
		}
	}
	for s, rule := range v.unsupportedSettings() {
		refuse(rule.bearsOn(v, c), s.refuse(errNotSupported(rule.name)))
	}
	for s := range v.slotsIn(allSlots) {
		if err := v.pieces[s].err; err != nil {
			refuse(s.set(), err)
		}
	}

	promoters := v.promoters(c)
	refusePromoters := func(men slotSet, rule string) {
		refuse(promoters&men, heading.errorf("variant %q: %w", heading.name, errNotSupported(rule)))
	}
	refusePromoters(kingSlot.set(), "a king that promotes")
	for s := range v.slotsIn(v.sides[c].promotions) {
		switch kind := v.pieces[s].kind; {
		case s == kingSlot:
			refusePromoters(allSlots, "promotion to a king")
		case promoters.has(s):
			refusePromoters(allSlots, fmt.Sprintf("promotion to %v, which itself promotes,", kind))
		case causes[s] != nil:
			refuse(promoters&^kingSlot.set(), fmt.Errorf("it may promote to %v: %w", kind, causes[s]))
		}
	}
	return causes
}

func isNotSupported(err error) bool {
	_, ok := errors.AsType[notSupportedError](err)
	return ok
}

// The rest of this file says which men the unsupported rules bear on.

func only(c Color, s slot) func(*variant, Color) slotSet {
	return func(_ *variant, side Color) slotSet { return slotsIf(side == c, s.set()) }
}

func slotsIf(condition bool, set slotSet) slotSet {
	if condition {
		return set
	}
	return 0
}

// droppers is nobody if the drops serve to bring in men that start in hand, since
// an ending comes after that. The special moves of cambodianMoves also use gating.
func (v *variant) droppers(Color) slotSet {
	return slotsIf(!v.start().hasMenInHand() && !v.latest["cambodianMoves"].isOneOf("true"), allSlots)
}

func (v *variant) goalSeekers(c Color) slotSet {
	return slotsIf(v.sides[c].goal != 0, v.sides[c].goalPieces)
}

func (v *variant) pseudoRoyals(Color) slotSet { return v.extinction.pieces }

func (v *variant) promoters(c Color) slotSet {
	return slotsIf(v.sides[c].promotionZone != 0, v.sides[c].promoters)
}

// shogiPawnMakers are the men whose promotion Fairy-Stockfish takes for the drop
// of a shogi pawn.
func (v *variant) shogiPawnMakers(c Color) slotSet {
	return slotsIf(v.sides[c].promotions.has(shogiPawnSlot), v.promoters(c))
}
