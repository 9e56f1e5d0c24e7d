package retro

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

// Pack replaces the files of some endings and of all their sub-endings, which it first
// builds if need be, by ones that are several times smaller and slower to read. A file
// is replaced only once every value has been read back from the new one. Those that
// are packed already are skipped, so an interrupted call can be repeated.
//
// A packed table is read with the help of its sub-endings' tables. A [Table] that was
// obtained earlier stays valid, and goes on reading the old file.
func (tb *Tablebase) Pack(ctx context.Context, materials []game.Material) error {
	if tb.options.Dir == "" {
		return errors.New("tables can be packed only in a folder")
	}
	endings, err := tb.endingsOf(materials)
	if err != nil {
		return err
	}
	// With no table at hand, a plan lists every ending after its sub-endings.
	all, err := tb.set.newPlan(endings, func(ending) (bool, error) { return false, nil })
	if err != nil {
		return err
	}
	tasks, b := all.tasks(), build{Tablebase: tb, whole: true, visit: func(ending, *Table) {}}
	var done, total int64
	for _, t := range tasks {
		b.wanted, total = append(b.wanted, t.ending), total+t.size.rows
	}
	if err := b.run(ctx); err != nil {
		return err
	}
	// The largest go first, while their sub-endings are still quick to read.
	for _, task := range slices.Backward(tasks) {
		err := tb.read(ctx, task.ending, func(t *Table) error {
			return tb.pack(ctx, t, func(part float64) {
				if tb.options.Progress != nil {
					tb.options.Progress(int(done)+int(part*float64(task.size.rows)), int(total))
				}
			})
		})
		if err != nil {
			return err
		}
		done += task.size.rows
	}
	return nil
}

// A packing is the work on one table.
type packing struct {
	*Tablebase
	old      *Table // as it is stored, and not as its twin
	index    *index
	threads  []rowPacker
	progress func(part float64)
}

// The memory of a packing, beside the cache's.
const sampleBytes, packerBytes = 12 << 20, 1 << 20

func (tb *Tablebase) pack(ctx context.Context, t *Table, progress func(part float64)) error {
	if t.Packed() {
		return nil
	}
	select {
	case tb.building <- struct{}{}:
		defer func() { <-tb.building }()
	case <-ctx.Done():
		return ctx.Err()
	}
	e := endingOf(t.pieces)
	p := packing{Tablebase: tb, old: tb.set.newTable(e, t.contents), index: tb.set.newIndex(e), progress: progress}
	p.threads = make([]rowPacker, max(min(int64(tb.options.Threads), tb.memoryLimit(new(plan))/4/packerBytes), 1))
	for i := range p.threads {
		p.threads[i].tablebase, p.threads[i].own = tb, p.old
	}
	defer tb.cache.reserve(0) // more room evicts nothing, so it cannot fail
	if err := tb.cache.reserve(sampleBytes + int64(len(p.threads))*packerBytes); err != nil {
		return err
	}
	if err := p.replaceFile(ctx); err != nil {
		return err
	}
	packed, err := tb.open(ctx, e, t.path)
	if err == nil {
		tb.replace(t.contents, packed)
	}
	return err
}

func (p *packing) replaceFile(ctx context.Context) error {
	m, err := p.chooseModel(ctx)
	if err != nil {
		return err
	}
	// The blocks come in any order and the catalogue goes before them, and a file
	// cannot be read while it is a draft. So both are put in scratch files first.
	var scratch [2]*os.File
	for i := range scratch {
		if scratch[i], err = newScratchFile(p.options.Dir); err != nil {
			return err
		}
		defer scratch[i].Close()
	}
	c := &contents{blocks: newBlockStore(p.cache, 0, ""), sides: p.old.sides}
	for turn := range c.sides {
		// The men of a file of version 1 are in another order.
		deepest := newSetup(p.old.pieces, rowKey{squares: c.sides[turn].deepest.squares})
		c.sides[turn].deepest.squares = deepest.squaresOf(p.index.pieces)
	}
	extents, err := p.writeBlocks(ctx, scratch[0], m)
	if err != nil {
		return err
	}
	c.blocks.moveTo(scratch[0], extents)
	return atomicfile.Replace(p.old.path, func(w io.Writer) error {
		if _, err := c.write(ctx, io.MultiWriter(w, scratch[1]), packedVersion, p.set.keyOf(p.old.ending)); err != nil {
			return err
		}
		if err := p.readBack(ctx, scratch[1]); err != nil {
			return fmt.Errorf("%s was left as it is: %w", p.old.path, err)
		}
		return nil
	})
}

