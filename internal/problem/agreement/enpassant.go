package agreement

import (
	"iter"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// enPassantPositions yields the ending's positions in which a capture en passant
// is legal.
func (r *endingRun) enPassantPositions() iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		for at := range positions.Layouts(r.referee.Rules(), r.material, newRandom()) {
			for p := range r.enPassantIn(at) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// enPassantIn yields those that are a layout's but for the right.
func (r *endingRun) enPassantIn(at game.Layout) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		for _, at.EnPassant = range r.lastMoves(at) {
			for kings := range 64 * 64 {
				p, err := positions.PlaceKings(at, game.Square(kings/64), game.Square(kings%64))
				if err != nil || r.referee.Legal(p) != nil {
					continue
				}
				if len(r.referee.Moves(p)) > len(r.referee.Moves(p.WithEnPassant(game.Move{}))) && !yield(p) {
					return
				}
			}
		}
	}
}

// lastMoves returns the moves that may have given the side to move in a layout a
// right to capture en passant.
func (r *endingRun) lastMoves(at game.Layout) (moves []game.Move) {
	rules := r.referee.Rules()
	captures := func(m game.Man) bool {
		piece, _ := rules.Piece(m.Color, m.Kind)
		return m.Color == at.Turn && slices.ContainsFunc(piece.Steps, func(s game.Step) bool { return s.EnPassant })
	}
	if !slices.ContainsFunc(at.Men, captures) {
		return nil
	}
	for _, m := range at.Men {
		piece, _ := rules.Piece(m.Color, m.Kind)
		for from := range piece.InitialZone.All() {
			if at.EnPassant = (game.Move{From: from, To: m.Square}); m.Color != at.Turn && from != m.Square && isPossible(rules, at) {
				moves = append(moves, at.EnPassant)
			}
		}
	}
	return moves
}

// isPossible reports whether the rules accept a layout with the kings out of the
// way. It tries them on pairs of squares that cover the board, and the men and the
// path of a move are too few to be on them all.
func isPossible(rules *game.Rules, at game.Layout) bool {
	for white := game.Square(0); white < 64; white += 2 {
		if p, err := positions.PlaceKings(at, white, white+1); err == nil && rules.Validate(p) == nil {
			return true
		}
	}
	return false
}
