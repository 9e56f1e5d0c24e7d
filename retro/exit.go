package retro

import (
	"context"
	"math/bits"

	"github.com/crosscheck/crosscheck/game"
)

// An exit is a row that was solved before the slice that links to it. Its wins and
// losses are released a distance at a time, each at its own ply, so that the
// solver can treat it like a row of the slice.
//
// An exitSource says where the values of an exit come from.
type exitSource struct {
	table   *Table
	at      slot
	reached *row // the positions that a link can lead to
	zeroing bool // the move that leads there starts the count of plies anew

	// Instead of those, the row from which a side castles.
	castling *castlingRight
	from     rowKey
}

// openExit sets the legal positions of an exit with me to move, and schedules its
// wins and losses.
func (s *solver) openExit(w *worker, me *side, id int, source exitSource) (err error) {
	sheet := &w.sheet
	if source.castling != nil {
		err = s.afterCastling(sheet, me.turn.Other(), source)
	} else {
		err = source.table.unpack(sheet, me.turn, source.at)
	}
	if err != nil {
		return err
	}
	me.unwon[id] = *rowOf(&sheet.Draws)
	for v, set := range [...]*game.KingSet{lost: &sheet.Losses, won: &sheet.Wins} {
		positions, schedule := rowOf(set), &w.schedules[me.turn][v]
		if !positions.keep(source.reached) {
			continue
		}
		me.unwon[id].add(positions)
		if !source.zeroing {
			w.scheduleByDistance(schedule, id, positions, sheet.Bits, 0)
			continue
		}
		// A move that resets the clock sees the limit in place of a distance past
		// it, and 0 in place of the others.
		limit := s.set.rules.MoveLimit()
		if past := &w.scratch; limit > 0 && past.setFartherThan(sheet, limit) && past.keep(positions) {
			schedule.add(limit, id, past, &w.pages)
			if !positions.drop(past) {
				continue
			}
		}
		schedule.add(0, id, positions, &w.pages)
	}
	return nil
}

// scheduleByDistance schedules positions of the worker's sheet, whose distances
// differ from plies only in their lowest bits. It spoils positions.
func (w *worker) scheduleByDistance(schedule *schedule, id int, positions *row, lowBits, plies int) {
	for bit := lowBits - 1; bit >= 0; bit-- {
		nearer := &w.nearer[bit]
		switch anyFarther, anyNearer := positions.split(rowOf(&w.sheet.Plies[bit]), nearer); {
		case !anyNearer:
			plies |= 1 << bit
		case anyFarther:
			w.scheduleByDistance(schedule, id, nearer, bit, plies)
			plies |= 1 << bit
		default:
			positions = nearer
		}
	}
	schedule.add(plies, id, positions, &w.pages)
}

// setFartherThan sets r to the positions of a sheet whose distance is more than
// plies, and reports whether there are any.
func (r *row) setFartherThan(sheet *game.BitSheet, plies int) bool {
	if *r = (row{}); plies>>sheet.Bits != 0 {
		return false
	}
	// The highest bit in which two numbers differ decides, so it is seen last.
	for bit := range sheet.Bits {
		if plane := rowOf(&sheet.Plies[bit]); plies>>bit&1 == 0 {
			r.add(plane)
		} else {
			r.keep(plane)
		}
	}
	return r.whiteSquares() != 0
}

// afterCastling sets sheet to the values that castling leads to, each at the
// placement of the kings before the move, so that a plain link reaches it.
func (s *solver) afterCastling(sheet *game.BitSheet, turn game.Color, source exitSource) error {
	way, before := source.castling, newSetup(s.index.pieces, source.from)
	after := before.afterCastling(way)
	*sheet = game.BitSheet{}
	var from, to kings
	from[turn], to[turn] = way.KingFrom, way.KingTo
	for other := range game.Square(64) {
		if from[turn.Other()], to[turn.Other()] = other, other; !before.canCastle(way, turn, from) {
			continue
		}
		value, err := s.subs[after.ending()].valueOf(&after, turn.Other(), to)
		if err != nil {
			return err
		}
		add := func(set *game.KingSet) { set[from[game.White]] |= 1 << from[game.Black] }
		switch value.Result {
		case game.Win:
			add(&sheet.Wins)
		case game.Draw:
			add(&sheet.Draws)
		case game.Loss:
			add(&sheet.Losses)
		}
		for bit := range label(value.Plies).all {
			add(&sheet.Plies[bit])
		}
		sheet.Bits = max(sheet.Bits, 1, bits.Len(uint(value.Plies)))
	}
	return nil
}

// releaseExits shows the exits' positions that are ply from the end, and reports
// whether any are left for later.
func (s *solver) releaseExits(ctx context.Context, ply int) (more bool, err error) {
	for turn := range s.sides {
		me := &s.sides[turn]
		// No two workers have scheduled the same exit.
		err := inBatches(ctx, min(len(s.workers), 1+len(me.rows)/batchRows), len(s.workers), 1, func(_, owner, _ int) error {
			w := &s.workers[owner]
			for _, v := range verdicts {
				if w.schedules[turn][v].release(ply, me.shown(v), me.due[v], &w.pages) {
					w.found[v].rows++
				}
			}
			return nil
		})
		if err != nil {
			return false, err
		}
		for _, v := range verdicts {
			me.gained[v] = s.workers.collect(v).rows > 0 || me.gained[v]
			for i := range s.workers {
				more = more || !s.workers[i].schedules[turn][v].isEmpty()
			}
		}
	}
	return more, nil
}
