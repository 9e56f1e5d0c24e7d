package retro

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// An index numbers the rows of an ending. Stored tables list their rows in this
// order, so it is part of their format.
//
// The first few men lead: a small table takes their squares to a group of rows and
// to the symmetry that brings them there. The others follow, and their squares
// give the row within the group by arithmetic. So an index is quick to make, at
// the price of empty rows where two men would share a square.
type index struct {
	pieces  []*piece // leaders first, and like men together
	leaders int

	slots     []slot // by the leaders' code; the row of a slot is a group's number
	groups    []rowGroup
	groupRows uint32
	terms     [maxPieces][64]uint32 // what a follower's square adds to the row

	slices []slice
}

// A rowGroup is the rows in which the leaders stand alike. Each is followed by
// those that add a right to capture en passant. The zero rowGroup is padding.
type rowGroup struct {
	rowKey
	used bool
	// How many placements each of its rows adds to the ending's counts, which leave
	// out positions with a right to capture en passant.
	weight uint8
}

// A rowKey is the setup of a row, without the pieces that all rows share.
type rowKey struct {
	squares placement
	exposed game.Move
}

// A slot says which row has a placement, and which symmetry maps it there. The
// zero slot is for placements that cannot be.
type slot uint32

func newSlot(row uint32, g symmetry) slot { return slot(row+1)<<3 | slot(g) }

func (s slot) row() uint32        { return uint32(s>>3) - 1 }
func (s slot) symmetry() symmetry { return symmetry(s & 7) }

func (ps *pieceSet) newIndex(e ending) *index {
	x, symmetries := &index{pieces: ps.piecesOf(e)}, ps.symmetriesOf(e)
	x.chooseLeaders(symmetries)
	x.numberFollowers()
	x.slots = make([]slot, 1<<(6*x.leaders))
	x.numberGroups(x.distinctPlacements(symmetries), symmetries)
	return x
}

// mustLead reports whether the square of p can decide a row's slice, or whether
// the row has a right.
func (p *piece) mustLead() bool {
	anyOrigin := func(origins []origin) bool { return len(origins) > 0 }
	anyHop := func(hops []hop) bool { return len(hops) > 0 }
	return p.stages != nil || p.right != nil ||
		slices.ContainsFunc(p.exposedBy[:], anyOrigin) || slices.ContainsFunc(p.hops[enPassant][:], anyHop)
}

// chooseLeaders prefers the least mobile men, since only a leader's move can need
// a symmetry.
func (x *index) chooseLeaders(symmetries group) {
	x.leaders = countFunc(x.pieces, (*piece).mustLead)
	slices.SortStableFunc(x.pieces, func(a, b *piece) int {
		return cmp.Or(cmp.Compare(flag(b.mustLead()), flag(a.mustLead())), cmp.Compare(a.mobility, b.mobility))
	})
	// A symmetry that leaves the leaders in place goes unused. A mirror moves every
	// square, but a diagonal needs a second man to make that rare.
	least := 1
	if symmetries>>transpose != 0 {
		least = 2
	}
	x.leaders = min(max(x.leaders, least), len(x.pieces))
	for x.leaders < len(x.pieces) && x.pieces[x.leaders] == x.pieces[x.leaders-1] {
		x.leaders++
	}
}

// numberFollowers counts like men as one set of squares, by binomials.
func (x *index) numberFollowers() {
	x.groupRows = 1
	for end := len(x.pieces); end > x.leaders; {
		first := slices.Index(x.pieces, x.pieces[end-1])
		for man := first; man < end; man++ {
			for square := range x.terms[man] {
				x.terms[man][square] = x.groupRows * binomial(square, man-first+1)
			}
		}
		x.groupRows, end = x.groupRows*binomial(64, end-first), first
	}
}

func binomial(n, k int) uint32 {
	ways := 1
	for i := range k {
		ways = ways * (n - i) / (i + 1)
	}
	return uint32(ways)
}

// distinctPlacements returns the first of each set of leaders' placements that
// are images of each other.
func (x *index) distinctPlacements(symmetries group) (distinct []placement) {
	seen := make([]bool, len(x.slots))
	x.eachPlacement(placement{}, 0, x.leaders, func(squares placement) {
		if !seen[x.leadersCode(squares)] {
			for g := range symmetries.all() {
				seen[x.leadersCode(g.placement(squares))] = true
			}
			distinct = append(distinct, squares)
		}
	})
	return distinct
}

