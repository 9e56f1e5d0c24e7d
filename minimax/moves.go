package minimax

import "github.com/crosscheck/crosscheck/game"

// A move is a legal move and what it leads to.
type move struct {
	next      key // its slots are not yet sorted
	from, to  square
	promotion code
	victim    code
	check     bool
	resets    bool // the clock
	promise   int16
}

// appendMoves appends the legal moves of the side to move.
func (b *board) appendMoves(moves []move) []move {
	if b.rules.endsEarly() {
		if _, over := b.rules.ended(b.key.men); over {
			return moves
		}
	}
	for i, m := range b.men[:b.count] {
		if m.piece != nil && m.piece.color == b.key.turn() {
			moves = b.appendMovesOf(moves, i)
		}
	}
	if b.key.rights&^passMask != 0 && !b.onlyEnPassant {
		moves = b.appendCastlings(moves)
	}
	return moves
}

// appendExits appends the legal moves, less the quiet ones of a set of men. It
// also reports whether there is any legal move at all.
func (b *board) appendExits(moves []move, without uint8) (exits []move, canMove bool) {
	b.withoutQuiet, b.canMove = without, false
	exits = b.appendMoves(moves)
	b.withoutQuiet = 0
	return exits, b.canMove || len(exits) > len(moves)
}

func (b *board) appendMovesOf(moves []move, mover int) []move {
	m := b.men[mover]
	var reached game.SquareSet // two steps to one square are one move
	for i := range m.piece.steps {
		s := &m.piece.steps[i]
		if !m.mayUse(s) {
			continue
		}
		to := m.at
		for range s.limit {
			if b.blocked(to, s) {
				break
			}
			if to = to.plus(s.leap); !to.onBoard() {
				break
			}
			if victim, ok := b.landing(m, s, to); ok && !to.in(reached) {
				reached |= 1 << (to.public() & 63)
				moves = b.appendPromotions(moves, mover, s, to, victim)
			}
			if b.occupant(to) != nobody {
				break
			}
		}
	}
	return moves
}

// landing reports whether the step s may end on a square, and whom it captures.
func (b *board) landing(m man, s *step, to square) (victim int, ok bool) {
	if victim := b.occupant(to); victim != nobody {
		return victim, s.captures && b.men[victim].piece.color != m.piece.color && !b.onlyEnPassant
	}
	if s.enPassant && b.key.hasPass() {
		start, end := b.key.rights.pass()
		if to.in(between(start, end)&m.piece.enPassantZone) && !m.piece.couldMove(m.at, to) {
			return b.occupant(end), true
		}
	}
	return nobody, s.moves && !b.onlyEnPassant
}

// appendPromotions appends a move once, or once for each promotion that it
// must choose from.
func (b *board) appendPromotions(moves []move, mover int, s *step, to square, victim int) []move {
	p := b.men[mover].piece
	if !to.in(p.promotionZone) {
		if victim != nobody || b.withoutQuiet>>mover&1 == 0 {
			return b.appendIfLegal(moves, mover, man{p, to}, victim, s.resets || victim != nobody)
		}
		if !b.canMove {
			b.canMove, _ = b.try(mover, man{p, to}, nobody)
		}
		return moves
	}
	for _, promoted := range p.promotions {
		moves = b.appendIfLegal(moves, mover, man{promoted, to}, victim, true)
	}
	return moves
}

// appendIfLegal appends the move that turns a man into after, unless it leaves
// its own king in check.
func (b *board) appendIfLegal(moves []move, mover int, after man, victim int, resets bool) []move {
	before := b.men[mover]
	legal, check := b.try(mover, after, victim)
	if !legal {
		return moves
	}
	m := move{from: before.at, to: after.at, check: check, resets: resets}
	m.next = b.keyAfter(mover, m.from, m.to)
	if after.piece != before.piece {
		m.promotion = after.piece.code
		m.next.men = m.next.men.withCode(mover, m.promotion)
	}
	if victim != nobody {
		m.victim = b.men[victim].piece.code
		m.next.men = m.next.men.without(victim)
	}
	if m.victim == 0 && m.promotion == 0 && !before.piece.moves[m.to.minus(m.from)] && between(m.from, m.to) != 0 {
		m.next.rights |= passOf(m.from.public(), m.to.public())
		m.next = b.rules.settlePass(m.next)
	}
	return append(moves, m)
}

// keyAfter returns the key after a man has changed squares.
func (b *board) keyAfter(mover int, from, to square) key {
	return key{
		men:    (b.key.men ^ turnMask).withSquare(mover, to.public()),
		rights: b.key.rights &^ (passMask | b.rules.forfeits[from] | b.rules.forfeits[to]),
	}
}

// try makes a move, looks at both kings, and takes the move back.
func (b *board) try(mover int, after man, victim int) (legal, check bool) {
	before := b.men[mover]
	var captured man
	if victim != nobody {
		captured = b.lift(victim)
	}
	b.lift(mover)
	b.put(mover, after)

	side := before.piece.color
	legal = !b.inCheck(side)
	check = legal && b.inCheck(side.Other())

	b.lift(mover)
	b.put(mover, before)
	if victim != nobody {
		b.put(victim, captured)
	}
	return legal, check
}

func (b *board) lift(i int) man {
	m := b.men[i]
	b.cells[m.at], b.men[i].piece = 0, nil
	return m
}

func (b *board) put(i int, m man) { b.cells[m.at], b.men[i] = uint8(i+1), m }

// settlePass drops the en passant right of k unless it allows a legal capture,
// for only then does it make k a different position.
func (r *ruleset) settlePass(k key) key {
	if !k.hasPass() {
		return k
	}
	// Other moves are left out, as each might raise the same question again.
	b := board{rules: r, onlyEnPassant: true}
	b.load(k)
	if len(b.appendMoves(nil)) == 0 {
		k.rights &^= passMask
	}
	return k
}
