package retro

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// An ending is what one table covers: a material, and the rights to castle that
// all its positions have.
type ending struct {
	material game.Material
	castling game.SquareSet
}

// String returns a name such as KRvK, or KRvK-h1 if that rook may castle.
func (e ending) String() string {
	name := e.material.String()
	for rook := range e.castling.All() {
		name += "-" + rook.String()
	}
	return name
}

// endingOf returns the ending of two kings and at most maxPieces pieces.
func endingOf(pieces []*piece) (e ending) {
	men := make([]game.Man, 0, game.MaxMen)
	for _, color := range colors {
		men = append(men, game.Man{Color: color, Kind: game.King})
	}
	for _, p := range pieces {
		men = append(men, game.Man{Color: p.color, Kind: p.kind})
		if p.right != nil {
			e.castling |= 1 << p.right.RookFrom
		}
	}
	e.material = must(game.NewMaterial(men...))
	return e
}

// piecesOf returns a piece for each man of e but the kings, in the material's order.
func (ps *pieceSet) piecesOf(e ending) (pieces []*piece) {
	for _, man := range e.material.Men() {
		if man.Kind != game.King {
			pieces = append(pieces, ps.piece(man.Color, man.Kind))
		}
	}
	for rook := range e.castling.All() {
		castler := ps.castlers[rook]()
		pieces[slices.Index(pieces, castler.right.plain)] = castler
	}
	return pieces
}

// involved returns the pieces that can stand on the board in play from e.
func (ps *pieceSet) involved(e ending) []*piece {
	pieces := ps.piecesOf(e)
	for _, p := range pieces {
		for _, kind := range p.promotions {
			pieces = append(pieces, ps.piece(p.color, kind))
		}
		if p.right != nil {
			pieces = append(pieces, p.right.plain)
		}
	}
	return pieces
}

// symmetriesOf returns the symmetries that keep the values of e. A lopsided
// piece forbids a mirror even before a pawn has promoted to it.
func (ps *pieceSet) symmetriesOf(e ending) group {
	symmetries := symmetriesOfSquares(ps.kingGoals[game.White]) & symmetriesOfSquares(ps.kingGoals[game.Black])
	for _, p := range ps.involved(e) {
		symmetries &= p.symmetries
	}
	return symmetries
}

// colorsSwapped returns the ending of the same men in the other colours, with no
// right to castle.
func (e ending) colorsSwapped() ending {
	men := e.material.Men()
	for i := range men {
		men[i].Color = men[i].Color.Other()
	}
	return ending{material: must(game.NewMaterial(men...))}
}

// twin returns e with the colours swapped, if that is another ending and has the
// same values once the board is turned.
func (ps *pieceSet) twin(e ending) (twin ending, ok bool) {
	twin = e.colorsSwapped()
	if e.castling != 0 || twin == e {
		return twin, false
	}
	var kinds []game.Kind
	for _, p := range ps.involved(e) {
		kinds = append(kinds, p.kind)
	}
	return twin, ps.treatsColorsAlike(kinds)
}

// solvedAs returns the one of e and its twin that is solved and stored.
func (ps *pieceSet) solvedAs(e ending) ending {
	if !ps.whiteLeads(ps.piecesOf(e)) {
		if twin, ok := ps.twin(e); ok {
			return twin
		}
	}
	return e
}

// subEndings returns the other endings that one move can lead to from e.
func (ps *pieceSet) subEndings(e ending) (subs []ending) {
	add := func(s setup) {
		if sub := s.ending(); sub != e && !slices.Contains(subs, sub) {
			subs = append(subs, sub)
		}
	}
	addWithCaptures := func(s setup, turn game.Color) {
		add(s)
		for victim, p := range s.pieces[:s.len] {
			if p.color != turn {
				add(s.afterCapture(uint8(victim)))
			}
		}
	}
	start := newSetup(ps.piecesOf(e), rowKey{})
	for _, turn := range colors {
		addWithCaptures(start.afterKingMove(turn), turn)
	}
	for mover, p := range start.pieces[:start.len] {
		for _, promotion := range append([]game.Kind{0}, p.promotions...) {
			addWithCaptures(ps.after(start, play{mover: uint8(mover), victim: noVictim, promotion: promotion}), p.color)
		}
	}
	return subs
}
