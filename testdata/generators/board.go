package main

import "strings"

// A square is 16 times its rank plus its file, so that 0x88 marks those off the board.
type square int

const noSquare square = -1

func parseSquare(name string) square {
	if len(name) != 2 || name[0] < 'a' || name[0] > 'h' || name[1] < '1' || name[1] > '8' {
		return noSquare
	}
	return square(name[1]-'1')*16 + square(name[0]-'a')
}

func (s square) onBoard() bool  { return s&0x88 == 0 }
func (s square) file() square   { return s & 7 }
func (s square) rank() square   { return s >> 4 }
func (s square) String() string { return string([]byte{'a' + byte(s.file()), '1' + byte(s.rank())}) }

// A man is its letter in a FEN, or zero on an empty square.
type man byte

// A side is the bit that makes a letter lower case, or zero.
type side byte

const (
	white side = 0
	black side = 'a' - 'A'
)

func (m man) kind() man       { return m &^ man(black) }
func (m man) is(s side) bool  { return m != 0 && side(m)&black == s }
func (s side) other() side    { return s ^ black }
func (s side) man(of man) man { return of | man(s) }

func (s side) forward() square {
	if s == white {
		return 16
	}
	return -16
}

// home returns the a-file's square on a side's first rank.
func (s side) home() square {
	if s == white {
		return 0
	}
	return 0x70
}

// rights has a bit for each letter of rightLetters.
type rights uint8

const rightLetters = "KQkq"

// rookRights holds the right of the rook that starts on each square.
var rookRights = [128]rights{0x07: 1, 0x00: 2, 0x77: 4, 0x70: 8}

func (s side) rights() rights { return rookRights[s.home()] | rookRights[s.home()+7] }

type board struct {
	men       [128]man
	turn      side
	rights    rights
	enPassant square
}

type move struct {
	from, to  square
	promotion man // a kind, or zero
}

func (m move) String() string {
	if m.promotion == 0 {
		return m.from.String() + m.to.String()
	}
	return m.from.String() + m.to.String() + strings.ToLower(string(m.promotion))
}

// A played move holds what undo needs.
type played struct {
	move
	mover, victim     man
	victimAt          square
	rights            rights
	previousEnPassant square
}

func (p played) castles() bool {
	return p.mover.kind() == 'K' && (p.to == p.from+2 || p.to == p.from-2)
}

// rookMove returns the rook's part in castling.
func (p played) rookMove() (from, to square) {
	if p.to > p.from {
		return p.from + 3, p.from + 1
	}
	return p.from - 4, p.from - 1
}

// victimSquare returns where m captures, if it does.
func (b *board) victimSquare(m move) square {
	if b.men[m.from].kind() == 'P' && m.to == b.enPassant && m.from.file() != m.to.file() {
		return m.from.rank()*16 + m.to.file()
	}
	return m.to
}

func (b *board) make(m move) played {
	at := b.victimSquare(m)
	p := played{m, b.men[m.from], b.men[at], at, b.rights, b.enPassant}
	if !enPassantLeavesVictim.on {
		b.men[at] = 0
	}
	b.men[m.from], b.men[m.to] = 0, p.mover
	switch {
	case m.promotion != 0 && alwaysQueens.on:
		b.men[m.to] = b.turn.man('Q')
	case m.promotion != 0:
		b.men[m.to] = b.turn.man(m.promotion)
	case p.castles() && !(castlingLeavesRook.on && m.to < m.from):
		from, to := p.rookMove()
		b.men[from], b.men[to] = 0, b.turn.man('R')
	}
	if !enPassantStays.on && !(castlingKeepsPassant.on && p.castles()) {
		b.enPassant = noSquare
	}
	if p.mover.kind() == 'P' && m.to == m.from+2*b.turn.forward() && !(enPassantUnset.on && m.to.file() == 7) {
		b.enPassant = m.from + b.turn.forward()
	}
	b.endRights(p)
	b.turn = b.turn.other()
	return p
}

func (b *board) endRights(p played) {
	own, victims := rookRights[p.from]&b.turn.rights(), rookRights[p.to]
	switch {
	case movedRookCastles.on:
		own = 0
	case rookEndsBothRights.on && b.rights&own != 0:
		own = b.turn.rights()
	case capturedRookCastles.on, promotionKeepsRight.on && p.promotion != 0, rookTakesRook.on && own != 0:
		victims = 0
	}
	if p.mover.kind() == 'K' && (p.castles() || !movedKingCastles.on) {
		own |= b.turn.rights()
	}
	b.rights &^= own | victims
}

func (b *board) undo(p played) {
	b.turn = b.turn.other()
	if undoKeepsPromotion.on {
		p.mover = b.men[p.to]
	}
	if undoMisplacesVictim.on {
		p.victimAt = p.to
	}
	if undoLosesVictim.on && p.promotion != 0 {
		p.victim = 0
	}
	b.men[p.from], b.men[p.to] = p.mover, 0
	b.men[p.victimAt] = p.victim
	if p.castles() && !undoLeavesRook.on {
		from, to := p.rookMove()
		b.men[from], b.men[to] = b.turn.man('R'), 0
	}
	if !undoKeepsRights.on {
		b.rights = p.rights
	}
	if !undoKeepsPassant.on {
		b.enPassant = p.previousEnPassant
	}
}
