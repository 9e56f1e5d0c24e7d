package retro

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/crosscheck/crosscheck/game"
)

// The body of a file of version 1 is one zstd stream, so it is read whole. Its
// records are today's, but its rows are in another order.
const (
	v1MaxPieces   = 3
	v1WindowBytes = 1 << 20
)

// A v1Index has a slot for every placement of all the men. The rows with a right to
// capture en passant come after all the others.
type v1Index struct {
	pieces  []*piece // in the material's order
	shifts  [maxPieces]uint8
	slots   []slot
	rows    []rowKey
	exposed map[rowKey]uint32
}

func (ps *pieceSet) newV1Index(e ending) *v1Index {
	x := &v1Index{pieces: ps.piecesOf(e), exposed: map[rowKey]uint32{}}
	byMobility := []int{0, 1, 2}[:len(x.pieces)]
	slices.SortStableFunc(byMobility, func(i, j int) int { return cmp.Compare(x.pieces[i].mobility, x.pieces[j].mobility) })
	for place, man := range byMobility {
		x.shifts[man] = uint8(6 * (len(x.pieces) - 1 - place))
	}
	x.slots = make([]slot, 1<<(6*len(x.pieces)))
	symmetries := ps.symmetriesOf(e)
	for code := range x.slots {
		var key rowKey
		for man := range x.pieces {
			key.squares[man] = game.Square(code >> x.shifts[man] & 63)
		}
		if s := newSetup(x.pieces, key); x.slots[code] != 0 || !s.isPossible() || x.code(key.squares) != code {
			continue
		}
		for g := range symmetries.all() {
			if image := x.code(g.placement(key.squares)); x.slots[image] == 0 {
				x.slots[image] = newSlot(uint32(len(x.rows)), g.inverse())
			}
		}
		x.rows = append(x.rows, key)
	}
	for _, plain := range x.rows {
		for _, key := range exposedKeys(x.pieces, plain.squares) {
			x.exposed[key], x.rows = uint32(len(x.rows)), append(x.rows, key)
		}
	}
	return x
}

func (x *v1Index) code(squares placement) (code int) {
	sortLikeMen(x.pieces, &squares, 0, len(x.pieces))
	for man := range x.pieces {
		code |= int(squares[man]) << x.shifts[man]
	}
	return code
}

func (x *v1Index) find(key rowKey) slot {
	plain := x.slots[x.code(key.squares)]
	if key.exposed == (game.Move{}) || plain == 0 {
		return plain
	}
	g := plain.symmetry()
	if row, ok := x.exposed[rowKey{x.rows[plain.row()].squares, g.move(key.exposed)}]; ok {
		return newSlot(row, g)
	}
	return plain
}

// A v1Reader reads a body into contents that have only their index. What it finds
// wrong with the file is kept apart from failures to hold the table.
type v1Reader struct {
	*contents
	index  *v1Index
	body   *bufio.Reader
	damage error
}

func (r *v1Reader) read(ctx context.Context, compressed io.Reader) error {
	stream, err := zstd.NewReader(compressed, zstd.WithDecoderMaxWindow(v1WindowBytes))
	if err != nil {
		return err
	}
	defer stream.Close()
	r.body = bufio.NewReader(stream)
	for _, turn := range colors {
		if err := r.readSide(ctx, turn); err != nil || r.damage != nil {
			return err
		}
	}
	if _, err := r.body.ReadByte(); err != io.EOF {
		r.damage = errors.New("it does not end after its last row")
	}
	return nil
}

func (r *v1Reader) readSide(ctx context.Context, turn game.Color) error {
	var h struct {
		Rows     uint32
		Legal    int64
		Horizons [2]uint16
	}
	if binary.Read(r.body, order, &h) != nil || int(h.Rows) != len(r.index.rows) {
		r.damage = errMisfit
		return nil
	}
	side := &r.sides[turn]
	side.legal, r.damage = h.Legal, side.readCounts(r.body, h.Horizons)
	for first := uint32(0); first < h.Rows && r.damage == nil; first += blockRows {
		n := min(blockRows, h.Rows-first)
		b := r.readBlock(n)
		for row := first; row < first+n; row++ {
			if key := r.index.rows[row]; key.exposed == (game.Move{}) {
				side.consider(b.record(int(row-first)), row, key.squares)
			}
		}
		if err := cmp.Or(ctx.Err(), r.blocks.add(blockNumber(turn, first), b)); err != nil {
			return err
		}
	}
	return nil
}

func (r *v1Reader) readBlock(rows uint32) *block {
	const hintBytes = 16 // after the mask of planes, and no longer used
	var shapes [blockRows]shape
	planes := make([]byte, 0, maxBlockBytes)
	for i := range rows {
		var head [2 + hintBytes]byte
		_, err := io.ReadFull(r.body, head[:])
		used := label(order.Uint16(head[:]))
		if err != nil || used>>labelBits != 0 {
			r.damage = errMisfit
			break
		}
		shapes[i] = shapeOf(used)
		start := len(planes)
		planes = planes[:start+(1+used.len())*rowBytes]
		if _, err := io.ReadFull(r.body, planes[start:]); err != nil {
			r.damage = errCutShort
			break
		}
	}
	b := newBlock(shapes)
	for i := range b.planes {
		for word := range b.planes[i] {
			b.planes[i][word] = order.Uint64(planes[i*rowBytes+8*word:])
		}
	}
	return b
}
