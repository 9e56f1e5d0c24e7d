package main

import "slices"

var (
	kingSteps = []square{1, -1, 16, -16, 15, -15, 17, -17}
	steps     = [256][]square{
		'K': kingSteps, 'Q': kingSteps, 'R': kingSteps[:4], 'B': kingSteps[4:],
		'N': {14, -14, 18, -18, 31, -31, 33, -33},
	}
)

func (m man) slides() bool { return m.kind() == 'Q' || m.kind() == 'R' || m.kind() == 'B' }

// attackers counts the men of a side that attack a square.
func (b *board) attackers(target square, by side) (n int) {
	for _, step := range steps['N'] {
		if s := target - step; s.onBoard() && b.men[s] == by.man('N') {
			n++
		}
	}
	for _, step := range kingSteps {
		s := target - step
		for s.onBoard() && b.men[s] == 0 {
			s -= step
		}
		if !s.onBoard() || !b.men[s].is(by) {
			continue
		}
		m, adjacent := b.men[s], s+step == target
		pawnAttack := m.kind() == 'P' && (step == by.forward()-1 || step == by.forward()+1)
		if (adjacent || m.slides()) && (pawnAttack || slices.Contains(steps[m.kind()], step)) {
			n++
		}
	}
	return n
}

// checks counts the attacks on a side's king, which a fault may have removed.
func (b *board) checks(s side) int {
	king := slices.Index(b.men[:], s.man('K'))
	if king < 0 {
		return 0
	}
	return b.attackers(square(king), s.other())
}

func (b *board) legalMoves() []move {
	moves := make([]move, 0, 64)
	for i, m := range &b.men {
		switch {
		case !m.is(b.turn):
		case m.kind() == 'P':
			moves = b.appendPawnMoves(moves, square(i))
		default:
			moves = b.appendPieceMoves(moves, square(i))
		}
	}
	checks := b.checks(b.turn)
	return slices.DeleteFunc(b.appendCastlings(moves, checks), func(m move) bool { return !b.isLegal(m, checks) })
}

// isLegal reports whether m leaves its king safe, given the checks before it.
// It does without make and undo, so that their faults change no list of moves.
func (b *board) isLegal(m move, checks int) bool {
	mover, victimAt := b.men[m.from], b.victimSquare(m)
	next := *b
	next.men[m.from] = 0
	switch kind := mover.kind(); {
	case pinnedKnightMoves.on && kind == 'N' && checks == 0:
		return true
	case pinnedPawnFrozen.on && kind == 'P' && next.checks(b.turn) > checks:
		return false
	case noEnPassantEvasion.on && victimAt != m.to && checks > 0:
		return false
	case kingShieldsItself.on && kind == 'K':
		return b.attackers(m.to, b.turn.other()) == 0
	}
	if !enPassantDiscovery.on || checks > 0 {
		next.men[victimAt] = 0
	}
	next.men[m.to] = mover
	if doubleCheckAsSingle.on && checks == 2 && mover.kind() != 'K' {
		return next.checks(b.turn) < 2
	}
	return next.checks(b.turn) == 0
}

func (b *board) appendPieceMoves(moves []move, from square) []move {
	m := b.men[from]
	for _, step := range steps[m.kind()] {
		for to := from + step; to.onBoard() && !b.men[to].is(b.turn); to += step {
			moves = append(moves, move{from: from, to: to})
			if b.men[to] != 0 || !m.slides() {
				break
			}
		}
	}
	return moves
}

func (b *board) appendPawnMoves(moves []move, from square) []move {
	forward, enemy := b.turn.forward(), b.turn.other()
	ahead := from + forward
	if !ahead.onBoard() {
		return moves
	}
	add := func(to square) {
		switch {
		case to.rank() != enemy.home().rank():
			moves = append(moves, move{from: from, to: to})
		case capturesOnlyQueen.on && to != ahead:
			moves = append(moves, move{from, to, 'Q'})
		default:
			moves = append(moves, move{from, to, 'Q'}, move{from, to, 'R'}, move{from, to, 'B'}, move{from, to, 'N'})
		}
	}
	if b.men[ahead] == 0 {
		add(ahead)
	}
	open := b.men[ahead] == 0 || doubleStepJumpsEnemy.on && b.men[ahead].is(enemy)
	if open && from.rank() == (b.turn.home()+forward).rank() && b.men[ahead+forward] == 0 {
		add(ahead + forward)
	}
	for _, to := range [...]square{ahead - 1, ahead + 1} {
		if to.onBoard() && (b.men[to].is(enemy) || to == b.enPassant && b.men[to] == 0) {
			add(to)
		}
	}
	return moves
}

// appendCastlings trusts the rights to say that the rooks are at home.
func (b *board) appendCastlings(moves []move, checks int) []move {
	home := b.turn.home()
	king := home + 4
	if b.men[king] != b.turn.man('K') || checks > 0 && !castlesOutOfCheck.on {
		return moves
	}
	safe := func(s square) bool { return b.attackers(s, b.turn.other()) == 0 }
	may := func(rook, step square) bool {
		return b.rights&rookRights[rook] != 0 && b.men[king+step] == 0 && b.men[king+2*step] == 0 &&
			(castlesThroughCheck.on || safe(king+step))
	}
	if may(home+7, 1) {
		moves = append(moves, move{from: king, to: king + 2})
	}
	if may(home, -1) && (castlesPastKnight.on || b.men[home+1] == 0) && (!castlingFearsBFile.on || safe(home+1)) {
		moves = append(moves, move{from: king, to: king - 2})
	}
	return moves
}

func (b *board) perft(depth int) (nodes int) {
	if depth == 0 {
		return 1
	}
	moves := b.legalMoves()
	if depth == 1 {
		return len(moves)
	}
	for _, m := range moves {
		nodes += b.perftAfter(m, depth-1)
	}
	return nodes
}

func (b *board) perftAfter(m move, depth int) int {
	p := b.make(m)
	nodes := b.perft(depth)
	b.undo(p)
	return nodes
}
