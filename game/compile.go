package game

import (
	"cmp"
	"iter"
	"reflect"
	"slices"
)

// compile turns the variant of a section into rules, or refuses it.
func (v *variant) compile(heading section) (*Rules, error) {
	baring, err := v.baring()
	if err = cmp.Or(v.checkKing(heading), v.checkGoals(), err); err != nil {
		return nil, err
	}
	r := &Rules{
		name: heading.name, stalemate: v.stalemate, baring: baring,
		moveLimit: 2 * v.moveLimit, repetitions: v.repetitions, counting: v.counting,
	}
	for c := range Black + 1 {
		causes := v.unsupportedMen(c, heading)
		if causes[kingSlot] != nil {
			return nil, causes[kingSlot]
		}
		var supported slotSet
		for s := range v.slotsIn(allSlots) {
			if place := kindPlaces[v.pieces[s].kind]; causes[s] == nil {
				r.pieces[c][place], supported = v.piece(c, s), supported|s.set()
			} else {
				r.remarks.unsupported[c][place] = causes[s]
			}
		}
		r.castling[c] = v.castling(c, supported)
	}
	for _, kind := range v.kindsIn(allSlots &^ kingSlot.set()) {
		if r.piece(White, kind) != nil || r.piece(Black, kind) != nil {
			r.kinds = append(r.kinds, kind)
		}
	}
	r.play = v.definePlay(baring)
	r.tables = "[" + heading.name + "]\n" + r.play + v.defineRest()
	r.definition = r.tables + v.defineHistory()
	r.remarks.warnings, r.remarks.opening = v.warnings(r), v.opening()
	return r, nil
}

func (v *variant) checkKing(heading section) error {
	king := v.pieces[kingSlot]
	if king.kind == 0 {
		return heading.errorf("variant %q has no king, which is not supported; it needs king = k, or a parent such as chess", heading.name)
	}
	if ordinary, _ := parseBetza("K"); king.kind != King || !reflect.DeepEqual(king.steps, ordinary) {
		return v.latest[kingSlot.key()].refuse(errNotSupported("a king with other moves or another letter than k"))
	}
	return nil
}

// piece returns how the men of a slot move. It leaves out steps and zones that can
// never apply, which would only hide symmetries.
func (v *variant) piece(c Color, s slot) *Piece {
	side := v.sides[c]
	p := &Piece{Betza: v.pieces[s].betza, Squares: allSquares}
	if !s.custom() {
		p.Name = s.key()
	}
	if s == kingSlot {
		p.Betza = "K" // however the file spells it
	}
	for _, step := range v.pieces[s].steps {
		if step.Initial && side.initialZone == 0 {
			continue
		}
		if step.Initial {
			p.InitialZone = side.initialZone
		}
		if step.Captures && !step.Moves && side.enPassantTakers.has(s) && side.enPassantZone != 0 {
			step.EnPassant, p.EnPassantZone = true, side.enPassantZone
		}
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
	if v.promoters(c).has(s) {
		p.PromotionZone, p.Promotions = side.promotionZone, v.kindsIn(side.promotions)
		p.Squares &^= side.promotionZone
		if !v.usesFirstRank(c, s) && !v.start().hasOnFirstRank(c, v.pieces[s].kind) {
			p.Squares &^= ranksOf(c, 1, 1)
		}
	}
	return p
}

// usesFirstRank reports whether a man can step back, or has a double step region
// that reaches its first rank.
func (v *variant) usesFirstRank(c Color, s slot) bool {
	zone := v.sides[c].initialZone
	return zone&ranksOf(c, 1, 1) != 0 || slices.ContainsFunc(v.pieces[s].steps, func(step Step) bool {
		return step.Leap.Ranks < 0 && (!step.Initial || zone != 0)
	})
}

// turned returns the step as the other side makes it: turned half a circle, so
// that each side has its own left and right.
func (s Step) turned() Step {
	s.Leap = s.Leap.times(-1)
	s.Via = slices.Clone(s.Via)
	for i, via := range s.Via {
		s.Via[i] = via.times(-1)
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
