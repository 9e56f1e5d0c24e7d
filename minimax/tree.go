package minimax

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A tree is a memo together with the game that fills it: the rules, and the
// positions that a history has turned into draws.
type tree struct {
	memo
	board    board
	hasClock bool // scores count the plies to the next reset of the clock

	// Under a history, barred lists the positions that are a draw on entry, in
	// order, and free is the tree of the same game with no history.
	barred []key
	free   *tree

	// otherGame, if set, expands the nodes of a game that is not chess.
	otherGame func(node) []node

	// Scratch space.
	moves    []move
	targets  []key
	nodes    []node
	enclosed []bool
}

func newTree(r *ruleset) *tree {
	return &tree{memo: newMemo(), board: board{rules: r}}
}

// under returns an empty tree for the game of t with some positions barred.
func (t *tree) under(barred []key) *tree {
	u := newTree(t.board.rules)
	u.barred, u.free = barred, t
	return u
}

// canonical returns the key under which the memo holds k.
func (t *tree) canonical(k key) key {
	k = k.sorted()
	// Rights are too rare to be worth reflecting, and the mirror image of a barred
	// position is not barred.
	if k.rights == 0 && t.barred == nil {
		k.men = k.men.reflected(t.board.rules.mirrorsFor(k.men).folding(k.men.square(0)))
	}
	return k
}

// nodeOf returns the node of a canonical key, given whether the side to move is
// in check.
func (t *tree) nodeOf(k key, check bool) node {
	n, known := t.intern(k)
	if !known {
		t.bounds[n] = t.presume(k, check)
	}
	return n
}

// presume returns the bounds with which a position enters the memo.
func (t *tree) presume(k key, check bool) bounds {
	b := t.initialBounds(k, check)
	if k.rights&clockReset != 0 {
		return t.board.rules.boundsAfterReset(b)
	}
	if t.barred == nil {
		return b
	}
	if _, ok := slices.BinarySearchFunc(t.barred, k, compareKeys); ok {
		return exactly(draw)
	}
	if n := t.free.find(t.free.canonical(k)); n != 0 {
		// A history may delay or spoil a win, but never hastens one.
		free := t.free.bounds[n]
		b = b.and(bounds{min(free.lower, draw), max(free.upper, draw)})
	}
	return b
}

// initialBounds returns what is known of a position before its moves are looked at.
func (t *tree) initialBounds(k key, check bool) bounds {
	r := t.board.rules
	if r.endsEarly() {
		if s, over := r.ended(k.men); over {
			return exactly(s)
		}
	}
	b := bounds{lossIn(2), winIn(1)}
	if t.hasClock || r.baring != game.NoBaring {
		b.lower = lossIn(1) // every move may hand the other side a game that is won
	}
	switch r.stalemate {
	case won:
		b = bounds{lossIn(1), won}
	case lost:
		b.lower = lost
	default:
		// A bare king cannot even give check, so it can win only on a goal.
		count, mover, waiter := k.men.count(), k.turn(), k.turn().Other()
		if count[mover] == 0 && r.king(mover).goal == 0 {
			b.upper = draw
		}
		if count[waiter] == 0 && r.king(waiter).goal == 0 {
			b.lower = draw
		}
	}
	if check {
		b.lower = lost
	}
	return b
}

// expand links n to its successors, the most promising first, and returns them.
// If there are none it scores the end of the game.
func (t *tree) expand(n node) []node {
	if t.otherGame != nil {
		return t.otherGame(n)
	}
	b := &t.board
	b.load(t.keys[n])
	t.moves = b.appendMoves(t.moves[:0])
	if len(t.moves) == 0 {
		t.bounds[n] = exactly(b.finalScore())
		return nil
	}
	b.order(t.moves)
	t.targets, t.nodes = t.targets[:0], t.nodes[:0]
	for _, m := range t.moves {
		k := t.canonical(m.next)
		if t.hasClock && m.resets {
			k.rights |= clockReset
		}
		t.targets = append(t.targets, k)
	}
	t.prefetch(t.targets)
	for i, k := range t.targets {
		t.nodes = append(t.nodes, t.nodeOf(k, t.moves[i].check))
	}
	t.link(n, t.nodes)
	return t.next(n)
}
