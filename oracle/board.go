package oracle

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A board is a position in the form that the referee works on. One that lacks the
// kings is a [game.Layout], and knows of no check and no castling move.
type board struct {
	referee  *Referee
	count    int
	occupied game.SquareSet
	turn     game.Color
	last     game.Move           // the move that may be answered en passant, or zero
	castling game.SquareSet      // the rooks that may still castle
	slots    [game.FullBoard]man // the first count are in use, in any order
}

type man struct {
	*piece
	square game.Square
}

// A move is a [game.Move] together with what it does to a board.
type move struct {
	game.Move
	slot     uint8 // of the man that moves
	captures bool
	castles  bool
	victim   game.Square // differs from To only in a capture en passant
}

func (b *board) men() []man { return b.slots[:b.count] }

func (b *board) position() game.Position {
	var men [game.FullBoard]game.Man
	for i, m := range b.men() {
		men[i] = game.Man{Color: m.color, Kind: m.kind, Square: m.square}
	}
	p, err := game.NewPosition(b.turn, men[:b.count]...)
	if err != nil {
		panic("oracle: a board is no position: " + err.Error())
	}
	return p.WithEnPassant(b.last).WithCastling(b.castling)
}

// slotAt returns the slot of the man on s, or -1.
func (b *board) slotAt(s game.Square) int {
	return slices.IndexFunc(b.men(), func(m man) bool { return m.square == s })
}

// king returns the square of a side's king.
func (b *board) king(color game.Color) game.Square {
	for _, m := range b.men() {
		if m.kind == game.King && m.color == color {
			return m.square
		}
	}
	return 0
}

// checker returns a man that attacks the king of a colour, or nil.
func (b *board) checker(color game.Color) *man {
	king := b.king(color)
	for i, m := range b.men() {
		if m.color != color && m.attacks(king, b.occupied) {
			return &b.slots[i]
		}
	}
	return nil
}

// attacks reports whether m could capture on a square.
func (m man) attacks(s game.Square, occupied game.SquareSet) bool {
	return m.free[m.square].captures.Has(s) && m.reachFrom(m.square, occupied).captures.Has(s)
}

// legal reports whether the side that has just moved is out of check.
func (b *board) legal() bool { return b.checker(b.turn.Other()) == nil }

// ends returns where a man of the side to move could end a move, if its king
// could be left in check. No square serves two purposes.
func (b *board) ends(m man) reach {
	var enemies, passed game.SquareSet
	for _, other := range b.men() {
		if other.color != b.turn {
			enemies |= only(other.square)
		}
	}
	if b.last != (game.Move{}) {
		passed = between(b.last.From, b.last.To) &^ b.occupied
	}
	can := m.reachFrom(m.square, b.occupied)
	return reach{can.moves &^ b.occupied, can.captures & enemies, can.enPassant & passed}
}

// appendMoves appends the moves of the man in a slot to some of its ends.
func (b *board) appendMoves(moves []move, slot int, ends reach) []move {
	m := b.slots[slot]
	for to := range (ends.moves | ends.captures | ends.enPassant).All() {
		next := move{Move: game.Move{From: m.square, To: to}, slot: uint8(slot), captures: !ends.moves.Has(to), victim: to}
		if ends.enPassant.Has(to) {
			next.victim = b.last.To
		}
		if !m.PromotionZone.Has(to) {
			moves = append(moves, next)
			continue
		}
		for _, next.Promotion = range m.Promotions {
			moves = append(moves, next)
		}
	}
	return moves
}

// candidates appends the moves that b, which is legal, would allow if a king
// could be left in check.
func (b *board) candidates(moves []move) []move {
	if b.claimed().Over() {
		return moves
	}
	for slot, m := range b.men() {
		if m.color == b.turn {
			moves = b.appendCastlings(b.appendMoves(moves, slot, b.ends(m)), slot)
		}
	}
	return moves
}

// moves appends the legal moves to an empty list.
func (b *board) moves(moves []move) []move {
	// Only these men could attack the king where it stands, whatever else moves.
	king := b.king(b.turn)
	threats := make([]man, 0, game.MaxMen)
	for _, m := range b.men() {
		if m.color != b.turn && m.free[m.square].captures.Has(king) {
			threats = append(threats, m)
		}
	}
	return slices.DeleteFunc(b.candidates(moves), func(m move) bool {
		if m.From == king {
			return !b.allows(m)
		}
		return b.exposes(m, king, threats)
	})
}

