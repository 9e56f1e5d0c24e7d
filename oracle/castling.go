package oracle

import (
	"iter"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// CastlingPositions yields every legal position of m that has a right to castle,
// and none to capture en passant, once. [Referee.Positions] yields the others.
func (r *Referee) CastlingPositions(m game.Material) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		for _, turn := range []game.Color{game.White, game.Black} {
			layout, ok := r.unplaced(turn, withoutKings(m))
			if !ok || !layout.arrange(0, layout.count, func() bool {
				for b := range layout.withCastling() {
					if b.legal() && !yield(b.position()) {
						return false
					}
				}
				return true
			}) {
				return
			}
		}
	}
}

// withCastling yields the boards, legal or not, that add kings and castling rights
// to b.
func (b *board) withCastling() iter.Seq[*board] {
	return func(yield func(*board) bool) {
		for rights := range subsets(b.rooksAtHome()) {
			with := *b
			with.castling = rights
			for white := range with.kingSquares(game.White).All() {
				for black := range (with.kingSquares(game.Black) &^ only(white)).All() {
					if full := with.withKings(white, black); !yield(&full) {
						return
					}
				}
			}
		}
	}
}

// kingSquares returns the free squares on which a king fits b's castling rights.
func (b *board) kingSquares(color game.Color) game.SquareSet {
	free := ^b.occupied
	for _, way := range b.castlings(color) {
		free &= only(way.KingFrom)
	}
	return free
}

// withKings returns b, which has no kings, with both.
func (b *board) withKings(white, black game.Square) board {
	full := *b
	for color, s := range [...]game.Square{game.White: white, game.Black: black} {
		full.slots[full.count] = man{b.referee.pieces[color][game.King], s}
		full.count++
		full.occupied |= only(s)
	}
	return full
}

// castlings returns the ways to castle that a side still has the right to.
func (b *board) castlings(color game.Color) []game.Castling {
	return slices.DeleteFunc(slices.Clone(b.referee.rules.Castlings(color)), func(way game.Castling) bool {
		return !b.castling.Has(way.RookFrom)
	})
}

// rooksAtHome returns the rights that the rooks' squares allow.
func (b *board) rooksAtHome() (rights game.SquareSet) {
	for _, m := range b.men() {
		for _, way := range b.referee.rules.Castlings(m.color) {
			if m.kind == way.Rook && m.square == way.RookFrom {
				rights |= only(way.RookFrom)
			}
		}
	}
	return rights
}

// rightsOfKings returns the rights that the kings' squares allow.
func (b *board) rightsOfKings() (rights game.SquareSet) {
	for _, m := range b.men() {
		for _, way := range b.referee.rules.Castlings(m.color) {
			if m.kind == game.King && m.square == way.KingFrom {
				rights |= only(way.RookFrom)
			}
		}
	}
	return rights
}

// appendCastlings appends the castlings of the man in a slot, if it is a king.
// Like any candidate, one may still end in check.
func (b *board) appendCastlings(moves []move, slot int) []move {
	if b.castling == 0 || b.slots[slot].kind != game.King {
		return moves
	}
	for _, way := range b.referee.rules.Castlings(b.turn) {
		if !b.castling.Has(way.RookFrom) || between(way.KingFrom, way.RookFrom)&b.occupied != 0 {
			continue
		}
		safe := b.checker(b.turn) == nil
		for crossed := range between(way.KingFrom, way.KingTo).All() {
			safe = safe && b.allows(move{Move: game.Move{From: way.KingFrom, To: crossed}, slot: uint8(slot), victim: crossed})
		}
		if safe {
			moves = append(moves, move{Move: game.Move{From: way.KingFrom, To: way.KingTo}, slot: uint8(slot), castles: true, victim: way.KingTo})
		}
	}
	return moves
}

// updateCastling completes m, which mover has just made: it takes away the rights
// that m ends, and brings the rook along if m castles.
func (b *board) updateCastling(m move, mover man) {
	b.castling &^= only(m.From) | only(m.victim)
	if mover.kind != game.King {
		return
	}
	for _, way := range b.referee.rules.Castlings(mover.color) {
		b.castling &^= only(way.RookFrom)
		if m.castles && m.To == way.KingTo {
			b.slots[b.slotAt(way.RookFrom)].square = way.RookTo
			b.occupied ^= only(way.RookFrom) | only(way.RookTo)
		}
	}
}

// subsets yields the subsets of set that are not empty.
func subsets(set game.SquareSet) iter.Seq[game.SquareSet] {
	return func(yield func(game.SquareSet) bool) {
		for subset := set; subset != 0 && yield(subset); {
			subset = (subset - 1) & set
		}
	}
}
