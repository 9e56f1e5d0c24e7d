package retro

import (
	"context"
	"os"
	"unsafe"
)

// A spill keeps the planes of labels on disk when a slice's do not all fit in
// memory. Planes only ever have bits flipped, so one can be put away and begun
// afresh, and its parts joined by XOR at the end. The high bits of Gray code change
// seldom, so their planes go first.
type spill struct {
	room int // how many planes may be in memory
	file *os.File
}

func (sp *spill) close() {
	if sp.file != nil {
		sp.file.Close() // nothing in it is wanted any more
	}
}

// makeRoom spills planes until a step can begin a new one in every row.
func (s *solver) makeRoom(ctx context.Context) (err error) {
	room := s.spill.room - len(s.sides[0].rows)
	for bit := labelBits - 1; bit >= 0 && s.workers.pooledRows() > room; bit-- {
		if s.spill.file == nil {
			if s.spill.file, err = newScratchFile(s.scratchDir); err != nil {
				return err
			}
		}
		for turn := range s.sides {
			me := &s.sides[turn]
			err := s.workers.each(ctx, len(me.rows), func(w *worker, start, end int) error {
				return s.spill.put(w, me, start, end, bit)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// put moves one plane of a batch of rows to the file.
func (sp *spill) put(w *worker, me *side, start, end, bit int) error {
	var inMemory, onDisk label
	for id := start; id < end; id++ {
		inMemory, onDisk = inMemory|me.labels[id].used, onDisk|me.labels[id].onDisk
	}
	if inMemory>>bit&1 == 0 {
		return nil
	}
	w.spilled = resizedRows(w.spilled, end-start)
	offset := spillOffset(me, start, bit)
	if onDisk>>bit&1 != 0 {
		if _, err := sp.file.ReadAt(bytesOf(w.spilled), offset); err != nil {
			return err
		}
	}
	for i := range w.spilled {
		labels := &me.labels[start+i]
		if labels.onDisk>>bit&1 == 0 {
			w.spilled[i] = row{}
		}
		if plane := labels.planes[bit]; plane != nil {
			w.spilled[i].toggle(plane)
			w.pool.free(plane)
			labels.planes[bit], labels.used, labels.onDisk = nil, labels.used&^(1<<bit), labels.onDisk|1<<bit
		}
	}
	_, err := sp.file.WriteAt(bytesOf(w.spilled), offset)
	return err
}

// merge adds to a plane the part of it that is on disk, if any is.
func (sp *spill) merge(plane *row, me *side, id, bit int) error {
	if me.labels[id].onDisk>>bit&1 == 0 {
		return nil
	}
	var part [1]row
	_, err := sp.file.ReadAt(bytesOf(part[:]), spillOffset(me, id, bit))
	plane.toggle(&part[0])
	return err
}

func spillOffset(me *side, id, bit int) int64 {
	return (int64(2*bit+int(me.turn))*int64(len(me.rows)) + int64(id)) * rowBytes
}

// bytesOf returns the memory of rows, in the machine's own order of bytes.
func bytesOf(rows []row) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*rowBytes)
}
