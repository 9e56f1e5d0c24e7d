// Package rook knows who wins with king and rook against king. It is the solver that
// docs/tutorial.md breaks, fuzzes and mends.
package rook

import "github.com/crosscheck/crosscheck/game"

// Probe returns the result for the side to move, in a position of KRvK.
func Probe(p game.Position) (game.Result, error) {
	if p.Turn() == game.White {
		return game.Win, nil
	}
	var king, rook, enemy game.Square
	for man := range p.Men() {
		switch {
		case man.Color == game.Black:
			enemy = man.Square
		case man.Kind == game.King:
			king = man.Square
		default:
			rook = man.Square
		}
	}
	canCapture := touch(enemy, rook) && !touch(king, rook)
	stalemate := !attacks(rook, king, enemy)
	for s := range game.Square(64) {
		if touch(enemy, s) && !touch(king, s) && !attacks(rook, king, s) {
			stalemate = false
		}
	}
	if canCapture {
		return game.Draw, nil
	}
	if stalemate {
		return game.Draw, nil
	}
	return game.Loss, nil
}

func touch(a, b game.Square) bool {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return a != b && files*files <= 1 && ranks*ranks <= 1
}

// attacks reports whether the rook attacks s, with its own king perhaps in the way.
func attacks(rook, king, s game.Square) bool {
	between := min(rook, s) < king && king < max(rook, s)
	return rook.Rank() == s.Rank() && !between || rook.File() == s.File() && !(between && king.File() == s.File())
}
