package game

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"
)

// compile turns the variant of a section into rules, or refuses it.
func (v *variant) compile(heading section) (*Rules, error) {
	if err := v.checkKing(heading); err != nil {
		return nil, err
	}
	if err := v.checkGoals(); err != nil {
		return nil, err
	}
	baring, err := v.baring()
	if err != nil {
		return nil, err
	}
	r := &Rules{name: heading.name, stalemate: v.stalemate, baring: baring, moveLimit: 2 * v.moveLimit, definition: v.definition(heading.name)}
	for s := range v.slotsIn(allSlots) {
		steps, err := parseBetza(v.pieces[s].betza)
		if err != nil {
			return nil, v.latest[s.key()].refuse(err)
		}
		kind := v.pieces[s].kind
		for c := range v.sides {
			r.pieces[c][kindPlaces[kind]] = v.piece(Color(c), s, steps)
		}
		if kind != King {
			r.kinds = append(r.kinds, kind)
		}
	}
	for c := range v.sides {
		if err := v.checkPromotions(Color(c)); err != nil {
			return nil, heading.errorf("variant %q: %w", heading.name, err)
		}
		r.castlings[c], r.noCastling[c] = v.castlings(Color(c))
	}
	return r, nil
}

func (v *variant) checkKing(heading section) error {
	king := v.pieces[kingSlot]
	if king.kind == 0 {
		return heading.errorf("variant %q has no king, which is not supported; it needs king = k, or a parent such as chess", heading.name)
	}
	steps, err := parseBetza(king.betza)
	ordinary, _ := parseBetza("K")
	if err != nil || king.kind != King || !reflect.DeepEqual(steps, ordinary) {
		return v.latest[kingSlot.key()].refuse(errors.New("a king with other moves or another letter than k is not supported"))
	}
	return nil
}

func (v *variant) checkPromotions(c Color) error {
	side := v.sides[c]
	promoters := v.kindsIn(side.promoters)
	switch {
	case len(promoters) == 0 || side.promotionZone == 0:
		return nil
	case side.promoters.has(kingSlot):
		return errors.New("a king that promotes is not supported")
	case side.promotions.has(kingSlot):
		return errors.New("promotion to a king is not supported")
	}
	if both := v.kindsIn(side.promoters & side.promotions); len(both) > 0 {
		return fmt.Errorf("promotion to %v, which itself promotes, is not supported", both[0])
	}
	return nil
}

// piece returns how the men of a slot move, given White's steps. It leaves out
// steps and zones that can never apply, which would only hide symmetries.
func (v *variant) piece(c Color, s slot, steps []Step) *Piece {
	side := v.sides[c]
	p := &Piece{Betza: v.pieces[s].betza, Squares: allSquares}
	if !s.custom() {
		p.Name = s.key()
	}
	if s == kingSlot {
		p.Betza = "K" // however the file spells it
	}
	retreats := false
	for _, step := range steps {
		if step.Initial && side.initialZone == 0 {
			continue
		}
		if step.Initial {
			p.InitialZone = side.initialZone
		}
		if step.Captures && !step.Moves && side.enPassantTakers.has(s) && side.enPassantZone != 0 {
			step.EnPassant, p.EnPassantZone = true, side.enPassantZone
		}
		retreats = retreats || step.Leap.Ranks < 0
		if c == Black {
			step = step.turned()
		}
		p.Steps = append(p.Steps, step)
	}
	p.Steps = merged(p.Steps)
	if side.zeroers.has(s) {
		p.Steps = withZeroing(p.Steps)
	}
	if side.goalPieces.has(s) {
		p.Goal = side.goal
	}
	if side.promoters.has(s) && side.promotionZone != 0 {
		p.PromotionZone, p.Promotions = side.promotionZone, v.kindsIn(side.promotions)
		p.Squares &^= side.promotionZone
		if home := ranksOf(c, 1, 1); !retreats && side.initialZone&home == 0 {
			p.Squares &^= home
		}
	}
	return p
}

// turned returns the step as the other side makes it: turned half a circle, so
// that each side has its own left and right.
func (s Step) turned() Step {
	s.Leap = Offset{-s.Leap.Files, -s.Leap.Ranks}
	s.Via = slices.Clone(s.Via)
	for i, via := range s.Via {
		s.Via[i] = Offset{-via.Files, -via.Ranks}
	}
	return s
}

// slotsIn yields the slots of a set that are filled, in the order of material
// names.
func (v *variant) slotsIn(set slotSet) iter.Seq[slot] {
	return func(yield func(slot) bool) {
		for _, kind := range []Kind(kindOrder) {
			if s, ok := v.slotOf(kind); ok && set.has(s) && !yield(s) {
				return
			}
		}
	}
}

func (v *variant) kindsIn(set slotSet) []Kind {
	var kinds []Kind
	for s := range v.slotsIn(set) {
		kinds = append(kinds, v.pieces[s].kind)
	}
	return kinds
}

// definition writes the variant as a section without a parent, leaving out what
// such a section has by default.
func (v *variant) definition(name string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "[%s]\n", name)
	for s := range v.slotsIn(allSlots) {
		fmt.Fprintf(&text, "%s = %s", s.key(), v.letters(s.set()))
		if s.custom() {
			fmt.Fprintf(&text, ":%s", v.pieces[s].betza)
		}
		text.WriteByte('\n')
	}
	defaults := newVariant().sides
	for c, side := range v.sides {
		color := Color(c)
		fmt.Fprintf(&text, "promotionPawnTypes%v = %s\n", color, v.letters(side.promoters))
		fmt.Fprintf(&text, "promotionPieceTypes%v = %s\n", color, v.letters(side.promotions))
		fmt.Fprintf(&text, "enPassantTypes%v = %s\n", color, v.letters(side.enPassantTakers))
		writeRegion := func(key string, region, usual SquareSet) {
			if region != usual {
				fmt.Fprintf(&text, "%s%v = %s\n", key, color, formatRegion(region))
			}
		}
		writeRegion("promotionRegion", side.promotionZone, defaults[c].promotionZone)
		writeRegion("doubleStepRegion", side.initialZone, defaults[c].initialZone)
		writeRegion("enPassantRegion", side.enPassantZone, defaults[c].enPassantZone)
		writeRegion("flagRegion", side.goal, 0)
		writeLetters := func(key string, set, usual slotSet) {
			if v.letters(set) != v.letters(usual) {
				fmt.Fprintf(&text, "%s%v = %s\n", key, color, v.letters(set))
			}
		}
		writeLetters("flagPiece", side.goalPieces, allSlots)
		writeLetters("nMoveRuleTypes", side.zeroers, defaults[c].zeroers)
		writeLetters("castlingRookPieces", side.castlingRooks, defaults[c].castlingRooks)
	}
	if v.stalemate != Draw {
		fmt.Fprintf(&text, "stalemateValue = %v\n", v.stalemate)
	}
	if v.moveLimit != newVariant().moveLimit {
		fmt.Fprintf(&text, "nMoveRule = %d\n", v.moveLimit)
	}
	if s, ok := v.unusualCastling(); ok {
		fmt.Fprintln(&text, s)
	}
	if baring, _ := v.baring(); baring != NoBaring {
		text.WriteString("extinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 1\nextinctionOpponentPieceCount = 2\n")
		fmt.Fprintf(&text, "extinctionClaim = %t\n", baring == BareKingMayReply)
	}
	return text.String()
}

// letters is the inverse of parseLetters.
func (v *variant) letters(set slotSet) string {
	return cmp.Or(strings.ToLower(string(v.kindsIn(set))), "-")
}
