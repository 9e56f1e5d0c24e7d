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
	ranked   []uint64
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
	for i := firstSlot; i < game.MaxMen; i++ {
		if p := t.board.army[k.code(i)]; p != nil {
			allowed &= p.mirrors
		}
	}
	return k.folded(allowed)
}

// nodeOf returns the node of a legal position, given whether the side to move is
// in check.
func (t *tree) nodeOf(k key, check bool) node {
	k = t.canonical(k)
	if n := t.find(k); n != 0 {
		return n
	}
	if t.barred == nil {
		return t.add(k, t.atSight(k, check))
	}
	if _, ok := slices.BinarySearch(t.barred, k); ok {
		return t.add(k, exactly(draw))
	}
	b := t.atSight(k, check)
	if n := t.free.find(t.free.canonical(k)); n != 0 {
		// A history may delay or spoil a win, but never hastens one.
		known := t.free.bounds[n]
		b = b.and(bounds{min(known.lower, draw), max(known.upper, draw)})
	}
	return t.add(k, b)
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
	for i := firstSlot; i < game.MaxMen; i++ {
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
	t.ranked = t.ranked[:0]
	for _, m := range t.moves {
		t.ranked = append(t.ranked, uint64(1<<20-b.promise(m))<<32|uint64(t.nodeOf(m.next, m.check)))
	}
	slices.Sort(t.ranked)
	t.nodes = t.nodes[:0]
	for _, r := range t.ranked {
		t.nodes = append(t.nodes, node(r))
	}
	t.link(n, t.nodes)
	return t.next(n)
}
