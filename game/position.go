package game

import (
	"errors"
	"fmt"
	"iter"
)

// ErrIllegal is wrapped by every error that refuses a position under some rules.
var ErrIllegal = errors.New("illegal position")

// A Position is a king of each colour and up to four other men on distinct
// squares, the side to move, and any rights to castle and to capture en passant.
// It has no clock. Equal positions compare equal with ==.
//
// Whether a position is legal depends on the rules, and each solver decides it.
// The zero Position has no men and is legal under none.
type Position struct {
	// The compiler keeps a struct of up to four fields in registers.
	men      roster
	castling uint16 // the rooks' files on rank 1, and above them those on rank 8
	turn     Color
	passing  struct{ from, to Square } // the last move, if it may be answered en passant
}

// NewPosition places men, given in any order.
func NewPosition(turn Color, men ...Man) (Position, error) {
	if turn > Black {
		return Position{}, errors.New("the side to move must be White or Black")
	}
	r, err := newRoster(men)
	if err != nil {
		return Position{}, err
	}
	var occupied SquareSet
	for _, m := range men {
		if occupied.Has(m.Square) {
			return Position{}, fmt.Errorf("two men stand on %v", m.Square)
		}
		occupied |= 1 << m.Square
	}
	return Position{men: r, turn: turn}, nil
}

// Turn returns the side to move.
func (p Position) Turn() Color { return p.turn }

// Len returns the number of men.
func (p Position) Len() int { return p.men.len() }

// Man returns man i, for i from 0 to Len()-1. The order is that of the
// material's name, and like men are in the order of their squares.
func (p Position) Man(i int) Man { return p.men.man(i) }

// Men yields the men in the order of [Position.Man].
func (p Position) Men() iter.Seq[Man] {
	return func(yield func(Man) bool) {
		for i := range p.Len() {
			if !yield(p.Man(i)) {
				return
			}
		}
	}
}

// At returns the man on s, if there is one.
func (p Position) At(s Square) (Man, bool) {
	for m := range p.Men() {
		if m.Square == s {
			return m, true
		}
	}
	return Man{}, false
}

// Material returns the ending that p belongs to.
func (p Position) Material() Material { return Material{p.men &^ squareFields} }

// EnPassant returns the last move, if the man that made it may be captured on
// the squares that it passed.
func (p Position) EnPassant() (last Move, ok bool) {
	return Move{From: p.passing.from, To: p.passing.to}, p.passing.from != p.passing.to
}

// WithEnPassant returns p with the right to answer last en passant. The zero
// Move takes the right away.
func (p Position) WithEnPassant(last Move) Position {
	p.passing.from, p.passing.to = last.From, last.To
	return p
}

// Castling returns the squares of the rooks that may still castle.
func (p Position) Castling() SquareSet {
	return SquareSet(p.castling&0xff) | SquareSet(p.castling>>8)<<56
}

// WithCastling returns p with the right to castle for just the rooks on the given
// squares. Only squares of the first and last ranks count.
func (p Position) WithCastling(rooks SquareSet) Position {
	p.castling = uint16(rooks&0xff | rooks>>56<<8)
	return p
}

// String returns the first four fields of p's FEN. It differs from [Rules.FEN]
// only in the order of the squares in the en passant field, after a move that is no
// double step along a file.
func (p Position) String() string {
	last, ok := p.EnPassant()
	switch {
	case !ok:
		return formatFEN(p, "-")
	case last.isDoubleStep():
		return formatFEN(p, joinSquares(last.passed()))
	}
	return formatFEN(p, joinSquares(last.trail()))
}

// Board returns the men of p on a board.
func (p Position) Board() Board {
	var b Board
	for m := range p.Men() {
		b[m.Square] = m.Letter()
	}
	return b
}
