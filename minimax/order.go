package minimax

// promise guesses how good a move is. It decides only how soon an answer comes.
func (b *board) promise(m move) int {
	gain := 0
	if m.victim != 0 {
		gain += 1000 + 10*b.army[m.victim].worth
	}
	if m.promotion != 0 {
		gain += 500 + 10*b.army[m.promotion].worth
	}
	turn := b.key.turn()
	if m.from == b.men[turn].at {
		gain += centre(m.to) - centre(m.from)
		for _, o := range b.men[firstSlot:] {
			if o.piece != nil && o.piece.promotions != nil {
				gain += 4 * (dist(m.from, o.at) - dist(m.to, o.at))
			}
		}
	}
	return gain
}

func centre(s square) int {
	return min(s.file(), 7-s.file()) + min(s.rank(), 7-s.rank())
}

func dist(a, b square) int {
	f, r := a.file()-b.file(), a.rank()-b.rank()
	return max(f, -f, r, -r)
}
