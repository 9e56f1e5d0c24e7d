package game

import (
	"errors"
	"fmt"
	"slices"
)

// Rules say how each kind of man moves and how the game ends. All else is
// as in chess: the board, the kings, check, and repetition as a draw.
//
// Rules never change, and are safe for concurrent use.
type Rules struct {
	name       string
	definition string
	kinds      []Kind
	pieces     [2][len(kindOrder) + 1]*Piece // by colour and kindPlaces; nil if absent
	stalemate  Result
	baring     Baring
	moveLimit  int
	castlings  [2][]Castling
	noCastling [2]string // why a side has no castlings
}

// Name returns the name of the variant, such as "chess".
func (r *Rules) Name() string { return r.name }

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

// ValidateMaterial refuses an ending with a kind of man that the rules lack.
func (r *Rules) ValidateMaterial(m Material) error {
	if m.Len() == 0 {
		return errors.New("the material has no men")
	}
	for _, man := range m.Men() {
		if r.piece(man.Color, man.Kind) == nil {
			return fmt.Errorf("material %v: %w", m, r.errNoSuchKind(man.Kind))
		}
	}
	return nil
}

// Validate refuses a position with a kind of man that the rules lack, a man where
// it cannot stand, a right to castle whose king or rook is not at home, or an en
// passant right that no last move could have given. The error wraps [ErrIllegal].
// Validate knows nothing of check.
func (r *Rules) Validate(p Position) error {
	if p.Len() == 0 {
		return fmt.Errorf("%w: it has no men", ErrIllegal)
	}
	for man := range p.Men() {
		piece := r.piece(man.Color, man.Kind)
		if piece == nil {
			return fmt.Errorf("%w: %w", ErrIllegal, r.errNoSuchKind(man.Kind))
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
