package retro

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// packedRows gives the records of a packed table, and caches each as a block of one.
// The file has only one side to move, and its rows can be read only with the values
// of their captures, so the table needs those of its sub-endings.
type packedRows struct {
	tablebase *Tablebase
	table     *Table
	index     *index
	model     func() (*model, error)
	inMemory  sync.Map // blocks, by packedNumber
}

func packedNumber(turn game.Color, row uint32) int { return int(row)*2 + int(turn) }

// In a packed file, the first block is the model. Each of the others has the streams
// of some rows.
func packedBlocks(x *index) int { return 1 + int(x.rows()/blockRows) }

func (tb *Tablebase) newPackedRows(t *Table, x *index) *packedRows {
	return &packedRows{tablebase: tb, table: t, index: x, model: sync.OnceValues(func() (*model, error) {
		var data []byte
		if err := t.blocks.read(0, &data); err != nil {
			return nil, err
		}
		m, err := decodeModel(data)
		if err != nil {
			return nil, t.blocks.damage(err)
		}
		tb.cache.setAside(modelBytes)
		return m, nil
	})}
}

// Derives reports whether the value of p is worked out from the rows that its moves lead
// to, as for one side to move in a packed table. Such a probe costs as much as dozens of others.
func (tb *Tablebase) Derives(p game.Position) bool {
	t := tb.cached(ending{p.Material(), p.Castling()})
	if t == nil || !t.Packed() {
		return false
	}
	m, err := t.packed.model() // a probe reports the error
	return err == nil && m.turn != t.storedColor(p.Turn())
}

func (p *packedRows) record(turn game.Color, row uint32) (record, error) {
	n := packedNumber(turn, row)
	if found, ok := p.inMemory.Load(n); ok {
		b := found.(*block)
		if !b.touched.Load() {
			b.touched.Store(true)
		}
		return b.record(0), nil
	}
	b, err := p.load(turn, row)
	if err != nil {
		return record{}, err
	}
	if _, raced := p.inMemory.LoadOrStore(n, b); !raced {
		err = p.tablebase.cache.admit(cachedBlock{p, n, b})
	}
	return b.record(0), err
}

func (p *packedRows) evict(n int, _ *block) error {
	p.inMemory.Delete(n)
	return nil
}

func (p *packedRows) load(turn game.Color, row uint32) (*block, error) {
	m, err := p.model()
	if err != nil {
		return nil, err
	}
	s, ok := p.index.setupOf(row)
	if !ok {
		return newBlock([blockRows]shape{}), nil
	}
	l := lookaheads.Get().(*lookahead)
	defer lookaheads.Put(l)
	if l.tablebase, l.own = p.tablebase, p.table; turn == m.turn {
		return p.decode(m, l, &s, row)
	}
	if err := p.readAhead(&s, turn); err != nil {
		return nil, err
	}
	var sheet game.BitSheet
	err = l.values(&sheet, &s, turn)
	return blockOf(&sheet), err
}

// readAhead has all threads decode the rows that turn's moves lead to, since a probe
// would spend most of its time on them. Only one reader at a time gets such help.
func (p *packedRows) readAhead(s *setup, turn game.Color) error {
	tb := p.tablebase
	if tb.options.Threads == 1 || !tb.readingAhead.TryLock() {
		return nil
	}
	defer tb.readingAhead.Unlock()
	var rows []uint32
	for _, move := range s.appendPlays(make([]play, 0, 64), turn) {
		if next := tb.set.after(*s, move); next.pieces == s.pieces {
			row := p.table.find(&next).row()
			if _, ok := p.inMemory.Load(packedNumber(turn.Other(), row)); !ok {
				rows = append(rows, row)
			}
		}
	}
	return inBatches(context.Background(), tb.options.Threads, len(rows), 1, func(_, i, _ int) error {
		_, err := p.record(turn.Other(), rows[i])
		return err
	})
}

var errBadRow = errors.New("a block does not hold its packed rows")

