package retro

import (
	"iter"

	"github.com/crosscheck/crosscheck/game"
)

// A castlingRight makes a rook a piece of its own, which stands only on its home
// square and becomes the plain rook when it or its king moves. Positions with
// rights are then an ending like any other, and losing a right leaves it.
type castlingRight struct {
	game.Castling
	plain *piece
}

// withRight returns the rook p while it may castle in a way.
func (p *piece) withRight(way game.Castling) *piece {
	castler := *p
	castler.right, castler.squares = &castlingRight{way, p}, 1<<way.RookFrom
	castler.symmetries, castler.stages, castler.exposedBy = 1<<identity, nil, [64][]origin{}
	return &castler
}

// afterKingMove returns s without the rights that a move of turn's king ends.
func (s setup) afterKingMove(turn game.Color) setup {
	s.exposed = game.Move{}
	for i, p := range s.pieces[:s.len] {
		if p.right != nil && p.color == turn {
			s.pieces[i] = p.right.plain
		}
	}
	return s
}

// castlings yields the ways in which turn has the right to castle.
func (s *setup) castlings(turn game.Color) iter.Seq[*castlingRight] {
	return func(yield func(*castlingRight) bool) {
		for _, p := range s.pieces[:s.len] {
			if p.right != nil && p.color == turn && !yield(p.right) {
				return
			}
		}
	}
}

func (s setup) afterCastling(way *castlingRight) setup {
	for i, p := range s.pieces[:s.len] {
		if p.right == way {
			s.squares[i] = way.RookTo
		}
	}
	return s.afterKingMove(way.plain.color)
}

// canCastle reports whether a right can be used in a legal position.
func (s *setup) canCastle(way *castlingRight, turn game.Color, k kings) bool {
	if between(way.KingFrom, way.RookFrom)&(s.occupied()|k.squares()) != 0 {
		return false
	}
	for square := range game.SquareSet(1<<way.KingFrom | between(way.KingFrom, way.KingTo)).All() {
		if k[turn] = square; !s.isLegal(turn.Other(), k) {
			return false
		}
	}
	after := s.afterCastling(way)
	k[turn] = way.KingTo
	return after.isLegal(turn.Other(), k)
}
