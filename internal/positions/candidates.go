package positions

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// This file narrows a layout down to the placements of the kings that may have a
// theme. A wrong guess here costs only time, since the referee confirms each.

// bothTurns returns the sheet of a layout, and the sheet after a pass.
func (s *sampler) bothTurns(at game.Layout) (now, passed game.BitSheet) {
	s.read(&now, at)
	at.Turn = at.Turn.Other()
	s.read(&passed, at)
	return now, passed
}

// zugzwangs is exact.
func (s *sampler) zugzwangs(at game.Layout) (set game.KingSet) {
	now, passed := s.bothTurns(at)
	for i := range set {
		set[i] = now.Losses[i]&(passed.Draws[i]|passed.Losses[i]) | now.Draws[i]&passed.Losses[i]
	}
	return set
}

func (s *sampler) notLost(at game.Layout) (set game.KingSet) {
	var sheet game.BitSheet
	s.read(&sheet, at)
	for i := range set {
		set[i] = sheet.Wins[i] | sheet.Draws[i]
	}
	return set
}

// hemmedKings returns where nobody is in check, and the king of a side that is not
// winning has no empty square to go to.
func (s *sampler) hemmedKings(at game.Layout) (set game.KingSet) {
	var sheets [2]game.BitSheet
	sheets[at.Turn], sheets[at.Turn.Other()] = s.bothTurns(at)
	// A king is safe where the position is legal with the other side to move.
	whiteSafe, blackSafe := legal(&sheets[game.Black]), legal(&sheets[game.White])
	for white := range set {
		var free [2]game.SquareSet
		for to := range around(1 << white).All() {
			free[game.White] |= whiteSafe[to]
		}
		free[game.Black] = around(blackSafe[white])
		now := &sheets[at.Turn]
		set[white] = whiteSafe[white] & blackSafe[white] &
			(^free[at.Turn]&^now.Wins[white] | ^free[at.Turn.Other()]&now.Wins[white])
	}
	return set
}

// around returns the squares that are next to any of a set.
func around(set game.SquareSet) game.SquareSet {
	const aFile, hFile = 0x0101010101010101, 0x8080808080808080
	beside := set&^hFile<<1 | set&^aFile>>1
	return beside | (set|beside)<<8 | (set|beside)>>8
}

// badUsualPromotions returns where a man that is one leap from promoting gets the
// position's result by another promotion than the first, and not by the first.
func (s *sampler) badUsualPromotions(at game.Layout) (set game.KingSet) {
	var now, usual, other game.BitSheet
	for i, man := range at.Men {
		piece, _ := s.referee.Rules().Piece(man.Color, man.Kind)
		if man.Color != at.Turn || len(piece.Promotions) < 2 {
			continue
		}
		for to := range (leaps(piece, man.Square, func(step game.Step) bool { return step.Moves }) & piece.PromotionZone &^ occupied(at)).All() {
			promote := func(sheet *game.BitSheet, kind game.Kind) {
				men := slices.Clone(at.Men)
				men[i].Kind, men[i].Square = kind, to
				s.read(sheet, game.Layout{Turn: at.Turn.Other(), Men: men})
			}
			s.read(&now, at)
			promote(&usual, piece.Promotions[0])
			for _, kind := range piece.Promotions[1:] {
				promote(&other, kind)
				for k := range set {
					set[k] |= now.Wins[k]&other.Losses[k]&^usual.Losses[k] | now.Draws[k]&other.Draws[k]&usual.Wins[k]
				}
			}
		}
	}
	return set
}

// beforeEnPassant returns a layout's legal positions, if a man of the side to move
// may run past a square at which an enemy aims en passant.
func (s *sampler) beforeEnPassant(at game.Layout) game.KingSet {
	var passed, aimedAt game.SquareSet
	for _, man := range at.Men {
		piece, _ := s.referee.Rules().Piece(man.Color, man.Kind)
		if man.Color != at.Turn {
			aimedAt |= leaps(piece, man.Square, func(step game.Step) bool { return step.EnPassant })
		} else if piece.InitialZone.Has(man.Square) {
			passed |= leaps(piece, man.Square, func(step game.Step) bool { return step.Moves })
		}
	}
	if passed&aimedAt == 0 {
		return game.KingSet{}
	}
	var sheet game.BitSheet
	s.read(&sheet, at)
	return legal(&sheet)
}

// leaps returns the squares that are one leap of a wanted step away.
func leaps(piece game.Piece, from game.Square, wanted func(game.Step) bool) (set game.SquareSet) {
	for _, step := range piece.Steps {
		if file, rank := from.File()+step.Leap.Files, from.Rank()+step.Leap.Ranks; wanted(step) && uint(file|rank) < 8 {
			set |= 1 << game.SquareAt(file, rank)
		}
	}
	return set
}

func occupied(at game.Layout) (set game.SquareSet) {
	for _, man := range at.Men {
		set |= 1 << man.Square
	}
	return set
}
