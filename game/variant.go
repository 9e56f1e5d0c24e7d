package game

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A variant is the sum of a section's settings and its ancestors'. Each key means
// what it does in Fairy-Stockfish, and keys act in the order that they do there,
// not in the file's.
type variant struct {
	pieces     [slotCount]pieceSetting
	sides      [2]side
	doubleStep bool
	stalemate  Result
	moveLimit  int // in moves of each side
	extinction extinction

	latest map[string]setting // the setting in force for each key
}

// A pieceSetting fills a slot. Its kind is zero if the slot is empty.
type pieceSetting struct {
	kind  Kind
	betza string
}

// A side holds the settings that may differ between White and Black.
type side struct {
	promoters, promotions, enPassantTakers    slotSet
	promotionZone, initialZone, enPassantZone SquareSet
	zeroers, castlingRooks, goalPieces        slotSet
	goal                                      SquareSet
}

// newVariant returns what a section without a parent starts from.
func newVariant() *variant {
	v := &variant{doubleStep: true, stalemate: Draw, moveLimit: 50, latest: map[string]setting{}}
	for c := range v.sides {
		v.sides[c] = side{
			promoters:       pawnSlot.set(),
			enPassantTakers: pawnSlot.set(),
			zeroers:         pawnSlot.set(),
			castlingRooks:   rookSlot.set(),
			goalPieces:      allSlots,
			promotionZone:   ranksOf(Color(c), 8, 8),
			initialZone:     ranksOf(Color(c), 2, 2),
			enPassantZone:   allSquares,
		}
	}
	return v
}

// inherit returns the variant of the last of a line of sections, each the parent
// of the next.
func inherit(lineage []section) (*variant, error) {
	v := newVariant()
	readers := make([]settingReader, len(lineage))
	for i, s := range lineage {
		settings, err := s.settingsByKey()
		if err != nil {
			return nil, err
		}
		readers[i].settings = settings
		maps.Copy(v.latest, settings)
	}
	// This comes first, so that a larger board is refused as such, and not for
	// the squares in its regions.
	if err := checkSupported(v.latest); err != nil {
		return nil, err
	}
	for _, r := range readers {
		if err := v.apply(&r); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// apply adds a section's settings to those of its ancestors.
func (v *variant) apply(r *settingReader) error {
	v.readPieces(r)
	for c := range v.sides {
		v.readSide(r, Color(c))
	}
	v.readDoubleStep(r)
	read(r, &v.stalemate, parseResult, "stalemateValue")
	read(r, &v.moveLimit, parseCount, "nMoveRule")
	v.readExtinction(r)
	return r.err
}

// implementedKeys are those that apply reads, besides the pieces.
const implementedKeys = `
	pawnTypes promotionPawnTypes promotionPawnTypesWhite promotionPawnTypesBlack
	promotionPieceTypes promotionPieceTypesWhite promotionPieceTypesBlack
	promotionRank promotionRegionWhite promotionRegionBlack
	doubleStep doubleStepRank doubleStepRankMin doubleStepRegionWhite doubleStepRegionBlack
	enPassantTypes enPassantTypesWhite enPassantTypesBlack
	enPassantRegion enPassantRegionWhite enPassantRegionBlack
	stalemateValue nMoveRule nMoveRuleTypes nMoveRuleTypesWhite nMoveRuleTypesBlack
	castling chess960 oppositeCastling castlingRank
	castlingKingsideFile castlingQueensideFile castlingRookKingsideFile castlingRookQueensideFile
	castlingKingFile castlingKingPiece castlingKingPieceWhite castlingKingPieceBlack
	castlingRookPiece castlingRookPieces castlingRookPiecesWhite castlingRookPiecesBlack
	extinctionValue extinctionClaim extinctionPieceTypes extinctionPieceCount extinctionOpponentPieceCount
	flagRegion flagRegionWhite flagRegionBlack whiteFlag blackFlag
	flagPiece flagPieceWhite flagPieceBlack flagPieceCount flagMove flagPieceSafe`

func (v *variant) readPieces(r *settingReader) {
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
		v.pieces[s] = piece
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
	i := slices.IndexFunc(v.pieces[:], func(p pieceSetting) bool { return p.kind == k })
	return slot(i), i >= 0
}

func (v *variant) readSide(r *settingReader, c Color) {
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
	read(r, &side.castlingRooks, v.parseLetters, "castlingRookPiece", "castlingRookPieces", "castlingRookPieces"+color)
	read(r, &side.goalPieces, v.parseGoalPiece, "flagPiece", "flagPiece"+color)
	read(r, &side.goal, parseRegion, strings.ToLower(color)+"Flag", "flagRegion", "flagRegion"+color)
}

// readDoubleStep follows the regions: turning the double step off empties them,
// for descendants too.
func (v *variant) readDoubleStep(r *settingReader) {
	white, black := &v.sides[White].initialZone, &v.sides[Black].initialZone
	if read(r, &v.doubleStep, parseBool, "doubleStep") && v.doubleStep && *white|*black == 0 {
		r.refuse("doubleStep", errors.New("its regions are empty; set doubleStepRegionWhite and doubleStepRegionBlack too"))
	}
	if !v.doubleStep || *white|*black == 0 {
		v.doubleStep, *white, *black = false, 0, 0
	}
}
