package game

import (
	"errors"
)

// A Baring says what becomes of a side that is left with only its king.
//
// Unless it is NoBaring, a bare king that waits has lost to a side that has more.
// So has a bare king that is to move, except that under BareKingMayReply it plays
// on against a king and exactly one man, which it may take. King against king
// plays on. This is judged before [Piece] goals, checkmate and stalemate.
type Baring uint8

// The rules of baring.
const (
	NoBaring Baring = iota
	BareKingLoses
	BareKingMayReply
)

// Baring returns what becomes of a side that is left with only its king.
func (r *Rules) Baring() Baring { return r.baring }

// An extinction holds the keys of the rule that a side loses with its last men of
// some kinds. Only baring the king is supported.
type extinction struct {
	value                Result // Unknown if the rule is off
	pieces               slotSet
	count, opponentCount int
	claim                bool
}

func (v *variant) readExtinction(r settingReader) {
	e := &v.extinction
	read(r, &e.value, parseResultOrNone, "extinctionValue")
	r = r.keepingErrorIn(&v.extinctionErr)
	read(r, &e.pieces, v.parseLettersOrAll, "extinctionPieceTypes")
	read(r, &e.count, parseCount, "extinctionPieceCount")
	read(r, &e.opponentCount, parseCount, "extinctionOpponentPieceCount")
	read(r, &e.claim, parseBool, "extinctionClaim")
}

func (v *variant) baring() (Baring, error) {
	switch e := v.extinction; {
	case e.value == Unknown:
		return NoBaring, nil
	case v.extinctionErr != nil:
		return 0, v.extinctionErr
	case e.pieces == 0 || v.latest["extinctionPseudoRoyal"].isOneOf("true"): // royal men are never captured
		return NoBaring, nil
	case e.value != Loss || e.pieces != allSlots || e.count != 1 || e.opponentCount != 2:
		return 0, v.latest["extinctionValue"].refuse(errNotSupported("an end by extinction, other than baring the king as in shatranj,"))
	case e.claim:
		return BareKingMayReply, nil
	}
	return BareKingLoses, nil
}

func (v *variant) checkGoals() error {
	if v.sides[White].goal|v.sides[Black].goal == 0 {
		return nil
	}
	return v.goalErr
}

// parseGoalPiece reads one letter, or "*" for any man.
func (v *variant) parseGoalPiece(text string) (slotSet, error) {
	if len(text) != 1 || text == "-" {
		return 0, errors.New("want one letter, or * for any man")
	}
	return v.parseLettersOrAll(text)
}
