package retro

import (
	"math/bits"

	"github.com/crosscheck/crosscheck/game"
)

// An exit is a row that was solved before the slice that links to it. Its wins and
// losses are released a distance at a time, each at its own ply, so that the
// solver can treat it like a row of the slice.
type exit struct {
	plies []*row // the distances' planes, the lowest bit first
	wins  *row
	left  *row // the wins and losses that are not yet in next
	next  *row // those at the least distance that has not been released
}

// An exitSource says where the values of an exit come from.
type exitSource struct {
	table   *Table
	row     uint32
	zeroing bool // the move that leads there starts the count of plies anew

	// Instead of those, the row from which a side castles.
	castling *castlingRight
	from     rowKey
}

// never is the ply of the next release of an exit that has none left.
const never = 1<<16 - 1

// openExit makes an exit with me to move, and sets legal to its legal positions.
func (s *solver) openExit(w *worker, me *side, source exitSource, legal *row) (exit, error) {
	sheet := &w.sheet
	var err error
	if source.castling != nil {
		err = s.afterCastling(sheet, me.turn.Other(), source)
	} else {
		err = source.table.unpack(sheet, me.turn, newSlot(source.row, identity))
	}
	if err != nil {
		return exit{}, err
	}
	*legal = *rowOf(&sheet.Draws)
	if sheet.Bits == 0 {
		return exit{}, nil
	}
	e := exit{wins: w.pool.clone(rowOf(&sheet.Wins)), left: w.pool.clone(rowOf(&sheet.Wins)), next: w.pool.new()}
	e.left.add(rowOf(&sheet.Losses))
	legal.add(e.left)
	if source.zeroing {
		e.plies = afterZeroing(sheet, s.set.rules.MoveLimit(), &w.pool)
		return e, nil
	}
	e.plies = make([]*row, sheet.Bits)
	for bit := range e.plies {
		e.plies[bit] = w.pool.clone(rowOf(&sheet.Plies[bit]))
	}
	return e, nil
}

// afterZeroing returns the planes of distances as a move that resets the clock
// sees them: the limit for those past it, and 0 for the rest. A nil plane is empty.
func afterZeroing(sheet *game.BitSheet, limit int, pool *rowPool) []*row {
	if limit == 0 || limit>>sheet.Bits != 0 {
		return nil
	}
	// The highest bit in which two numbers differ decides, so it is seen last.
	var past row
	for bit := range sheet.Bits {
		if plane := rowOf(&sheet.Plies[bit]); limit>>bit&1 == 0 {
			past.add(plane)
		} else {
			past.keep(plane)
		}
	}
	planes, shared := make([]*row, bits.Len(uint(limit))), pool.clone(&past)
	for bit := range label(limit).all {
		planes[bit] = shared
	}
	return planes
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

// advance moves the positions at the least distance from left to next, and returns
// that distance.
func (e *exit) advance(scratch *row) (plies uint16) {
	if e.left == nil || !e.next.setDifference(e.left, &noPositions) {
		return never
	}
	least, spare := e.next, scratch
	for bit := len(e.plies) - 1; bit >= 0; bit-- {
		switch plane := e.plies[bit]; {
		case plane == nil:
		case spare.setDifference(least, plane):
			least, spare = spare, least
		default:
			plies |= 1 << bit
		}
	}
	if least != e.next {
		*e.next = *least
	}
	e.left.toggle(e.next)
	return plies
}

var noPositions row
