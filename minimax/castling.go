package minimax

import "github.com/crosscheck/crosscheck/game"

// A castling is a [game.Castling] on the mailbox, with its bit in a key.
type castling struct {
	color                              game.Color
	rook                               game.Kind
	right                              rights
	kingFrom, kingTo, rookFrom, rookTo square
}

func (r *ruleset) addCastling(color game.Color, spec game.Castling) {
	c := castling{
		color: color, rook: spec.Rook, right: 1 << (castlingShift + len(r.castlings)),
		kingFrom: squareOf(spec.KingFrom), kingTo: squareOf(spec.KingTo),
		rookFrom: squareOf(spec.RookFrom), rookTo: squareOf(spec.RookTo),
	}
	r.castlings = append(r.castlings, c)
	r.forfeits[c.kingFrom] |= c.right
	r.forfeits[c.rookFrom] |= c.right
}

// appendCastlings appends the legal castlings of the side to move.
func (b *board) appendCastlings(moves []move) []move {
	for _, c := range b.rules.castlings {
		if c.color != b.key.turn() || b.key.rights&c.right == 0 || !b.mayStartCastling(c) {
			continue
		}
		// With the rook already across, the king's part is a move like any other.
		king, rook := int(c.color), b.occupant(c.rookFrom)
		atHome := b.lift(rook)
		b.put(rook, man{atHome.piece, c.rookTo})
		legal, check := b.try(king, man{b.men[king].piece, c.kingTo}, nobody)
		b.lift(rook)
		b.put(rook, atHome)
		if legal {
			next := b.keyAfter(king, c.kingFrom, c.kingTo)
			next.men = next.men.withSquare(rook, c.rookTo.public())
			moves = append(moves, move{next: next, from: c.kingFrom, to: c.kingTo, check: check})
		}
	}
	return moves
}

// mayStartCastling reports whether the way to the rook is empty, and the king is
// attacked neither where it stands nor on a square that it crosses.
func (b *board) mayStartCastling(c castling) bool {
	for s := range between(c.kingFrom, c.rookFrom).All() {
		if b.occupant(squareOf(s)) != nobody {
			return false
		}
	}
	for s := range between(c.kingFrom, c.kingTo).All() {
		if safe, _ := b.try(int(c.color), man{b.rules.king(c.color), squareOf(s)}, nobody); !safe {
			return false
		}
	}
	return !b.inCheck(c.color)
}
