// Package positions lists, samples, invents and simplifies positions and rules.
package positions

import (
	"iter"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// All yields every legal position of m, and after it the same with each en
// passant right that allows a legal capture.
func All(referee *oracle.Referee, m game.Material) iter.Seq[game.Position] {
	return withEnPassant(referee, m, referee.Positions(m), RightCounts)
}

// WithEveryRight yields positions of m, and after each the same with every en passant
// right that it could have, whether or not that allows a capture.
func WithEveryRight(referee *oracle.Referee, m game.Material, positions iter.Seq[game.Position]) iter.Seq[game.Position] {
	return withEnPassant(referee, m, positions, func(*oracle.Referee, game.Position) bool { return true })
}

// Has reports whether a legal position is one of the [All] of m.
func Has(referee *oracle.Referee, m game.Material, p game.Position) bool {
	_, hasRight := p.EnPassant()
	return p.Material() == m && (!hasRight || RightCounts(referee, p))
}

func withEnPassant(referee *oracle.Referee, m game.Material, positions iter.Seq[game.Position], wanted func(*oracle.Referee, game.Position) bool) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		passers := passersOf(referee.Rules(), m.Men())
		for p := range positions {
			if !yield(p) {
				return
			}
			for _, passer := range passers[p.Turn().Other()] {
				to := p.Man(passer.man).Square
				for from := range passer.origins[to].All() {
					passed := p.WithEnPassant(game.Move{From: from, To: to})
					if wanted(referee, passed) && referee.Legal(passed) == nil && !yield(passed) {
						return
					}
				}
			}
		}
	}
}

// EnPassantIn yields the positions that are a layout's but for an en passant right,
// which allows a legal capture.
func EnPassantIn(referee *oracle.Referee, at game.Layout) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		for _, passer := range passersOf(referee.Rules(), at.Men)[at.Turn.Other()] {
			to := at.Men[passer.man].Square
			for from := range passer.origins[to].All() {
				if at.EnPassant = (game.Move{From: from, To: to}); !isPossible(referee.Rules(), at) {
					continue
				}
				for pair := range 64 * 64 {
					p, err := PlaceKings(at, game.Square(pair/64), game.Square(pair%64))
					if err == nil && referee.Legal(p) == nil && RightCounts(referee, p) && !yield(p) {
						return
					}
				}
			}
		}
	}
}

// isPossible reports whether the rules accept a layout with the kings out of the
// way. It tries them on pairs of squares that cover the board, and the men and the
// path of a move are too few to be on them all.
func isPossible(rules *game.Rules, at game.Layout) bool {
	for white := game.Square(0); white < 64; white += 2 {
		if p, err := PlaceKings(at, white, white+1); err == nil && rules.Validate(p) == nil {
			return true
		}
	}
	return false
}

// RightCounts reports whether p has an en passant right that gives it another
// legal move. One that does not tells no two positions apart.
func RightCounts(referee *oracle.Referee, p game.Position) bool {
	return len(referee.Moves(p)) > len(referee.Moves(p.WithEnPassant(game.Move{})))
}

// A passer is a man that might be captured en passant.
type passer struct {
	man     int                // its place among the men
	origins [64]game.SquareSet // from where an initial step leads to each square
}

// passersOf returns each side's passers.
func passersOf(rules *game.Rules, men []game.Man) (passers [2][]*passer) {
	var takes [2]bool
	for i, man := range men {
		piece, _ := rules.Piece(man.Color, man.Kind)
		takes[man.Color] = takes[man.Color] || slices.ContainsFunc(piece.Steps, func(s game.Step) bool { return s.EnPassant })
		if origins := initialOrigins(piece); origins != [64]game.SquareSet{} {
			passers[man.Color] = append(passers[man.Color], &passer{i, origins})
		}
	}
	for side := range passers {
		if !takes[game.Color(side).Other()] {
			passers[side] = nil
		}
	}
	return passers
}

func initialOrigins(piece game.Piece) (origins [64]game.SquareSet) {
	for _, step := range piece.Steps {
		if !step.Initial || !step.Moves {
			continue
		}
		for from := range piece.InitialZone.All() {
			for leaps := 1; leaps <= step.Range; leaps++ {
				file, rank := from.File()+leaps*step.Leap.Files, from.Rank()+leaps*step.Leap.Ranks
				if uint(file|rank) < 8 {
					origins[game.SquareAt(file, rank)] |= 1 << from
				}
			}
		}
	}
	return origins
}
