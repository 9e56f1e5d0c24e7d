package retro

import "context"

// finish adds the blocks of a solved slice to the table.
func (s *solver) finish(ctx context.Context) error {
	for turn := range s.sides {
		me := &s.sides[turn]
		err := s.workers.each(ctx, len(me.ids), func(w *worker, start, end int) error {
			for first := start; first < end; first += blockRows {
				b, err := s.newBlock(w, me, me.ids[first:first+blockRows])
				if err != nil {
					return err
				}
				if err := s.table.blocks.add(blockNumber(me.turn, s.slice.start+uint32(first)), b); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		if err := s.findDeepest(me); err != nil {
			return err
		}
	}
	return nil
}

func (s *solver) newBlock(w *worker, me *side, ids []uint32) (*block, error) {
	var shapes [blockRows]shape
	for i, id := range ids {
		if id != noID {
			shapes[i] = shapeOf(me.labels[id].used | me.labels[id].onDisk)
		}
	}
	b := blockIn(w.written, shapes)
	if s.table.blocks.writeThrough {
		w.written = b.planes
	}
	for i, id := range ids {
		if id == noID {
			continue
		}
		r, labels := b.record(i), &me.labels[id]
		r.planes[0] = me.unwon[id]
		planes := r.planes
		for bit := range r.used.all {
			planes = planes[1:]
			if plane := labels.planes[bit]; plane != nil {
				planes[0] = *plane
			} else {
				planes[0] = row{}
			}
			if err := s.spill.merge(&planes[0], me, int(id), bit); err != nil {
				return nil, err
			}
			// What is still open is drawn, and so loses its label.
			if labels.open>>bit&1 != 0 {
				planes[0].toggle(&me.open[id])
			}
		}
	}
	return b, nil
}

// findDeepest offers the census the first position at the slice's longest distance.
func (s *solver) findDeepest(me *side) error {
	var deepest sliceRow
	for _, r := range me.rows {
		if r.weight > 0 && (r.horizon > deepest.horizon || r.horizon == deepest.horizon && r.row < deepest.row) {
			deepest = r
		}
	}
	if deepest.horizon == 0 {
		return nil
	}
	r, err := s.table.blocks.record(me.turn, deepest.row)
	if err != nil {
		return err
	}
	me.census.consider(r, deepest.row, deepest.key.squares)
	return nil
}
