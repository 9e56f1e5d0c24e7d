package oracle

import "github.com/crosscheck/crosscheck/game"

// Perft counts the ways to play so many plies from p, which must be legal. Engines
// print the same count for go perft.
func (r *Referee) Perft(p game.Position, plies int) int64 {
	var b board
	if !b.setUp(r, p) {
		return 0
	}
	return b.perft(plies)
}

func (b *board) perft(plies int) (count int64) {
	if plies <= 0 {
		return 1
	}
	moves := b.moves(make([]move, 0, 64))
	if plies == 1 {
		return int64(len(moves))
	}
	for _, m := range moves {
		next, _ := b.play(m)
		count += next.perft(plies - 1)
	}
	return count
}