// chooseModel trains a model for each side to move, and returns the one that packs
// better.
func (p *packing) chooseModel(ctx context.Context) (best *model, err error) {
	var least float64
	for _, turn := range colors {
		counts, err := p.countGrades(turn)
		if err != nil {
			return nil, err
		}
		m, s := &model{turn: turn, alphabet: newAlphabet(groupGrades(counts, maxSymbols))}, &sample{others: map[event]uint32{}}
		rows := p.index.rows()
		for i := range min(max(rows/8, min(rows, 64)), sampleRows) {
			const stride = 1_000_000_007 // a prime, so that the rows are all different
			if men, ok := p.index.setupOf(uint32(uint64(i) * stride % uint64(rows))); ok {
				if err := errors.Join(ctx.Err(), p.threads[0].describe(m, &men)); err != nil {
					return nil, err
				}
				s.add(p.threads[0].events)
			}
		}
		if size := m.train(s); best == nil || size < least {
			best, least = m, size
		}
	}
	return best, nil
}

// sampleRows is the most that a model is trained on.
const sampleRows = 1024

// countGrades returns about how often each value occurs with turn to move.
func (p *packing) countGrades(turn game.Color) (map[grade]int64, error) {
	summary := p.old.Summary(turn)
	counts := map[grade]int64{drawGrade: summary.Draws}
	for _, b := range summary.Histogram {
		for result, n := range map[game.Result]int64{game.Win: b.Wins, game.Loss: b.Losses} {
			if n > 0 {
				counts[gradeOf(game.Value{Result: result, Plies: b.Plies})] = n
			}
		}
	}
	// A summary leaves out the positions with a right to capture en passant.
	var sheet game.BitSheet
	for row := range p.index.rows() {
		if p.index.groups[row/p.index.groupRows].exposed == (game.Move{}) {
			continue
		}
		if s, ok := p.index.setupOf(row); ok {
			if err := p.old.unpack(&sheet, turn, p.old.find(&s)); err != nil {
				return nil, err
			}
			for _, decided := range [...]*game.KingSet{&sheet.Wins, &sheet.Losses} {
				for k := range rowOf(decided).all {
					counts[gradeOf(sheet.Value(k[game.White], k[game.Black]))]++
				}
			}
		}
	}
	return counts, nil
}

// eachBlock shares out the first rows of the blocks. It is one of two such passes.
func (p *packing) eachBlock(ctx context.Context, pass int, do func(w *rowPacker, first uint32) error) error {
	rows := int(p.index.rows())
	return inBatches(ctx, len(p.threads), rows, blockRows, func(thread, first, _ int) error {
		if thread == 0 {
			p.progress(float64(pass*rows+first) / float64(2*rows))
		}
		return do(&p.threads[thread], uint32(first))
	})
}

// writeBlocks writes the model and the rows, and returns where they are.
func (p *packing) writeBlocks(ctx context.Context, file *os.File, m *model) ([]extent, error) {
	extents := make([]extent, packedBlocks(p.index))
	var end atomic.Int64
	put := func(n uint32, data []byte) error {
		extents[n] = extent{end.Add(int64(len(data))) - int64(len(data)), uint32(len(data)), checksum(data)}
		_, err := file.WriteAt(data, extents[n].offset)
		return err
	}
	if err := put(0, m.encode()); err != nil {
		return nil, err
	}
	encodings := m.encodings()
	return extents, p.eachBlock(ctx, 0, func(w *rowPacker, first uint32) error {
		w.block = w.block[:0]
		for row := first; row < first+blockRows; row++ {
			w.stream = w.stream[:0]
			if s, ok := p.index.setupOf(row); ok {
				if err := w.describe(m, &s); err != nil {
					return err
				}
				w.stream = w.appendRow(w.stream, m, encodings)
			}
			w.block = appendStream(w.block, w.stream)
		}
		return put(1+first/blockRows, w.block)
	})
}

// readBack opens a packed file as any reader would, and holds every value to the old
// table's.
func (p *packing) readBack(ctx context.Context, file *os.File) error {
	t, err := p.tableIn(ctx, p.old.ending, file)
	if err == nil {
		err = t.check(ctx)
	}
	if err != nil {
		return err
	}
	return p.eachBlock(ctx, 1, func(w *rowPacker, first uint32) error {
		for row := first; row < first+blockRows; row++ {
			s, ok := p.index.setupOf(row)
			if !ok {
				continue
			}
			for _, turn := range colors {
				got, want := &w.next, &w.sheet
				if err := errors.Join(t.unpack(got, turn, t.find(&s)), p.old.unpack(want, turn, p.old.find(&s))); err != nil {
					return err
				}
				if !sameValues(got, want) {
					return errNotReadBack
				}
			}
		}
		return nil
	})
}

var errNotReadBack = errors.New("its values do not all follow from its moves, so it cannot be packed; prove it to find the flaw")

// sameValues spoils the planes that the sheets do not use.
func sameValues(a, b *game.BitSheet) bool {
	bits := max(a.Bits, b.Bits)
	clear(a.Plies[a.Bits:bits])
	clear(b.Plies[b.Bits:bits])
	return a.Wins == b.Wins && a.Draws == b.Draws && a.Losses == b.Losses && slices.Equal(a.Plies[:bits], b.Plies[:bits])
}