// eachPlacement visits each way to add the men from first up to end to the earlier
// men's squares, with like men in the order of their squares.
func (x *index) eachPlacement(squares placement, first, end int, visit func(placement)) {
	if first == end {
		visit(squares)
		return
	}
	free := x.pieces[first].squares
	for man, square := range squares[:first] {
		if free &^= 1 << square; x.pieces[man] == x.pieces[first] {
			free &^= 1<<square - 1
		}
	}
	for squares[first] = range game.SquareSet(free).All() {
		x.eachPlacement(squares, first+1, end, visit)
	}
}

// addGroups adds the group of a placement of the leaders, and one for each move
// that can have led to it and that an enemy is placed to answer en passant.
func (x *index) addGroups(squares placement, symmetries group) {
	plain := rowGroup{rowKey: rowKey{squares: squares}, used: true}
	for g := range symmetries.all() {
		if code := x.leadersCode(g.placement(squares)); x.slots[code] == 0 {
			x.slots[code] = newSlot(uint32(len(x.groups)), g.inverse())
			plain.weight++
		}
	}
	x.groups = append(x.groups, plain)
	for _, key := range exposedKeys(x.pieces[:x.leaders], squares) {
		x.groups = append(x.groups, rowGroup{rowKey: key, used: true})
	}
}

// exposedKeys returns a placement once with each right to capture en passant that
// it can have.
func exposedKeys(pieces []*piece, squares placement) (keys []rowKey) {
	for i, p := range pieces {
		for _, o := range p.exposedBy[squares[i]] {
			key := rowKey{squares, game.Move{From: o.from, To: squares[i]}}
			s := newSetup(pieces, key)
			if (o.path|1<<o.from)&s.occupied() == 0 && !slices.Contains(keys, key) && len(s.appendEnPassant(nil, p.color.Other())) > 0 {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// sortLikeMen puts the like men from first up to end in the order of their squares.
func sortLikeMen(pieces []*piece, squares *placement, first, end int) {
	for i := first + 1; i < end; i++ {
		for j := i; j > first && pieces[j-1] == pieces[j] && squares[j-1] > squares[j]; j-- {
			squares[j-1], squares[j] = squares[j], squares[j-1]
		}
	}
}

// leadersCode has six bits for each leader, the first in the highest.
func (x *index) leadersCode(squares placement) (code int) {
	sortLikeMen(x.pieces, &squares, 0, x.leaders)
	for _, square := range squares[:x.leaders] {
		code = code<<6 | int(square)
	}
	return code
}

// rowIn returns the row that the followers' squares give within a group.
func (x *index) rowIn(group uint32, squares placement) uint32 {
	sortLikeMen(x.pieces, &squares, x.leaders, len(x.pieces))
	row := group * x.groupRows
	for man := x.leaders; man < len(x.pieces); man++ {
		row += x.terms[man%maxPieces][squares[man%maxPieces]%64]
	}
	return row
}

// find returns the slot of a key whose men are on distinct squares. A right to
// capture en passant that no man is placed to use is ignored.
func (x *index) find(key rowKey) slot {
	leaders := x.slots[x.leadersCode(key.squares)]
	if leaders == 0 {
		return 0
	}
	group, g := leaders.row(), leaders.symmetry()
	if key.exposed != (game.Move{}) {
		group = x.withRight(group, g.move(key.exposed))
	}
	return newSlot(x.rowIn(group, g.placement(key.squares)), g)
}

// withRight returns the group of a plain one's placement just after a move.
func (x *index) withRight(plain uint32, last game.Move) uint32 {
	for id := plain + 1; int(id) < len(x.groups) && x.groups[id].exposed != (game.Move{}); id++ {
		if x.groups[id].exposed == last {
			return id
		}
	}
	return plain
}

// rows returns how many rows there are, empty ones included.
func (x *index) rows() uint32 { return uint32(len(x.groups)) * x.groupRows }

// eachRow visits the rows of a slice that are not empty.
func (x *index) eachRow(s slice, visit func(row uint32, key rowKey, weight uint8)) {
	for id := s.start / x.groupRows; id < s.end/x.groupRows; id++ {
		if group := &x.groups[id]; group.used {
			x.eachPlacement(group.squares, x.leaders, len(x.pieces), func(squares placement) {
				visit(x.rowIn(id, squares), rowKey{squares, group.exposed}, group.weight)
			})
		}
	}
}
