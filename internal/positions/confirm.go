package positions

import (
	"iter"

	"github.com/crosscheck/crosscheck/game"
)

// This file says, move by move, whether a candidate has its theme.

func (s *sampler) successors(p game.Position) iter.Seq2[game.Move, game.Position] {
	return func(yield func(game.Move, game.Position) bool) {
		for _, move := range s.referee.Moves(p) {
			if next, err := s.referee.Play(p, move); err == nil && !yield(move, next) {
				return
			}
		}
	}
}

// keeps reports whether the move to next keeps a result that is a win or a draw.
func (s *sampler) keeps(result game.Result, next game.Position) bool {
	after := s.value(next).Result
	return result == game.Win && after == game.Loss || result == game.Draw && after == game.Draw
}

func (s *sampler) hasOnlyMove(p game.Position) bool {
	result := s.value(p).Result
	good, bad := 0, 0
	for _, next := range s.successors(p) {
		if !s.keeps(result, next) {
			bad++
		} else if good++; good > 1 {
			return false
		}
	}
	return good == 1 && bad > 0
}

func (s *sampler) isStalemate(p game.Position) bool {
	return len(s.referee.Moves(p)) == 0 && !s.referee.InCheck(p)
}

func (s *sampler) hasStalemateTrick(p game.Position) bool {
	result := s.value(p).Result
	for _, next := range s.successors(p) {
		switch kept := s.keeps(result, next); {
		case result == game.Win && !kept && s.isStalemate(next):
			return true
		case result == game.Draw && kept:
			for _, reply := range s.successors(next) {
				if reply.Len() < next.Len() && s.isStalemate(reply) {
					return true
				}
			}
		}
	}
	return false
}

func (s *sampler) mustUnderpromote(p game.Position) bool {
	result := s.value(p).Result
	var usual, other bool
	for move, next := range s.successors(p) {
		if move.Promotion == 0 || !s.keeps(result, next) {
			continue
		}
		man, _ := p.At(move.From)
		piece, _ := s.referee.Rules().Piece(man.Color, man.Kind)
		usual = usual || move.Promotion == piece.Promotions[0]
		other = other || move.Promotion != piece.Promotions[0]
	}
	return other && !usual
}

// allowEnPassant plays a move after which a capture en passant is legal.
func (s *sampler) allowEnPassant(p game.Position) (game.Position, bool) {
	for _, next := range s.successors(p) {
		if _, ok := next.EnPassant(); ok {
			return next, true
		}
	}
	return game.Position{}, false
}
