package oracle

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// CheckCastling is like [Referee.CheckSheets], but proves only the positions of m
// that have castling rights. It takes those without as proved.
func (r *Referee) CheckCastling(ctx context.Context, m game.Material, probe func(*game.BitSheet, game.Layout) error, options CheckOptions) (Proof, error) {
	if err := r.checkable(m, options); err != nil {
		return Proof{}, err
	}
	var parts []part
	if r.CanCastle(m) {
		for _, turn := range []game.Color{game.White, game.Black} {
			parts = r.unplacedLayout(turn, m, options.DTZ).appendParts(parts, m, 1)
		}
	}
	return proveEnding(ctx, m, parts, options, func() partProver {
		return &castlingProver{referee: r, reader: reader{probe: probe, dtz: options.DTZ}, sheets: make(map[layoutKey]*game.BitSheet)}
	})
}

// CanCastle reports whether some position of m has a right to castle.
func (r *Referee) CanCastle(m game.Material) bool {
	return slices.ContainsFunc(m.Men(), func(m game.Man) bool {
		return slices.ContainsFunc(r.rules.Castlings(m.Color), func(way game.Castling) bool { return way.Rook == m.Kind })
	})
}

// A castlingProver serves the plain prover from sheets. A right pins a king to one
// square, which leaves too few positions in a sheet to be worth taking together.
type castlingProver struct {
	reader  reader
	referee *Referee
	sheets  map[layoutKey]*game.BitSheet // those that one layout has needed
	spare   []*game.BitSheet
	err     error // from the table, which is no flaw in its values
}

func (p *castlingProver) provePart(ctx context.Context, b board, placed int) (_ findings, err error) {
	plain := prover{probe: p.probe, options: CheckOptions{DTZ: p.reader.dtz, Illegal: true}}
	b.arrange(placed, b.count, func() bool {
		for with := range b.withCastling() {
			if err = plain.proveRights(with); err != nil || p.err != nil {
				break
			}
		}
		for key, s := range p.sheets {
			p.spare = append(p.spare, s)
			delete(p.sheets, key)
		}
		err = cmp.Or(p.err, err, ctx.Err())
		return err == nil
	})
	return plain.findings, err
}

type layoutKey struct {
	men      layoutMen
	turn     game.Color
	last     game.Move
	castling game.SquareSet
}

func (p *castlingProver) probe(position game.Position) (game.Value, error) {
	b, _ := p.referee.board(position)
	var kings [2]game.Square
	for slot := b.count - 1; slot >= 0; slot-- {
		if m := b.slots[slot]; m.kind == game.King {
			kings[m.color] = m.square
			b.remove(slot)
		}
	}
	key := layoutKey{b.layoutMen(), b.turn, b.last, b.castling}
	s := p.sheets[key]
	if s == nil {
		if p.err = p.reader.readPlanes(&b); p.err != nil {
			return game.Value{}, p.err
		}
		if len(p.spare) == 0 {
			p.spare = append(p.spare, new(game.BitSheet))
		}
		s, p.spare = p.spare[len(p.spare)-1], p.spare[:len(p.spare)-1]
		*s, p.sheets[key] = p.reader.planes, s
	}
	return s.Value(kings[game.White], kings[game.Black]), nil
}
