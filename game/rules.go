package game

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Rules say how each kind of man moves and how the game ends. All else is
// as in chess: the board, the kings and check.
//
// Rules never change, and are safe for concurrent use.
type Rules struct {
	name       string
	definition string
	play       string // the part of the definition that SamePlay compares
	tables     string // the part that TableDefinition returns
	redefined  bool

	kinds       []Kind
	pieces      [2][len(kindOrder) + 1]*Piece // by colour and kindPlaces; nil if absent
	castling    [2]castlingRule
	stalemate   Result
	baring      Baring
	moveLimit   int
	repetitions int
	counting    string // the countingRule, or "" for none

	// remarks come from the file that the rules were read from, and are in no definition.
	remarks struct {
		unsupported [2][len(kindOrder) + 1]error
		warnings    []string
		opening     string // the FEN for Start
	}
}

// Name returns the name of the variant, such as "chess".
func (r *Rules) Name() string { return r.name }

// String returns the name, with what the reader of a result must know of it, as in
// "makruk (countingRule ignored)" or "chess (redefined)".
func (r *Rules) String() string {
	var notes []string
	if r.redefined {
		notes = append(notes, "redefined")
	}
	for _, key := range r.Ignored() {
		notes = append(notes, key+" ignored")
	}
	if notes == nil {
		return r.name
	}
	return r.name + " (" + strings.Join(notes, ", ") + ")"
}

// Redefined reports whether a file gave the name of a built-in variant to other
// rules.
func (r *Rules) Redefined() bool { return r.redefined }

// Ignored returns the keys of the variant's rules that no value takes into account,
// though they can change the result of a game: "countingRule", or none. For that, see
// [Rules.CountedCategory].
func (r *Rules) Ignored() []string {
	if r.Counts() {
		return []string{countingKey}
	}
	return nil
}

// Warnings returns a message, with its file and line, for each setting that
// Fairy-Stockfish reads otherwise.
func (r *Rules) Warnings() []string { return slices.Clone(r.remarks.warnings) }

// Unsupported returns an error for each kind of man that the variant has and the
// rules lack, such as a hopper, or a pawn that may promote to one. Only the endings
// with such a man are refused.
func (r *Rules) Unsupported() []error {
	var errs []error
	for _, kind := range []Kind(kindOrder) {
		white, black := r.errUnsupported(White, kind), r.errUnsupported(Black, kind)
		if err := cmp.Or(white, black); err != nil {
			errs = append(errs, err)
		}
	}
	return errs
}

// SamePlay reports whether two variants are defined alike in all that decides the
// distance to mate of a position without castling rights. Their names, move counts,
// limits on repetition and castling may differ.
func (r *Rules) SamePlay(other *Rules) bool { return r.play == other.play }

// SameLimits reports whether two variants draw alike by the clock, the count and repetition.
func (r *Rules) SameLimits(other *Rules) bool {
	return slices.Equal(limitLine.FindAllString(r.definition, -1), limitLine.FindAllString(other.definition, -1))
}

var limitLine = regexp.MustCompile(`(?m)^(nMoveRule|nFoldRule|` + countingKey + `).*`)

// SameGame reports whether two variants are defined alike in all but their names.
func (r *Rules) SameGame(other *Rules) bool {
	_, ours, _ := strings.Cut(r.definition, "\n")
	_, theirs, _ := strings.Cut(other.definition, "\n")
	return ours == theirs
}

// Kinds returns every kind but the king, in the order of material names.
func (r *Rules) Kinds() []Kind { return slices.Clone(r.kinds) }

// Piece returns how a side's men of a kind move, if the rules have that kind.
// All rules have the ordinary [King].
func (r *Rules) Piece(c Color, k Kind) (Piece, bool) {
	if p := r.piece(c, k); p != nil {
		return *p, true
	}
	return Piece{}, false
}

func (r *Rules) piece(c Color, k Kind) *Piece { return r.pieces[c][kindPlaces[k]] }

// Stalemate returns the result for a side that has no move and is not in check.
func (r *Rules) Stalemate() Result { return r.stalemate }

// Definition returns the rules as the text of a variants.ini file that needs no
// other. [ParseRules] reads it back to the same rules.
func (r *Rules) Definition() string { return r.definition }

// TableDefinition returns [Rules.Definition] without the keys that ask what went before a
// position, such as nFoldRule, and so bear on no table.
func (r *Rules) TableDefinition() string { return r.tables }

// ValidateMaterial refuses an ending with a kind of man that the rules lack.
func (r *Rules) ValidateMaterial(m Material) error {
	if m.Len() == 0 {
		return errors.New("the material has no men")
	}
	for _, man := range m.Men() {
		if r.piece(man.Color, man.Kind) == nil {
			return fmt.Errorf("material %v: %w", m, cmp.Or(r.errUnsupported(man.Color, man.Kind), r.errNoSuchKind(man.Kind)))
		}
	}
	return nil
}

// Validate refuses a position with a kind of man that the rules lack, a man where
// it cannot stand, a right to castle whose king or rook is not at home, or an en
// passant right that no last move could have given. The error wraps [ErrIllegal],
// unless the variant allows the position and only a man or its castling is not
// supported. Validate knows nothing of check.
func (r *Rules) Validate(p Position) error {
	if p.Len() == 0 {
		return fmt.Errorf("%w: it has no men", ErrIllegal)
	}
	for man := range p.Men() {
		piece := r.piece(man.Color, man.Kind)
		if piece == nil {
			return cmp.Or(r.errUnsupported(man.Color, man.Kind), fmt.Errorf("%w: %w", ErrIllegal, r.errNoSuchKind(man.Kind)))
		}
		if !piece.Squares.Has(man.Square) {
			return fmt.Errorf("%w: %v's pawn %c cannot stand on %v", ErrIllegal, man.Color, man.Letter(), man.Square)
		}
	}
	if last, ok := p.EnPassant(); ok && !slices.Contains(r.passingMoves(p), last) {
		return fmt.Errorf("%w: %v cannot just have played %v as a move that allows en passant", ErrIllegal, p.Turn().Other(), last)
	}
	return r.validateCastling(p)
}

func (r *Rules) errNoSuchKind(k Kind) error {
	return fmt.Errorf("the rules %q have no piece %v, only K%s", r.name, k, string(r.kinds))
}

// errUnsupported returns nil unless the variant has a man that the rules lack.
func (r *Rules) errUnsupported(c Color, k Kind) error {
	place := kindPlaces[k]
	switch cause := r.remarks.unsupported[c][place]; {
	case cause == nil:
		return nil
	case r.remarks.unsupported[c.Other()][place] == nil:
		return fmt.Errorf("no ending with %v's %v: %w", c, k, cause)
	default:
		return fmt.Errorf("no ending with %v: %w", k, cause)
	}
}
