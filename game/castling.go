package game

import (
	"fmt"
	"slices"
	"strings"
)

// A Castling is one way to castle, written as the king's move, such as e1g1.
//
// It needs the right for RookFrom, and empty squares between king and rook. The
// king must not be in check on KingFrom, on the square that it crosses (with the
// king lifted from KingFrom and the rook still at home), or after the move. A
// right ends when the king or that rook moves, or the rook is captured.
type Castling struct {
	Rook                               Kind
	KingFrom, KingTo, RookFrom, RookTo Square
}

// Castlings returns the two castlings of chess for a side, the king's side first,
// or none if the rules lack them. The slice is shared, and must not be changed.
func (r *Rules) Castlings(c Color) []Castling { return r.castling[c].ways }

// A castlingRule is how one side castles.
type castlingRule struct {
	ways        []Castling
	whyNot      string // if there are no ways
	unsupported bool   // the variant castles, but not as chess does
}

func standardCastlings(c Color, rook Kind) []Castling {
	home := func(file byte) Square { return SquareAt(int(file-'a'), 7*int(c)) }
	return []Castling{
		{rook, home('e'), home('g'), home('h'), home('f')},
		{rook, home('e'), home('c'), home('a'), home('d')},
	}
}

// validateCastling refuses a right whose king or rook is not at home.
func (r *Rules) validateCastling(p Position) error {
	for rook := range p.Castling().All() {
		c := Color(rook.Rank() / 7)
		rule := r.castling[c]
		i := slices.IndexFunc(rule.ways, func(way Castling) bool { return way.RookFrom == rook })
		switch {
		case rule.unsupported:
			return fmt.Errorf("the rules %q have %s, so castling rights are not supported: write - for them", r.name, rule.whyNot)
		case len(rule.ways) == 0:
			return fmt.Errorf("%w: %v cannot castle, as the rules %q have %s", ErrIllegal, c, r.name, rule.whyNot)
		case i < 0:
			return fmt.Errorf("%w: the castling right %s is not for a rook in a corner", ErrIllegal, formatCastling(1<<rook))
		}
		way := rule.ways[i]
		for _, want := range []Man{{c, King, way.KingFrom}, {c, way.Rook, rook}} {
			if man, _ := p.At(want.Square); man != want {
				return fmt.Errorf("%w: the castling right %s needs %c on %v", ErrIllegal, formatCastling(1<<rook), want.Letter(), want.Square)
			}
		}
	}
	return nil
}

// castlingLetters are the letters of FEN's castling field, in its order: those
// for the corners, and then the files that Shredder-FEN writes.
const castlingLetters = "KHGFEDCBQAkhgfedcbqa"

// castlingRook returns the square that one of castlingLetters stands for.
func castlingRook(letter rune) Square {
	rank := 0
	if letter >= 'a' {
		rank, letter = 7, letter-'a'+'A'
	}
	switch letter {
	case 'K':
		letter = 'H'
	case 'Q':
		letter = 'A'
	}
	return SquareAt(int(letter-'A'), rank)
}

func formatCastling(rooks SquareSet) string {
	if rooks == 0 {
		return "-"
	}
	var field []rune
	for _, letter := range castlingLetters {
		if rook := castlingRook(letter); rooks.Has(rook) {
			field, rooks = append(field, letter), rooks&^(1<<rook)
		}
	}
	return string(field)
}

func parseCastling(field string) (rooks SquareSet, err error) {
	if field == "-" {
		return 0, nil
	}
	for _, letter := range field {
		if !strings.ContainsRune(castlingLetters, letter) {
			return 0, fmt.Errorf("the castling field is %q, not - or letters such as KQkq", excerpt(field))
		}
		rooks |= 1 << castlingRook(letter)
	}
	return rooks, nil
}

// usualCastling holds the keys that can make castling differ from that of chess,
// each with the values under which it does not.
var usualCastling = [...]struct{ key, values string }{
	{"cambodianMoves", "false"}, // it keeps rights of its own in the castling field
	{"castling", "true"},
	{"chess960", "false"},
	{"oppositeCastling", "false"},
	{"castlingRank", "1"},
	{"castlingKingFile", "e 5"},
	{"castlingKingsideFile", "g 7"},
	{"castlingQueensideFile", "c 3"},
	{"castlingRookKingsideFile", "h 8"},
	{"castlingRookQueensideFile", "a 1"},
	{"castlingKingPiece", "k"},
	{"castlingKingPieceWhite", "k"},
	{"castlingKingPieceBlack", "k"},
}

// unusualCastling returns the setting, if there is one, that turns castling off or
// makes it differ from that of chess.
func (v *variant) unusualCastling() (setting, bool) {
	for _, usual := range usualCastling {
		if s, ok := v.latest[usual.key]; ok && !s.isOneOf(usual.values) {
			return s, true
		}
	}
	return setting{}, false
}

// castling returns how a side castles, given which of its men are supported.
func (v *variant) castling(c Color, supported slotSet) castlingRule {
	if s, ok := v.unusualCastling(); ok {
		return castlingRule{whyNot: s.String(), unsupported: s.key != "castling"}
	}
	rooks := v.sides[c].castlingRooks
	switch kinds := v.kindsIn(rooks); {
	case len(kinds) == 0:
		return castlingRule{whyNot: "no castlingRookPieces"}
	case len(kinds) > 1:
		return castlingRule{whyNot: "several castlingRookPieces", unsupported: true}
	case len(v.kindsIn(rooks&supported&^v.promoters(c))) == 0:
		return castlingRule{whyNot: "castlingRookPieces that promote or are not supported", unsupported: true}
	default:
		return castlingRule{ways: standardCastlings(c, kinds[0])}
	}
}

// parseCastlingRooks takes a list that it cannot read for an empty one, which
// refuses castling rights and nothing else.
func (v *variant) parseCastlingRooks(text string) (slotSet, error) {
	rooks, _ := v.parseLetters(text)
	return rooks &^ kingSlot.set(), nil
}