func (p *packedRows) decode(m *model, l *lookahead, s *setup, number uint32) (*block, error) {
	var g guesser
	var legal row
	if err := g.start(m, l, s, &legal); err != nil {
		return nil, err
	}
	data := buffers.Get().(*[]byte)
	defer buffers.Put(data)
	if err := p.table.blocks.read(1+int(number/blockRows), data); err != nil {
		return nil, err
	}
	b := newBlock([blockRows]shape{m.shape})
	if !m.decodeRow(b.record(0), &g, streamOf(*data, number%blockRows)) {
		return nil, p.table.blocks.damage(errBadRow)
	}
	return b, nil
}

func appendStream(block, stream []byte) []byte {
	return append(binary.AppendUvarint(block, uint64(len(stream))), stream...)
}

// streamOf returns one of a block's streams, each of which follows its length.
func streamOf(block []byte, i uint32) (stream []byte) {
	for range i + 1 {
		length, n := binary.Uvarint(block)
		if n <= 0 || length > uint64(len(block)-n) {
			return nil
		}
		stream, block = block[n:][:length], block[n:][length:]
	}
	return stream
}

// blockOf returns a block whose first record is the inverse of [record.unpack].
func blockOf(sheet *game.BitSheet) *block {
	// A label counts one move more than there are, and may need a bit for that.
	var number [labelBits + 1]row
	carry := *rowOf(&sheet.Wins)
	carry.add(rowOf(&sheet.Losses))
	for bit := 1; bit < labelBits; bit++ {
		if bit < sheet.Bits {
			number[bit] = *rowOf(&sheet.Plies[bit])
		}
		number[bit].toggle(&carry)
		carry.drop(&number[bit])
	}
	var used label
	for bit := range labelBits {
		if bit > 0 {
			number[bit].toggle(&number[bit+1])
		} else {
			number[0] = *rowOf(&sheet.Plies[0])
			number[0].toggle(rowOf(&sheet.Wins))
		}
		used |= label(flag(number[bit].whiteSquares() != 0)) << bit
	}
	b := newBlock([blockRows]shape{shapeOf(used)})
	planes := b.record(0).planes
	planes[0] = *rowOf(&sheet.Draws)
	planes[0].add(rowOf(&sheet.Losses))
	for bit := range used.all {
		planes = planes[1:]
		planes[0] = number[bit]
	}
	return b
}

// setupOf is the inverse of [index.find], and reports whether the row is not empty.
func (x *index) setupOf(row uint32) (setup, bool) {
	group, rest := &x.groups[row/x.groupRows], row%x.groupRows
	s := newSetup(x.pieces, group.rowKey)
	for first := x.leaders; first < len(x.pieces); {
		like := countFunc(x.pieces, func(p *piece) bool { return p == x.pieces[first] })
		for man := first + like - 1; man >= first; man-- {
			above, _ := slices.BinarySearch(x.terms[man][:], rest+1)
			s.squares[man], rest = game.Square(above-1), rest-x.terms[man][above-1]
		}
		first += like
	}
	return s, group.used && s.isPossible()
}

// A missingError says that a packed table rests on one that must be built first.
type missingError struct{ ending ending }

func (e *missingError) Error() string {
	return "a packed table needs that of " + e.ending.String() + ", which is not in the folder"
}

// subTable returns a table that a packed one rests on. It builds nothing, since a
// build may be what is reading.
func (tb *Tablebase) subTable(e ending) (*Table, error) {
	if t := tb.cached(e); t != nil {
		return t, nil
	}
	// Only a file of version 1 takes long enough to open to need a context.
	if _, err := tb.openStored(context.Background(), e); err != nil {
		return nil, err
	}
	if t := tb.held(e); t != nil {
		return t, nil
	}
	return nil, &missingError{e}
}

// openBelow opens all the tables that t rests on, so that none is found missing later.
func (tb *Tablebase) openBelow(t *Table, opened map[ending]bool) error {
	if !t.Packed() {
		return nil
	}
	for _, e := range tb.set.subEndings(endingOf(t.pieces)) {
		if opened[e] {
			continue
		}
		opened[e] = true
		sub, err := tb.subTable(e)
		if err == nil {
			err = tb.openBelow(sub, opened)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
