package retro

import "github.com/crosscheck/crosscheck/game"

// earlyEnd returns the verdict for turn in all the positions of s, if a bare king
// or a man on its goal has ended the game whatever the kings' squares.
func (ps *pieceSet) earlyEnd(s *setup, turn game.Color) (v verdict, over bool) {
	var men [2]int
	onGoal := false
	for i, p := range s.pieces[:s.len] {
		men[p.color]++
		onGoal = onGoal || p.color != turn && p.goal>>s.squares[i]&1 != 0
	}
	own, other := men[turn], men[turn.Other()]
	if baring := ps.rules.Baring(); baring != game.NoBaring {
		switch {
		case other == 0 && own > 0:
			return won, true
		case own == 0 && (other > 1 || other == 1 && baring != game.BareKingMayReply):
			return lost, true
		}
	}
	return lost, onGoal
}

// keepEarlyEnds keeps those of the positions of s in which the game is over before
// turn tries to move, and returns their verdict. If there are none, it may leave
// positions as they were.
func (ps *pieceSet) keepEarlyEnds(positions *row, s *setup, turn game.Color) (v verdict, found bool) {
	if v, over := ps.earlyEnd(s, turn); over {
		return v, true
	}
	goal := ps.kingGoals[turn.Other()]
	if goal == 0 {
		return lost, false
	}
	var arrived row
	for square := range game.SquareSet(goal).All() {
		arrived.toggle(&kingOn()[turn.Other()][square])
	}
	return lost, positions.keep(&arrived)
}

// isOver is keepEarlyEnds for a single position.
func (ps *pieceSet) isOver(s *setup, turn game.Color, k kings) bool {
	_, over := ps.earlyEnd(s, turn)
	return over || ps.kingGoals[turn.Other()]>>k[turn.Other()]&1 != 0
}
