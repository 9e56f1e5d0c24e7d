package oracle

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// CheckSheets proves of one ending what [Referee.Check] proves, hundreds of times
// as fast, and also that no illegal position has a value. It reads every value.
// Where it finds the rules symmetric, it holds one layout to its successors, and the
// mirror images of that layout to it.
//
// It calls probe from several goroutines. Probe must set the sheet to the values of
// the layout, and keep neither.
//
// CheckSheets reads the [Referee.SubEndings] of m, and takes them as proved: call
// it for each of [Referee.Endings] in turn, with the same options. The proof counts
// the positions of m alone.
//
// A wrong table gives a [*Flaw], the same one every time. An error from probe is
// returned, wrapped.
//
// Its own memory is at most 50 MiB a thread, whatever the ending.
func (r *Referee) CheckSheets(ctx context.Context, m game.Material, probe func(*game.BitSheet, game.Layout) error, options CheckOptions) (Proof, error) {
	if err := r.checkable(m, options); err != nil {
		return Proof{}, err
	}
	var parts []part
	var group []symmetry
	for _, turn := range []game.Color{game.White, game.Black} {
		b := r.unplacedLayout(turn, m, options.DTZ)
		group = b.symmetries()
		parts = b.appendParts(parts, m, min(b.count-b.swept(options.DTZ), (b.count+1)/2))
	}
	parts = slices.DeleteFunc(parts, func(p part) bool { return !p.board.leads(p.placed, group) })
	proof, err := proveEnding(ctx, m, parts, options, func() partProver { return newSheetProver(probe, group, options) })
	if err != nil || !options.Castling {
		return proof, err
	}
	rights, err := r.CheckCastling(ctx, m, probe, options)
	if err != nil {
		return Proof{}, err
	}
	proof.Positions += rights.Positions
	proof.EnPassant += rights.EnPassant
	proof.Castling = rights.Castling
	return proof, nil
}

// appendParts appends a part for each way to place the first men of b.
func (b board) appendParts(parts []part, m game.Material, placed int) []part {
	b.arrange(0, placed, func() bool {
		parts = append(parts, part{ending: m, board: b, placed: placed})
		return true
	})
	return parts
}

// proveEnding proves some parts of m, and counts them.
func proveEnding(ctx context.Context, m game.Material, parts []part, options CheckOptions, newProver func() partProver) (Proof, error) {
	if err := proveAll(ctx, parts, options, newProver); err != nil {
		return Proof{}, err
	}
	proof := Proof{Endings: []game.Material{m}}
	proof.add(m, parts)
	return proof, nil
}

// unplacedLayout returns a board of m's men without the kings. The men that can be
// swept come last, and otherwise the least mobile come first: their squares change
// least often, which suits a table that is read from disk in blocks.
func (r *Referee) unplacedLayout(turn game.Color, m game.Material, dtz bool) board {
	b, _ := r.unplaced(turn, withoutKings(m))
	var still, sweepable []man
	for _, m := range b.men() {
		if m.color == turn && m.sweepable(dtz) {
			sweepable = append(sweepable, m)
		} else {
			still = append(still, m)
		}
	}
	byMobility := func(a, b man) int { return cmp.Compare(a.mobility(), b.mobility()) }
	slices.SortStableFunc(still, byMobility)
	slices.SortStableFunc(sweepable, byMobility)
	copy(b.men(), slices.Concat(still, sweepable))
	return b
}

func withoutKings(m game.Material) []game.Man {
	return slices.DeleteFunc(m.Men(), func(m game.Man) bool { return m.Kind == game.King })
}

// swept returns how many of the last men have their moves made a line at a time.
// A third would need 2 GiB for the layouts that wait for their other lines.
func (b *board) swept(dtz bool) (men int) {
	for _, m := range b.men() {
		if m.color == b.turn && m.sweepable(dtz) {
			men++
		}
	}
	return min(men, 2)
}
