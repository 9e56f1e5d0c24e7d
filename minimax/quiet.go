package minimax

import "github.com/crosscheck/crosscheck/game"

// quietMoves lists a piece's moves that neither capture nor promote, in the form
// that a sweep reads many times over.
type quietMoves struct {
	from [64][]quietMove

	// oneWay is set if no series of them leads back to its first square, as with
	// a pawn's.
	oneWay bool
}

// A quietMove is possible if its path and its last square are empty.
type quietMove struct {
	path game.SquareSet
	to   game.Square
}

func quietMovesOf(p *piece) *quietMoves {
	var q quietMoves
	for from := range p.squares.All() {
		m := man{p, squareOf(from)}
		for i := range p.steps {
			if s := &p.steps[i]; s.moves && m.mayUse(s) {
				q.from[from] = m.appendQuiet(q.from[from], s)
			}
		}
	}
	q.oneWay = !q.cyclic()
	return &q
}

func (m man) appendQuiet(moves []quietMove, s *step) []quietMove {
	var path game.SquareSet
	to := m.at
	for range s.limit {
		for _, via := range s.via {
			if crossed := to.plus(via); crossed.onBoard() {
				path |= 1 << crossed.public()
			}
		}
		if to = to.plus(s.leap); !to.onBoard() {
			break
		}
		if !to.in(m.piece.promotionZone) {
			moves = append(moves, quietMove{path, to.public()})
		}
		path |= 1 << to.public()
	}
	return moves
}

// cyclic drops the squares with no move to a square that remains, until it can
// drop no more. Any that are left lie on the way to a cycle.
func (q *quietMoves) cyclic() bool {
	remaining := ^game.SquareSet(0)
	for {
		var leading game.SquareSet
		for from := range remaining.All() {
			for _, m := range q.from[from] {
				if remaining.Has(m.to) {
					leading |= 1 << from
				}
			}
		}
		if leading == remaining {
			return remaining != 0
		}
		remaining = leading
	}
}
