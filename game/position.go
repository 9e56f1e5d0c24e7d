package game

import (
	"errors"
	"fmt"
	"iter"
	"unique"
)

// ErrIllegal is wrapped by every error that refuses a position under some rules.
var ErrIllegal = errors.New("illegal position")

// A Position is a king of each colour and up to thirty other men on distinct
// squares, the side to move, and any rights to castle and to capture en passant.
// It has no clock. Equal positions compare equal with ==.
//
// Whether a position is legal depends on the rules, and each solver decides it.
// The zero Position has no men and is legal under none.
type Position struct {
	// Solvers hold millions of positions, so one takes two words, and most have no tail.
	// The head's top bit is the side to move. Below it is a roster, and any rights are in
	// the tail; or else the crowded bits, the number of men and the rights, and the men
	// are in the tail. So a change of rights never copies a crowd.
	head uint64
	tail unique.Handle[tail] // equal tails are shared, and freed with their last position
}

// A tail is what a position's head has no room for.
type tail struct {
	men    crowd
	rights rights
}

// rights has the files of the rooks that may castle on rank 1 and on rank 8, and the
// ends of the move that may be answered en passant: a byte each, from the lowest.
type rights uint32

const (
	turnShift  = 63
	countShift = 32

	crowded = 7 << numberShift // no roster has so many white men
)

// NewPosition places men, given in any order.
func NewPosition(turn Color, men ...Man) (Position, error) {
	if turn > Black {
		return Position{}, errors.New("the side to move must be White or Black")
	}
	p, err := holding(men)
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
	p.head |= uint64(turn) << turnShift
	return p, nil
}

// holding returns a position of some men, with White to move.
func holding(men []Man) (Position, error) {
	if len(men) <= MaxMen {
		r, err := newRoster(men)
		return Position{head: uint64(r)}, err
	}
	c, err := newCrowd(men)
	return Position{crowded | uint64(len(men))<<countShift, unique.Make(tail{men: c})}, err
}

func (p Position) isCrowded() bool { return p.head&crowded == crowded }

func (p Position) roster() roster { return roster(p.head &^ (1 << turnShift)) }

func (p Position) rights() rights {
	switch {
	case p.tail == unique.Handle[tail]{}:
		return 0
	case p.isCrowded():
		return rights(p.head)
	}
	return p.tail.Value().rights
}

func (p Position) withRights(r rights) Position {
	switch {
	case p.isCrowded():
		return Position{p.head>>countShift<<countShift | uint64(r), p.tail}
	case r == 0:
		return Position{head: p.head}
	}
	return Position{p.head, unique.Make(tail{rights: r})}
}

// Turn returns the side to move.
func (p Position) Turn() Color { return Color(p.head >> turnShift) }

// Len returns the number of men.
func (p Position) Len() int {
	if p.isCrowded() {
		return int(uint8(p.head >> countShift))
	}
	return p.roster().len()
}

// Man returns man i, for i from 0 to Len()-1. The order is that of a
// material's name, and like men are in the order of their squares.
func (p Position) Man(i int) Man {
	if p.isCrowded() {
		return roster(p.tail.Value().men[i]).first()
	}
	return p.roster().man(i)
}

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

// Material returns the ending that p belongs to, or the zero Material if p has more
// than [MaxMen] men.
func (p Position) Material() Material {
	if p.isCrowded() {
		return Material{}
	}
	return Material{p.roster() &^ squareFields}
}

// WithinEnding returns an error that wraps [ErrTooManyMen] if p has more than [MaxMen]
// men, and so no solver takes it.
func (p Position) WithinEnding() error {
	if p.isCrowded() {
		return errTooManyMen(p.Len(), MaxMen)
	}
	return nil
}

// EnPassant returns the last move, if the man that made it may be captured on
// the squares that it passed.
func (p Position) EnPassant() (last Move, ok bool) {
	r := p.rights()
	last = Move{From: Square(r >> 16), To: Square(r >> 24)}
	return last, last.From != last.To
}

// WithEnPassant returns p with the right to answer last en passant. The zero
// Move takes the right away.
func (p Position) WithEnPassant(last Move) Position {
	return p.withRights(p.rights()&0xffff | rights(last.From)<<16 | rights(last.To)<<24)
}

// Castling returns the squares of the rooks that may still castle.
func (p Position) Castling() SquareSet {
	r := SquareSet(p.rights())
	return r&0xff | r>>8<<56
}

// WithCastling returns p with the right to castle for just the rooks on the given
// squares. Only squares of the first and last ranks count.
func (p Position) WithCastling(rooks SquareSet) Position {
	return p.withRights(p.rights()&^0xffff | rights(rooks&0xff|rooks>>56<<8))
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