// allows reports whether a candidate leaves its king out of check.
func (b *board) allows(m move) bool {
	switch {
	case m.castles:
		next := b.moved(m)
		return next.legal()
	case b.slots[m.slot].kind == game.King:
		return !b.exposes(m, m.To, b.men())
	}
	return !b.exposes(m, b.king(b.turn), b.men())
}

// exposes reports whether an enemy among some men attacks a square after m. It spares
// the copy of the board that playing m would take.
func (b *board) exposes(m move, s game.Square, men []man) bool {
	occupied := b.occupiedAfter(m)
	for _, enemy := range men {
		if enemy.color != b.turn && enemy.square != m.victim && enemy.attacks(s, occupied) {
			return true
		}
	}
	return false
}

// moved returns b after m, with no en passant right.
func (b *board) moved(m move) (next board) {
	next = *b
	next.turn, next.last = b.turn.Other(), game.Move{}
	next.slots[m.slot].square = m.To
	if m.Promotion != 0 {
		next.slots[m.slot].piece = b.referee.pieces[b.turn][m.Promotion]
	}
	if m.captures {
		next.remove(b.slotAt(m.victim))
	}
	next.occupied = b.occupiedAfter(m)
	if b.castling != 0 {
		next.updateCastling(m, b.slots[m.slot])
	}
	return next
}

// occupiedAfter returns where men stand after m, but for a rook that castles.
func (b *board) occupiedAfter(m move) game.SquareSet {
	return b.occupied&^only(m.From)&^only(m.victim) | only(m.To)
}

// remove empties a slot, and leaves the occupied squares to the caller.
func (b *board) remove(slot int) {
	b.count--
	b.slots[slot] = b.slots[b.count]
}

// resetsClock reports whether m starts the count of [game.Rules.MoveLimit] anew.
func (b *board) resetsClock(m move) bool {
	return m.captures || m.Promotion != 0 || b.slots[m.slot].zeroing[m.From].Has(m.To)
}

// play returns b after m, and whether m is legal.
func (b *board) play(m move) (next board, legal bool) {
	if !b.allows(m) {
		return next, false
	}
	if next = b.moved(m); b.opens(m) {
		next.offerEnPassant(m.Move)
	}
	return next, true
}

// opens reports whether m opens its man to capture en passant.
func (b *board) opens(m move) bool {
	return !m.captures && b.slots[m.slot].opening[m.From].Has(m.To)
}

// offerEnPassant gives b the right to answer last en passant, if some legal
// move would use it, and reports whether it did.
func (b *board) offerEnPassant(last game.Move) bool {
	b.last = last
	for _, m := range b.candidates(make([]move, 0, 64)) {
		if m.victim != m.To && b.allows(m) {
			return true
		}
	}
	b.last = game.Move{}
	return false
}

// openings appends the moves that could have led to b and opened their man to
// capture en passant, whether or not anything can capture it.
func (b *board) openings(moves []game.Move) []game.Move {
	for _, m := range b.men() {
		if m.color == b.turn {
			continue
		}
		for from := range (m.opens[m.square] &^ b.occupied).All() {
			if m.reachFrom(from, b.occupied&^only(m.square)).moves.Has(m.square) {
				moves = append(moves, game.Move{From: from, To: m.square})
			}
		}
	}
	return moves
}

// arrange puts the men in the slots from first up to end on free squares, in
// every way, and calls visit each time until it returns false. Like men must be
// in neighbouring slots; they stay in ascending order, so that no placement
// comes twice.
func (b *board) arrange(first, end int, visit func() bool) bool {
	if first == end {
		return visit()
	}
	m := &b.slots[first]
	for m.square = range b.squaresFor(first).All() {
		b.occupied |= only(m.square)
		more := b.arrange(first+1, end, visit)
		b.occupied &^= only(m.square)
		if !more {
			return false
		}
	}
	return true
}

// squaresFor returns where arrange may put the man in a slot.
func (b *board) squaresFor(slot int) game.SquareSet {
	free := b.slots[slot].Squares &^ b.occupied
	if slot > 0 && b.slots[slot-1].piece == b.slots[slot].piece {
		free &^= only(b.slots[slot-1].square) - 1
	}
	return free
}
