package game

import (
	"errors"
	"fmt"
	"maps"
	"strings"
)

// A variant is the sum of a section's settings and its ancestors'. Each key means
// what it does in Fairy-Stockfish, and keys act in the order that they do there,
// not in the file's.
type variant struct {
	pieces         [slotCount]pieceSetting
	slots          [len(kindOrder) + 1]slot // by kindPlaces: the last slot to take that letter
	sides          [2]side
	doubleStep     bool
	stalemate      Result
	moveLimit      int    // in moves of each side
	repetitions    int    // as for [Rules.RepetitionLimit]
	counting       string // "" for none
	extinction     extinction
	piecePromoters slotSet // the men that promote as in shogi

	// A bad value of these keys matters only if their rule is on.
	goalErr, extinctionErr error

	lineage []section
	latest  map[string]setting // the setting in force for each key
}

const (
	usualMoveLimit   = 50
	usualRepetitions = 3
)

// A pieceSetting fills a slot. Its kind is zero if the slot is empty.
type pieceSetting struct {
	kind  Kind
	betza string
	steps []Step // White's
	err   error  // why there are no steps
}

// A side holds the settings that may differ between White and Black.
type side struct {
	promoters, promotions, enPassantTakers          slotSet
	zeroers, castlingRooks, goalPieces              slotSet
	promotionZone, initialZone, enPassantZone, goal SquareSet
}

// newSide returns what a section without a parent starts from.
func newSide(c Color) side {
	return side{
		promoters:       pawnSlot.set(),
		enPassantTakers: pawnSlot.set(),
		zeroers:         pawnSlot.set(),
		castlingRooks:   rookSlot.set(),
		goalPieces:      allSlots,
		promotionZone:   ranksOf(c, 8, 8),
		initialZone:     ranksOf(c, 2, 2),
		enPassantZone:   allSquares,
	}
}

// inherit returns the variant of the last of a line of sections, each the parent
// of the next.
func inherit(lineage []section) (*variant, error) {
	v := &variant{
		sides:       [2]side{newSide(White), newSide(Black)},
		doubleStep:  true,
		stalemate:   Draw,
		moveLimit:   usualMoveLimit,
		repetitions: usualRepetitions,
		lineage:     lineage,
		latest:      map[string]setting{},
	}
	var generations []map[string]setting
	for _, s := range lineage {
		settings, err := s.settingsByKey()
		if err != nil {
			return nil, err
		}
		generations = append(generations, settings)
		maps.Copy(v.latest, settings)
	}
	// This comes first, so that a larger board is refused as such, and not for
	// the squares in its regions.
	err := v.checkSupported()
	for _, settings := range generations {
		v.apply(settingReader{settings, &err})
	}
	if err != nil {
		return nil, err
	}
	return v, v.readSteps()
}

// apply adds a section's settings to those of its ancestors.
func (v *variant) apply(r settingReader) {
	v.readPieces(r)
	v.readSide(r, White)
	v.readSide(r, Black)
	v.readDoubleStep(r)
	read(r, &v.piecePromoters, v.parsePiecePromotions, "promotedPieceType")
	read(r, &v.stalemate, parseResult, "stalemateValue")
	read(r, &v.moveLimit, parseCount, "nMoveRule")
	read(r, &v.repetitions, parseRepetitions, "nFoldRule")
	read(r, &v.counting, parseCounting, countingKey)
	v.readExtinction(r)
}

// readSteps parses each piece's Betza notation, and refuses any that is malformed.
func (v *variant) readSteps() error {
	for s := range v.slotsIn(allSlots) {
		piece := &v.pieces[s]
		var err error
		if piece.steps, err = parseBetza(piece.betza); err == nil {
			continue
		}
		if piece.err = v.latest[s.key()].refuse(err); !isNotSupported(err) {
			return piece.err
		}
	}
	return nil
}

func (v *variant) readPieces(r settingReader) {
	var defined slotSet
	for s := range slotCount {
		var piece pieceSetting
		if !read(r, &piece, s.parsePiece, s.key()) {
			continue
		}
		if piece.kind == 0 {
			v.remove(s)
			continue
		}
		if holder, taken := v.slotOf(piece.kind); taken {
			if defined.has(holder) {
				r.refuse(s.key(), fmt.Errorf("%s has the same letter", holder.key()))
			}
			v.remove(holder)
		}
		v.pieces[s], v.slots[kindPlaces[piece.kind]] = piece, s
		defined |= s.set()
		if strings.Contains(piece.betza, "e") {
			v.sides[White].enPassantTakers |= s.set()
			v.sides[Black].enPassantTakers |= s.set()
		}
	}
}

func (v *variant) remove(s slot) {
	v.pieces[s] = pieceSetting{}
	v.sides[White].promotions &^= s.set()
	v.sides[Black].promotions &^= s.set()
}

func (v *variant) slotOf(k Kind) (slot, bool) {
	s := v.slots[kindPlaces[k]]
	return s, k != 0 && v.pieces[s].kind == k
}

func (v *variant) readSide(r settingReader, c Color) {
	side, color := &v.sides[c], c.String()

	var promotionRank int
	if read(r, &promotionRank, parseRank, "promotionRank") {
		side.promotionZone = ranksOf(c, promotionRank, 8)
	}
	read(r, &side.promotionZone, parseRegion, "promotionRegion"+color)

	first, last := 2, 2
	hasFirst := read(r, &first, parseRank, "doubleStepRankMin")
	if read(r, &last, parseRank, "doubleStepRank") || hasFirst {
		side.initialZone = ranksOf(c, first, last)
	}
	read(r, &side.initialZone, parseRegion, "doubleStepRegion"+color)

	if read(r, &side.promoters, v.parseLetters, "pawnTypes") {
		side.enPassantTakers = side.promoters | pawnSlot.set()
	}
	read(r, &side.promoters, v.parseLetters, "promotionPawnTypes", "promotionPawnTypes"+color)
	side.promoters |= pawnSlot.set() // the standard pawn promotes, listed or not
	read(r, &side.promotions, v.parseLetters, "promotionPieceTypes", "promotionPieceTypes"+color)
	read(r, &side.enPassantTakers, v.parseLetters, "enPassantTypes", "enPassantTypes"+color)
	read(r, &side.enPassantZone, parseRegion, "enPassantRegion", "enPassantRegion"+color)
	read(r, &side.zeroers, v.parseLetters, "pawnTypes", "nMoveRuleTypes", "nMoveRuleTypes"+color)
	read(r, &side.castlingRooks, v.parseCastlingRooks, "castlingRookPiece", "castlingRookPieces", "castlingRookPieces"+color)
	read(r.keepingErrorIn(&v.goalErr), &side.goalPieces, v.parseGoalPiece, "flagPiece", "flagPiece"+color)
	read(r, &side.goal, parseRegion, strings.ToLower(color)+"Flag", "flagRegion", "flagRegion"+color)
}

// readDoubleStep follows the regions: turning the double step off empties them,
// for descendants too.
func (v *variant) readDoubleStep(r settingReader) {
	white, black := &v.sides[White].initialZone, &v.sides[Black].initialZone
	if read(r, &v.doubleStep, parseBool, "doubleStep") && v.doubleStep && *white|*black == 0 {
		r.refuse("doubleStep", errors.New("its regions are empty; set doubleStepRegionWhite and doubleStepRegionBlack too"))
	}
	if !v.doubleStep || *white|*black == 0 {
		v.doubleStep, *white, *black = false, 0, 0
	}
}
