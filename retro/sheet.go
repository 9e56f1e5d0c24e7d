package retro

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
)

// ProbeSheet sets sheet to the values of all the positions of a layout, and first
// builds their table if need be.
func (tb *Tablebase) ProbeSheet(ctx context.Context, sheet *game.BitSheet, at game.Layout) error {
	men := append(make([]game.Man, 0, game.MaxMen), game.Man{Color: game.White, Kind: game.King}, game.Man{Color: game.Black, Kind: game.King})
	m, err := game.NewMaterial(append(men, at.Men...)...)
	if err != nil {
		return err
	}
	t, err := tb.Table(ctx, m)
	if err != nil {
		return err
	}
	key := t.index.keyOfMen(at.Men)
	key.exposed = at.EnPassant
	slot := t.index.find(key)
	if slot == 0 {
		sheet.Wins, sheet.Draws, sheet.Losses, sheet.Bits = game.KingSet{}, game.KingSet{}, game.KingSet{}, 0
		return nil
	}
	r, g := &t.sides[at.Turn].records[slot.row()], slot.symmetry()
	put := func(set *game.KingSet, source *row) {
		var flipped, turned row
		flipped.addImage(source, g&^transpose)
		image := &flipped
		if g&transpose != 0 {
			turned.addImage(image, transpose)
			image = &turned
		}
		for i, word := range image {
			set[i] = game.SquareSet(word)
		}
	}
	var decided, none row
	for bit := range r.used.all {
		for i, word := range r.planes[bit] {
			decided[i] |= word
		}
	}
	wins, draws, losses := decided, *r.unwon, decided
	wins.drop(r.unwon)
	draws.drop(&decided)
	losses.keep(r.unwon)
	put(&sheet.Wins, &wins)
	put(&sheet.Draws, &draws)
	put(&sheet.Losses, &losses)

	plane := func(bit int) *row {
		if bit >= labelBits || r.planes[bit] == nil {
			return &none
		}
		return r.planes[bit]
	}
	sheet.Bits = 0
	for r.used>>sheet.Bits != 0 {
		sheet.Bits++
	}
	var binary [labelBits + 1]row
	for bit := sheet.Bits - 1; bit > 0; bit-- {
		binary[bit] = binary[bit+1]
		binary[bit].toggle(plane(bit))
	}
	for bit, borrow := 1, decided; bit < sheet.Bits; bit++ {
		binary[bit].toggle(&borrow)
		borrow.keep(&binary[bit])
		put(&sheet.Plies[bit], &binary[bit])
	}
	wins.toggle(plane(0))
	put(&sheet.Plies[0], &wins)
	return nil
}
