package game

import (
	"cmp"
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

	// latest holds the setting in force for each key. An unsupported one is
	// refused only at the end, as a descendant may turn it off.
	latest map[string]setting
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
}

// newVariant returns what a section without a parent starts from.
func newVariant() *variant {
	v := &variant{doubleStep: true, stalemate: Draw, latest: map[string]setting{}}
	for c := range v.sides {
		v.sides[c] = side{
			promoters:       pawnSlot.set(),
			enPassantTakers: pawnSlot.set(),
			promotionZone:   ranksOf(Color(c), 8, 8),
			initialZone:     ranksOf(Color(c), 2, 2),
			enPassantZone:   allSquares,
		}
	}
	return v
}

// apply adds a section's settings to those of its ancestors.
func (v *variant) apply(s section) error {
	settings, err := s.settingsByKey()
	if err != nil {
		return err
	}
	maps.Copy(v.latest, settings)
	r := &settingReader{settings: settings}
	v.readPieces(r)
	for c := range v.sides {
		v.readSide(r, Color(c))
	}
	v.readDoubleStep(r)
	read(r, &v.stalemate, parseResult, "stalemateValue")
	return r.err
}

// settingsByKey returns the settings that matter, each key once.
func (s section) settingsByKey() (map[string]setting, error) {
	if s.flaw != nil {
		return nil, s.flaw
	}
	settings := make(map[string]setting)
	for _, next := range s.settings {
		info, err := lookUpKey(next.key)
		earlier, repeated := settings[next.key]
		switch {
		case err != nil:
			return nil, next.refuse(err)
		case info.passedOver:
			continue
		case next.value == "":
			return nil, next.errorf("%s has no value; write - for none", excerpt(next.key))
		case repeated && earlier.value != next.value:
			return nil, next.refuse(fmt.Errorf("line %d gives this key another value", earlier.line))
		}
		settings[next.key] = next
	}
	return settings, nil
}

// A settingReader reads one section's settings, and keeps the first error.
type settingReader struct {
	settings map[string]setting
	err      error
}

func (r *settingReader) refuse(key string, cause error) {
	if r.err == nil {
		r.err = r.settings[key].refuse(cause)
	}
}

// read parses each of the keys that the section has into target, so that the
// last one counts, and reports whether there was any.
func read[T any](r *settingReader, target *T, parse func(string) (T, error), keys ...string) (found bool) {
	for _, key := range keys {
		s, ok := r.settings[key]
		if !ok {
			continue
		}
		if value, err := parse(s.value); err != nil {
			r.refuse(key, err)
		} else {
			*target, found = value, true
		}
	}
	return found
}

// implementedKeys are those that apply reads, besides the pieces.
const implementedKeys = `
	pawnTypes promotionPawnTypes promotionPawnTypesWhite promotionPawnTypesBlack
	promotionPieceTypes promotionPieceTypesWhite promotionPieceTypesBlack
	promotionRank promotionRegionWhite promotionRegionBlack
	doubleStep doubleStepRank doubleStepRankMin doubleStepRegionWhite doubleStepRegionBlack
	enPassantTypes enPassantTypesWhite enPassantTypesBlack
	enPassantRegion enPassantRegionWhite enPassantRegionBlack
	stalemateValue`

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

// checkSupported refuses the first setting in force that is not supported.
func (v *variant) checkSupported() error {
	byLine := func(a, b setting) int { return cmp.Or(a.line-b.line, cmp.Compare(a.key, b.key)) }
	for _, s := range slices.SortedFunc(maps.Values(v.latest), byLine) {
		info, _ := lookUpKey(s.key) // apply has refused unknown keys
		if err := info.check(s.value); err != nil {
			return s.refuse(err)
		}
	}
	return nil
}
