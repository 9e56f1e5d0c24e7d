package oracle

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// A reader asks a table for the sheets of boards without kings.
type reader struct {
	planes  game.BitSheet // the last one read
	distant game.KingSet  // where its distance is not zero, once it is decoded
	decoded sheet         // a buffer

	probe func(*game.BitSheet, game.Layout) error
	dtz   bool
	men   layoutMen // a buffer
}

// layoutMen lists the men of a layout, and is zero after them.
type layoutMen [game.MaxMen - 2]game.Man

// layoutMen puts the men in one fixed order. A table that gave different values for
// different orders could otherwise pass with each.
func (b *board) layoutMen() (men layoutMen) {
	for i, m := range b.men() {
		men[i] = game.Man{Color: m.color, Kind: m.kind, Square: m.square}
	}
	slices.SortFunc(men[:b.count], func(a, b game.Man) int { return cmp.Compare(a.Square, b.Square) })
	return men
}

// describe names a layout in words, such as "Qd1 ra8, White to move".
func (b *board) describe() string {
	var names []string
	for _, m := range b.men() {
		names = append(names, fmt.Sprintf("%c%v", game.Man{Color: m.color, Kind: m.kind}.Letter(), m.square))
	}
	return fmt.Sprintf("%s, %v to move", cmp.Or(strings.Join(names, " "), "the kings alone"), b.turn)
}

// readPlanes sets r.planes to the values of b.
func (r *reader) readPlanes(b *board) error {
	r.men = b.layoutMen()
	s := &r.planes
	err := r.probe(s, game.Layout{Turn: b.turn, Men: r.men[:b.count], EnPassant: b.last, Castling: b.castling})
	if err == nil && (s.Bits < 0 || s.Bits > len(s.Plies)) {
		err = fmt.Errorf("the sheet claims distances of %d bits", s.Bits)
	}
	if err != nil {
		return fmt.Errorf("reading the table for %s: %w", b.describe(), err)
	}
	return nil
}

// read sets dst to the values of b in open, and to illegal elsewhere. Reset says
// that the move into b has reset the clock.
func (r *reader) read(dst *sheet, b *board, open *game.KingSet, reset bool) error {
	if err := r.readPlanes(b); err != nil {
		return err
	}
	if reset && r.dtz {
		r.resetClock(b.referee.rules.MoveLimit())
	}
	clear(r.planes.Plies[r.planes.Bits:])
	decode(dst, &r.planes, open, &r.distant)
	return nil
}

// readPassed sets dst to the values of b with the other side to move.
func (r *reader) readPassed(dst *sheet, b *board) error {
	next := *b
	next.turn = b.turn.Other()
	return r.read(dst, &next, &anyKings, false)
}

// resetClock turns the distances that are past limit into limit, and the others
// into zero.
func (r *reader) resetClock(limit int) {
	var late game.KingSet
	s := &r.planes
	if !beyond(&late, s, limit) {
		s.Bits = 0
		return
	}
	s.Bits = bits.Len(uint(limit))
	for i := range s.Bits {
		if s.Plies[i] = late; limit>>i&1 == 0 {
			s.Plies[i] = game.KingSet{}
		}
	}
}
