package retro

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
)

// ProbeSheet sets sheet to the values of all the positions of a layout, and first
// builds their table if need be. It is the quickest way to read a whole table.
func (tb *Tablebase) ProbeSheet(ctx context.Context, sheet *game.BitSheet, at game.Layout) error {
	s, err := tb.set.setupOf(at)
	if err != nil {
		return err
	}
	if !s.isPossible() {
		record{}.unpack(sheet)
		return nil
	}
	return tb.read(ctx, s.ending(), func(t *Table) error { return t.unpack(sheet, at.Turn, t.find(&s)) })
}

// setupOf refuses a layout that is of no ending.
func (ps *pieceSet) setupOf(at game.Layout) (setup, error) {
	s := setup{exposed: at.EnPassant}
	if len(at.Men) > maxPieces {
		return s, fmt.Errorf("%w: a layout has %d beside the kings at most", game.ErrTooManyMen, maxPieces)
	}
	if at.Turn > game.Black || max(at.EnPassant.From, at.EnPassant.To) > 63 {
		return s, fmt.Errorf("%w: the layout's turn or last move is out of range", game.ErrIllegal)
	}
	rights := at.Castling
	for _, man := range at.Men {
		if man.Color > game.Black || man.Square > 63 || man.Kind < 'A' || man.Kind > 'Z' || ps.pieces[man.Color][man.Kind-'A'] == nil {
			return s, fmt.Errorf("%w: the rules %q have no such man beside the kings: %+v", game.ErrIllegal, ps.rules.Name(), man)
		}
		p := ps.piece(man.Color, man.Kind)
		if rights.Has(man.Square) {
			if castler := ps.castlers[man.Square]; castler != nil && castler().right.plain == p {
				p, rights = castler(), rights&^(1<<man.Square)
			}
		}
		s.pieces[s.len], s.squares[s.len] = p, man.Square
		s.len++
	}
	if rights != 0 {
		return s, fmt.Errorf("%w: a right to castle has no rook at home", game.ErrIllegal)
	}
	return s, nil
}

// unpack sets sheet to the values of the placement that has a slot.
func (t *Table) unpack(sheet *game.BitSheet, turn game.Color, there slot) error {
	r, err := t.record(t.storedColor(turn), there.row())
	if g := there.symmetry(); g != identity || t.swapped {
		var images [1 + labelBits]row
		for i := range r.planes {
			images[i].setOutsideView(&r.planes[i], g, t.swapped)
		}
		r.planes = images[:len(r.planes)]
	}
	r.unpack(sheet)
	return err
}

// A Sheet holds a value for each square of the white king, and then of the black.
type Sheet [64][64]game.Value

// ProbeKings is [Tablebase.ProbeSheet] for a layout without rights, with the values
// written out one by one. An illegal position gets the zero value.
func (t *Table) ProbeKings(sheet *Sheet, turn game.Color, others ...game.Man) error {
	s, err := t.set.setupOf(game.Layout{Turn: turn, Men: others})
	if err != nil || s.ending() != t.ending {
		return fmt.Errorf("the table of %v has no positions of those men", t.ending)
	}
	var planes game.BitSheet
	if s.isPossible() {
		err = t.unpack(&planes, turn, t.find(&s))
	}
	for white := range game.Square(64) {
		for black := range game.Square(64) {
			sheet[white][black] = planes.Value(white, black)
		}
	}
	return err
}
