package oracle

import (
	"math/bits"

	"github.com/crosscheck/crosscheck/game"
)

// This file asks of a board without kings for which placements of them something
// holds.

var (
	anyKings  = kingsOff(0)
	kingSteps = func() (steps [64]game.SquareSet) {
		rule, _ := game.Chess().Piece(game.White, game.King)
		for from, can := range newPiece(game.White, game.King, rule).free {
			steps[from] = can.moves
		}
		return steps
	}()
)

// kingsOff returns the placements with neither king on some squares.
func kingsOff(squares game.SquareSet) (set game.KingSet) {
	for white := range (^squares).All() {
		set[white] = ^squares
	}
	return set
}

// legalKings sets legal to the placements that make b a legal position.
func (b *board) legalKings(legal *game.KingSet) {
	b.checkedKings(legal, b.turn.Other())
	for white, checked := range legal {
		legal[white] = ^(checked | b.occupied | kingSteps[white] | 1<<white)
	}
	for _, m := range b.men() {
		legal[m.square] = 0
	}
}

// checkedKings sets checked to the placements in which a man of b attacks the king
// of a colour.
func (b *board) checkedKings(checked *game.KingSet, color game.Color) {
	*checked = game.KingSet{} // at first by the attacked king, and then by the other
	for _, m := range b.men() {
		if m.color == color {
			continue
		}
		routes := m.routes[m.square]
		for i := range routes {
			if r := &routes[i]; r.captures != 0 && r.clear&b.occupied == 0 {
				checked[r.to] |= ^r.clear
			}
		}
	}
	if color == game.Black {
		swapKings(checked)
	}
}

// claimedKings sets over to the placements in which baring or a goal has ended the
// game, and returns the result there.
func (b *board) claimedKings(over *game.KingSet) game.Result {
	if outcome := b.claimed(); outcome.Over() {
		*over = anyKings
		return outcome.Result
	}
	*over = game.KingSet{}
	waiting := b.turn.Other()
	for goal := range b.referee.pieces[waiting][game.King].Goal.All() {
		over[goal] = ^game.SquareSet(0)
	}
	if waiting == game.Black && b.referee.pieces[waiting][game.King].Goal != 0 {
		swapKings(over)
	}
	return game.Loss
}

// unblockedKings returns the placements in which no king stands in the way of m.
func (b *board) unblockedKings(m move) (open game.KingSet) {
	for _, r := range b.slots[m.slot].routes[m.From] {
		purpose := r.moves
		if m.victim != m.To {
			purpose = r.enPassant
		} else if m.captures {
			purpose = r.captures
		}
		if purpose.Has(m.To) && r.clear&b.occupied == 0 {
			off := kingsOff(r.clear)
			unite(&open, &off)
		}
	}
	return open
}

// enPassantCaptures returns the captures en passant that b would allow if a king
// could be left in check.
func (b *board) enPassantCaptures() (captures []move) {
	for slot, m := range b.men() {
		if m.color == b.turn {
			captures = b.appendMoves(captures, slot, reach{enPassant: b.ends(m).enPassant})
		}
	}
	return captures
}

// enPassantKings sets usable to the legal placements in which b's last move could
// have been made and a capture en passant is legal. It reports whether there are
// any; if not, usable means nothing.
func (b *board) enPassantKings(usable *game.KingSet) bool {
	captures := b.enPassantCaptures()
	if len(captures) == 0 {
		return false
	}
	var set game.KingSet
	*usable = game.KingSet{}
	for _, m := range captures {
		next, open := b.moved(m), b.unblockedKings(m)
		next.legalKings(&set)
		intersect(&open, &set)
		unite(usable, &open)
	}
	b.legalKings(&set)
	intersect(usable, &set)
	b.claimedKings(&set)
	subtract(usable, &set)

	slot, earlier := b.slotAt(b.last.To), *b
	earlier.occupied &^= only(b.last.To)
	set = earlier.unblockedKings(move{Move: b.last, slot: uint8(slot), victim: b.last.To})
	intersect(usable, &set)
	set = kingsOff(only(b.last.From))
	intersect(usable, &set)
	return *usable != game.KingSet{}
}

func unite(set, with *game.KingSet) {
	for white := range set {
		set[white] |= with[white]
	}
}

func intersect(set, with *game.KingSet) {
	for white := range set {
		set[white] &= with[white]
	}
}

func subtract(set, without *game.KingSet) {
	for white := range set {
		set[white] &^= without[white]
	}
}

func size(set *game.KingSet) int64 {
	n := 0
	for _, blacks := range set {
		n += bits.OnesCount64(uint64(blacks))
	}
	return int64(n)
}

// swapKings transposes set, by exchanging ever smaller blocks across the diagonal.
func swapKings(set *game.KingSet) {
	swapBlocks(set, 32, 0x00000000ffffffff)
	swapBlocks(set, 16, 0x0000ffff0000ffff)
	swapBlocks(set, 8, 0x00ff00ff00ff00ff)
	swapBlocks(set, 4, 0x0f0f0f0f0f0f0f0f)
	swapBlocks(set, 2, 0x3333333333333333)
	swapBlocks(set, 1, 0x5555555555555555)
}

func swapBlocks(set *game.KingSet, width uint, low game.SquareSet) {
	for i := uint(0); i < 64; i = (i + width + 1) &^ width {
		differ := (set[i]>>width ^ set[(i+width)%64]) & low
		set[i] ^= differ << width
		set[(i+width)%64] ^= differ
	}
}

// beyond sets far to the placements whose distance in s is more than plies, and
// reports whether there are any.
func beyond(far *game.KingSet, s *game.BitSheet, plies int) bool {
	*far = game.KingSet{}
	if plies >= 1<<s.Bits {
		return false
	}
	for i := bits.TrailingZeros(^uint(plies)); i < s.Bits; i++ {
		if plies>>i&1 == 0 {
			unite(far, &s.Plies[i])
		} else {
			intersect(far, &s.Plies[i])
		}
	}
	return *far != game.KingSet{}
}
