package minimax

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A tree is a memo together with the game that fills it: the rules, and the
// positions that a history has turned into draws.
type tree struct {
	memo
	board     board
	stalemate score

	// Under a history, barred lists the positions that have stood twice, in
	// order, and free is the tree of the same game with no history.
	barred []key
	free   *tree

	// Scratch space.
	moves    []move
	targets  []key
	nodes    []node
	enclosed []bool
}

func newTree(a *army, stalemate score) *tree {
	return &tree{memo: newMemo(), board: board{army: a}, stalemate: stalemate}
}

// under returns an empty tree for the game of t with some positions barred.
func (t *tree) under(barred []key) *tree {
	u := newTree(t.board.army, t.stalemate)
	u.barred, u.free = barred, t
	return u
}

// canonical returns the key under which the memo holds k.
func (t *tree) canonical(k key) key {
	if t.barred != nil {
		return k.sorted() // the mirror image of a barred position is not barred
	}
	allowed := allMirrors
	for i := firstSlot; i < 5; i++ {
		if p := t.board.army[k.code(i)]; p != nil {
			allowed &= p.mirrors
		}
	}
	return k.folded(allowed)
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
	b := t.atSight(k, check)
	if t.barred == nil {
		return b
	}
	if _, ok := slices.BinarySearch(t.barred, k); ok {
		return exactly(draw)
	}
	if n := t.free.find(t.free.canonical(k)); n != 0 {
		// A history may delay or spoil a win, but never hastens one.
		free := t.free.bounds[n]
		b = b.and(bounds{min(free.lower, draw), max(free.upper, draw)})
	}
	return b
}

// atSight returns what is known of a position before its moves are looked at.
func (t *tree) atSight(k key, check bool) bounds {
	b := bounds{lossIn(2), winIn(1)}
	switch t.stalemate {
	case won:
		b = bounds{lossIn(1), won}
	case lost:
		b.lower = lost
	default:
		// Only mate wins, and a bare king cannot even give check.
		if !t.armed(k, k.turn()) {
			b.upper = draw
		}
		if !t.armed(k, k.turn().Other()) {
			b.lower = draw
		}
	}
	if check {
		b.lower = lost
	}
	return b
}

// armed reports whether a side has more than its king.
func (t *tree) armed(k key, side game.Color) bool {
	for i := firstSlot; i < 5; i++ {
		if p := t.board.army[k.code(i)]; p != nil && p.color == side {
			return true
		}
	}
	return false
}

// expand links n to its successors, the most promising first, and returns them.
// If there are none it scores the end of the game.
func (t *tree) expand(n node) []node {
	b := &t.board
	b.load(t.keys[n])
	t.moves = b.appendMoves(t.moves[:0])
	if len(t.moves) == 0 {
		t.bounds[n] = exactly(t.stalemate)
		if b.inCheck(b.key.turn()) {
			t.bounds[n] = exactly(lost)
		}
		return nil
	}
	b.order(t.moves)
	t.targets, t.nodes = t.targets[:0], t.nodes[:0]
	for _, m := range t.moves {
		t.targets = append(t.targets, t.canonical(m.next))
	}
	t.prefetch(t.targets)
	for i, k := range t.targets {
		t.nodes = append(t.nodes, t.nodeOf(k, t.moves[i].check))
	}
	t.link(n, t.nodes)
	return t.next(n)
}
