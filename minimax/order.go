package minimax

// order sorts moves, the most promising first. The order decides only how soon
// an answer comes.
func (b *board) order(moves []move) {
	for i, m := range moves {
		m.promise = int16(b.promise(m))
		for ; i > 0 && moves[i-1].promise < m.promise; i-- {
			moves[i] = moves[i-1]
		}
		moves[i] = m
	}
}

// promise ranks captures first, then promotions, checks, pawn moves, and king
// moves toward pawns and the centre. Forcing moves leave few replies to search.
func (b *board) promise(m move) int {
	promise := 0
	if m.victim != 0 {
		promise += 1000 + 10*b.rules.pieces[m.victim].worth
	}
	if m.promotion != 0 {
		promise += 500 + 10*b.rules.pieces[m.promotion].worth
	}
	if m.check {
		promise += 100
	}
	mover := b.occupant(m.from)
	if b.men[mover].isPawn() {
		promise += 20
	}
	if mover < firstSlot {
		promise += m.to.centrality() - m.from.centrality()
		for _, other := range b.men[firstSlot:b.count] {
			if other.isPawn() {
				promise += 4 * (m.from.distance(other.at) - m.to.distance(other.at))
			}
		}
	}
	return promise
}

func (m man) isPawn() bool { return m.piece != nil && m.piece.promotions != nil }
