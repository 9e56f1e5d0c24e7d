package retro

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// maxPieces is the most men that an ending has besides the kings.
const maxPieces = game.MaxMen - 2

// A placement gives the square of each man but the kings.
type placement [maxPieces]game.Square

// A setup is what the positions of a row share: all but the kings' squares.
type setup struct {
	pieces  [maxPieces]*piece
	squares placement
	len     uint8
	exposed game.Move // the last move, if it may be answered en passant
}

// A play is a move by a man other than a king. It is open to the positions of a
// row in which no king stands on its path or at its end.
type play struct {
	hop
	mover     uint8
	victim    uint8     // noVictim if it captures nothing
	promotion game.Kind // zero if the man does not promote
}

const noVictim = maxPieces

func newSetup(pieces []*piece, key rowKey) setup {
	s := setup{squares: key.squares, len: uint8(len(pieces)), exposed: key.exposed}
	copy(s.pieces[:], pieces)
	return s
}

func (s *setup) ending() ending { return endingOf(s.pieces[:s.len]) }

// split separates p into its row and its place there. The rules must allow it.
func (ps *pieceSet) split(p game.Position) (s setup, k kings) {
	for man := range p.Men() {
		if man.Kind == game.King {
			k[man.Color] = man.Square
			continue
		}
		s.pieces[s.len], s.squares[s.len] = ps.pieceOf(man, p.Castling()), man.Square
		s.len++
	}
	if last, ok := p.EnPassant(); ok {
		s.exposed = last
	}
	return s, k
}

// position is the inverse of split.
func (s *setup) position(turn game.Color, k kings) game.Position {
	var men []game.Man
	for _, color := range colors {
		men = append(men, game.Man{Color: color, Kind: game.King, Square: k[color]})
	}
	for i, p := range s.pieces[:s.len] {
		men = append(men, game.Man{Color: p.color, Kind: p.kind, Square: s.squares[i]})
	}
	return must(game.NewPosition(turn, men...)).WithEnPassant(s.exposed).WithCastling(s.ending().castling)
}

func (s *setup) occupied() (squares uint64) {
	for _, square := range s.squares[:s.len] {
		squares |= 1 << square
	}
	return squares
}

// isPossible reports whether each man has a square of its own, where it may stand.
func (s *setup) isPossible() bool {
	var occupied uint64
	for i, p := range s.pieces[:s.len] {
		if (p.squares&^occupied)>>s.squares[i]&1 == 0 {
			return false
		}
		occupied |= 1 << s.squares[i]
	}
	return true
}

// enemyOn returns the man on a square, if it is an enemy of turn.
func (s *setup) enemyOn(square game.Square, turn game.Color) (man uint8, ok bool) {
	i := slices.Index(s.squares[:s.len], square)
	return uint8(i), i >= 0 && s.pieces[i].color != turn
}

// appendPlays appends the plays of turn that no man of s stands in the way of.
func (s *setup) appendPlays(plays []play, turn game.Color) []play {
	occupied := s.occupied()
	for mover, p := range s.pieces[:s.len] {
		if p.color != turn {
			continue
		}
		from := s.squares[mover]
		for _, h := range p.hops[quiet][from] {
			if (h.path|1<<h.to)&occupied == 0 {
				plays = p.appendPlay(plays, play{hop: h, mover: uint8(mover), victim: noVictim})
			}
		}
		for _, h := range p.hops[capture][from] {
			if occupied>>h.to&1 == 0 || h.path&occupied != 0 {
				continue
			}
			if victim, ok := s.enemyOn(h.to, turn); ok {
				plays = p.appendPlay(plays, play{hop: h, mover: uint8(mover), victim: victim})
			}
		}
	}
	return s.appendEnPassant(plays, turn)
}

func (s *setup) appendEnPassant(plays []play, turn game.Color) []play {
	if s.exposed == (game.Move{}) {
		return plays
	}
	victim, ok := s.enemyOn(s.exposed.To, turn)
	if !ok {
		return plays
	}
	occupied := s.occupied()
	passed := between(s.exposed.From, s.exposed.To) &^ occupied
	for mover, p := range s.pieces[:s.len] {
		for _, h := range p.hops[enPassant][s.squares[mover]] {
			if p.color == turn && passed>>h.to&1 != 0 && h.path&occupied == 0 {
				plays = p.appendPlay(plays, play{hop: h, mover: uint8(mover), victim: victim})
			}
		}
	}
	return plays
}

// appendPlay appends move, or each of its promotions if it must promote.
func (p *piece) appendPlay(plays []play, move play) []play {
	if !move.promotes {
		return append(plays, move)
	}
	for _, move.promotion = range p.promotions {
		plays = append(plays, move)
	}
	return plays
}

// after returns the setup that a play leads to.
func (ps *pieceSet) after(s setup, move play) setup {
	s.exposed = game.Move{}
	if move.exposes {
		s.exposed = game.Move{From: s.squares[move.mover], To: move.to}
	}
	s.squares[move.mover] = move.to
	if p := s.pieces[move.mover]; move.promotion != 0 {
		s.pieces[move.mover] = ps.piece(p.color, move.promotion)
	} else if p.right != nil {
		s.pieces[move.mover] = p.right.plain
	}
	if move.victim != noVictim {
		return s.afterCapture(move.victim)
	}
	return s
}

// afterCapture returns s without one man.
func (s setup) afterCapture(victim uint8) setup {
	s.exposed = game.Move{}
	s.len--
	s.pieces[victim], s.squares[victim] = s.pieces[s.len], s.squares[s.len]
	s.pieces[s.len], s.squares[s.len] = nil, 0
	return s
}

// checks sets r to the positions in which a man of attacker gives check. A check
// is a capture of the king, so it is un-moved like any other.
func (s *setup) checks(r *row, attacker game.Color) {
	occupied := s.occupied()
	links := make([]link, 0, 96)
	for i, p := range s.pieces[:s.len] {
		if p.color != attacker {
			continue
		}
		for _, h := range p.hops[capture][s.squares[i]] {
			if h.path&occupied == 0 {
				links = append(links, link{row: uint32(h.to), squares: ^h.path})
			}
		}
	}
	*r = row{}
	r.addLinked(kingOn()[attacker.Other()][:], links)
}

// kingsApart holds the placements in which the kings do not touch.
var kingsApart = func() (r row) {
	for white := range r {
		r[white] = ^(around(1<<white) | 1<<white)
	}
	return r
}()

// legal sets r to the legal positions of s in which turn is to move.
func (s *setup) legal(r *row, turn game.Color) {
	var checks row
	s.checks(&checks, turn)
	*r = row{}
	r.addLinked([]row{kingsApart}, []link{{squares: ^s.occupied()}})
	r.drop(&checks)
	for _, p := range s.pieces[:s.len] {
		if p.right != nil {
			r.keep(&kingOn()[p.color][p.right.KingFrom])
		}
	}
}
