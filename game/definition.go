package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A definition is the settings of a section without a parent. It leaves out most
// of what such a section has by default.
type definition struct{ strings.Builder }

func (d *definition) set(key, value string) { d.WriteString(key + " = " + value + "\n") }

func (d *definition) setUnless(usual, key, value string) {
	if value != usual {
		d.set(key, value)
	}
}

// definePlay writes the settings that decide the value of a position without
// castling rights, when no moves are counted.
func (v *variant) definePlay(baring Baring) string {
	var d definition
	for s := range v.slotsIn(allSlots) {
		value := v.letters(s.set())
		if s.custom() {
			value += ":" + v.pieces[s].betza
		}
		d.set(s.key(), value)
	}
	for c, side := range v.sides {
		color, usual := Color(c).String(), newSide(Color(c))
		d.set("promotionPawnTypes"+color, v.letters(side.promoters))
		d.set("promotionPieceTypes"+color, v.letters(side.promotions))
		d.set("enPassantTypes"+color, v.letters(side.enPassantTakers))
		d.setUnless(formatRegion(usual.promotionZone), "promotionRegion"+color, formatRegion(side.promotionZone))
		d.setUnless(formatRegion(usual.initialZone), "doubleStepRegion"+color, formatRegion(side.initialZone))
		d.setUnless(formatRegion(usual.enPassantZone), "enPassantRegion"+color, formatRegion(side.enPassantZone))
		if side.goal != 0 && len(v.kindsIn(side.goalPieces)) > 0 {
			d.set("flagRegion"+color, formatRegion(side.goal))
			d.setUnless(v.letters(allSlots), "flagPiece"+color, v.letters(side.goalPieces))
		}
	}
	d.setUnless(Draw.String(), "stalemateValue", v.stalemate.String())
	if baring != NoBaring {
		d.set("extinctionValue", "loss")
		d.set("extinctionPieceTypes", "*")
		d.set("extinctionPieceCount", "1")
		d.set("extinctionOpponentPieceCount", "2")
		d.set("extinctionClaim", fmt.Sprint(baring == BareKingMayReply))
	}
	v.defineUnsupported(&d)
	return d.String()
}

// defineUnsupported writes the settings that keep some men out of the endings.
func (v *variant) defineUnsupported(d *definition) {
	var lines []string
	for s, rule := range v.unsupportedSettings() {
		men := rule.bearsOn(v, White) | rule.bearsOn(v, Black)
		switch letters := v.letters(men); {
		case letters == "-", s.key == demotionKey:
		case s.key == "promotedPieceType": // what they become makes no difference
			lines = append(lines, s.key+" = "+strings.Join(strings.Split(letters, ""), ":k ")+":k")
		case s.key == "extinctionPseudoRoyal":
			lines = append(lines, s.String(), "extinctionPieceTypes = "+letters)
		default:
			lines = append(lines, s.String())
		}
	}
	for _, line := range slices.Sorted(slices.Values(lines)) {
		d.WriteString(line + "\n")
	}
}

// defineRest writes the settings that definePlay and defineHistory leave out.
func (v *variant) defineRest() string {
	var d definition
	d.setUnless("8/8/8/8/8/8/8/8 w - - 0 1", "startFen", v.firstRank(Black)+"/8/8/8/8/8/8/"+v.firstRank(White)+" w - - 0 1")
	for c, side := range v.sides {
		color, usual := Color(c).String(), newSide(Color(c))
		d.setUnless(v.letters(usual.zeroers), "nMoveRuleTypes"+color, v.letters(side.zeroers))
		d.setUnless(v.letters(usual.castlingRooks), "castlingRookPieces"+color, v.letters(side.castlingRooks))
	}
	d.setUnless(fmt.Sprint(usualMoveLimit), "nMoveRule", fmt.Sprint(v.moveLimit))
	d.setUnless("", countingKey, v.counting)
	if s, ok := v.unusualCastling(); ok {
		d.WriteString(s.String() + "\n")
	}
	return d.String()
}

// defineHistory writes the settings that ask what went before a position.
func (v *variant) defineHistory() string {
	var d definition
	d.setUnless(fmt.Sprint(usualRepetitions), "nFoldRule", fmt.Sprint(v.repetitions))
	if v.latest[demotionKey].isOneOf("true") {
		d.set(demotionKey, "true")
	}
	return d.String()
}

// firstRank returns a rank of a FEN, with the men that only startFen lets stand on
// their first rank.
func (v *variant) firstRank(c Color) string {
	var letters []byte
	for s := range v.slotsIn(v.promoters(c)) {
		if kind := v.pieces[s].kind; !v.usesFirstRank(c, s) && v.start().hasOnFirstRank(c, kind) {
			letters = append(letters, Man{Color: c, Kind: kind}.Letter())
		}
	}
	if empty := 8 - len(letters); empty > 0 {
		letters = append(letters, digits[empty])
	}
	return string(letters)
}

// letters is the inverse of parseLetters.
func (v *variant) letters(set slotSet) string {
	return cmp.Or(strings.ToLower(string(v.kindsIn(set))), "-")
}
