package game

import (
	"errors"
	"fmt"
	"iter"
)

// ErrIllegal is wrapped by every error that refuses a position under some rules.
var ErrIllegal = errors.New("illegal position")

// A Position is a king of each colour and up to three other men on distinct
// squares, the side to move, and any right to capture en passant. There is no
// castling and no move count. Equal positions compare equal with ==.
//
// Whether a position is legal depends on the rules, and each solver decides it.
// The zero Position has no men and is legal under none.
type Position struct {
	men  roster
	turn Color
	// The last move, if it may be answered en passant; equal otherwise.
	passFrom, passTo Square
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
	return Move{From: p.passFrom, To: p.passTo}, p.passFrom != p.passTo
}

// WithEnPassant returns p with the right to answer last en passant. The zero
// Move takes the right away.
func (p Position) WithEnPassant(last Move) Position {
	p.passFrom, p.passTo = last.From, last.To
	return p
}

// Board returns the men of p on a board.
func (p Position) Board() Board {
	var b Board
	for m := range p.Men() {
		b[m.Square] = m.Letter()
	}
	return b
}
