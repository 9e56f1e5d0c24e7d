package retro

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// An index numbers the rows of an ending. Placements that differ by a symmetry
// of the rules, or by swapping like men, share a row. After the plain rows come
// those with a right to capture en passant.
//
// Stored tables list their rows in this order, so it is part of their format.
type index struct {
	material game.Material
	pieces   []*piece // in the material's order, which placements follow

	// A placement's code has six bits for each man. The least mobile man takes
	// the highest, so that most moves lead to a row nearby, and only that man's
	// moves need a symmetry.
	shifts [maxPieces]uint8
	slots  []slot // by code, where like men are in the order of their squares

	// manShifts is shifts by a position's own order of men. It puts the kings above
	// the code, White's at kingsShift.
	manShifts []uint8

	rows    []rowKey
	weights []uint8 // how many placements each plain row stands for
	exposed map[rowKey]uint32
}

const kingsShift = 6 * maxPieces

// A rowKey is the setup of a row, without the pieces that all rows share.
type rowKey struct {
	squares placement
	exposed game.Move
}

// A slot says which row has a placement, and which symmetry maps it there. The
// zero slot is for placements that cannot be.
type slot uint32

func newSlot(id int, g symmetry) slot { return slot(id+1)<<3 | slot(g) }

func (s slot) row() uint32        { return uint32(s>>3) - 1 }
func (s slot) symmetry() symmetry { return symmetry(s & 7) }

func (a *army) newIndex(m game.Material) *index {
	x := &index{material: m, pieces: a.piecesOf(m), exposed: map[rowKey]uint32{}}
	byMobility := []int{0, 1, 2}[:len(x.pieces)]
	slices.SortStableFunc(byMobility, func(i, j int) int {
		return cmp.Compare(x.pieces[i].mobility, x.pieces[j].mobility)
	})
	for place, man := range byMobility {
		x.shifts[man] = uint8(6 * (len(x.pieces) - 1 - place))
	}
	whites := 0
	for whites < len(x.pieces) && x.pieces[whites].color == game.White {
		whites++
	}
	x.manShifts = slices.Concat([]uint8{kingsShift}, x.shifts[:whites], []uint8{kingsShift + 6}, x.shifts[whites:len(x.pieces)])
	x.slots = make([]slot, 1<<(6*len(x.pieces)))
	symmetries := a.symmetriesOf(m)
	for code := range x.slots {
		if x.slots[code] != 0 {
			continue
		}
		if squares, ok := x.decode(code); ok {
			x.addRow(squares, symmetries)
		}
	}
	for _, plain := range x.rows {
		x.addExposedRows(plain)
	}
	return x
}

// decode returns the placement that has a code, if there can be one.
func (x *index) decode(code int) (squares placement, ok bool) {
	var occupied uint64
	for i, p := range x.pieces {
		squares[i] = game.Square(code >> x.shifts[i] & 63)
		if (p.squares&^occupied)>>squares[i]&1 == 0 {
			return squares, false
		}
		occupied |= 1 << squares[i]
	}
	return squares, x.encode(squares) == code
}

// encode returns the code of a placement, with like men put in order.
func (x *index) encode(squares placement) (code int) {
	for i := 1; i < len(x.pieces); i++ {
		for j := i; j > 0 && x.pieces[j-1] == x.pieces[j] && squares[j-1] > squares[j]; j-- {
			squares[j-1], squares[j] = squares[j], squares[j-1]
		}
	}
	for i := range x.pieces {
		code |= int(squares[i]) << x.shifts[i]
	}
	return code
}

func (x *index) addRow(squares placement, symmetries group) {
	var weight uint8
	for g := range symmetries.all() {
		image := placement{g.square(squares[0]), g.square(squares[1]), g.square(squares[2])}
		if code := x.encode(image); x.slots[code] == 0 {
			x.slots[code] = newSlot(len(x.rows), g.inverse())
			weight++
		}
	}
	x.rows = append(x.rows, rowKey{squares: squares})
	x.weights = append(x.weights, weight)
}

// addExposedRows adds a row for each move that can have led to a plain row, and
// that an enemy is placed to answer en passant.
func (x *index) addExposedRows(key rowKey) {
	for i, p := range x.pieces {
		for _, o := range p.exposedBy[key.squares[i]] {
			key.exposed = game.Move{From: o.from, To: key.squares[i]}
			s := x.setup(key)
			if _, added := x.exposed[key]; added || (o.path|1<<o.from)&s.occupied() != 0 {
				continue
			}
			if len(s.appendEnPassant(nil, p.color.Other())) > 0 {
				x.exposed[key] = uint32(len(x.rows))
				x.rows = append(x.rows, key)
			}
		}
	}
}

func (x *index) setup(key rowKey) setup {
	s := setup{squares: key.squares, len: uint8(len(x.pieces)), exposed: key.exposed}
	copy(s.pieces[:], x.pieces)
	return s
}

// keyOf returns the key of a setup that has the ending's men, in any order.
func (x *index) keyOf(s setup) rowKey {
	key := rowKey{exposed: s.exposed}
	for i, p := range x.pieces {
		man := slices.Index(s.pieces[:], p)
		key.squares[i], s.pieces[man] = s.squares[man], nil
	}
	return key
}

// keyOfMen is keyOf for men that have no en passant right.
func (x *index) keyOfMen(men []game.Man) rowKey {
	var s setup
	for i, man := range men {
		like := slices.IndexFunc(x.pieces, func(p *piece) bool { return p.color == man.Color && p.kind == man.Kind })
		s.pieces[i], s.squares[i] = x.pieces[like], man.Square
	}
	return x.keyOf(s)
}

// find returns the slot of a key. A right to capture en passant that no man is
// placed to use is ignored.
func (x *index) find(key rowKey) slot {
	plain := x.slots[x.encode(key.squares)]
	if key.exposed == (game.Move{}) || plain == 0 {
		return plain
	}
	return x.withRight(plain, key.exposed)
}

// locate returns the slot of a position of the ending, as if it had no right to
// capture en passant, and its kings' squares.
func (x *index) locate(p game.Position) (plain slot, white, black uint) {
	var code uint
	for i, shift := range x.manShifts {
		code |= uint(p.Man(i).Square) << (shift % 64)
	}
	return x.slots[code%(1<<kingsShift)], code >> kingsShift % 64, code >> (kingsShift + 6) % 64
}

// withRight returns the slot of a plain one's placement just after a move.
func (x *index) withRight(plain slot, last game.Move) slot {
	g := plain.symmetry()
	if id, ok := x.exposed[rowKey{x.rows[plain.row()].squares, g.move(last)}]; ok {
		return newSlot(int(id), g)
	}
	return plain
}

// weight returns how many placements a row adds to the ending's counts, which
// leave out positions with a right to capture en passant.
func (x *index) weight(id int) int64 {
	if id >= len(x.weights) {
		return 0
	}
	return int64(x.weights[id])
}
