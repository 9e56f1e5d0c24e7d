package retro

import (
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// An army is the pieces of some rules, each spelt out when first needed.
type army struct {
	rules  *game.Rules
	pieces [2]['Z' - 'A' + 1]func() *piece
}

func newArmy(rules *game.Rules) *army {
	a := &army{rules: rules}
	for _, color := range colors {
		for _, kind := range rules.Kinds() {
			if p, ok := rules.Piece(color, kind); ok {
				a.pieces[color][kind-'A'] = sync.OnceValue(func() *piece { return newPiece(color, kind, p) })
			}
		}
	}
	return a
}

var colors = [...]game.Color{game.White, game.Black}

// piece returns a kind that the rules have, other than the king.
func (a *army) piece(color game.Color, kind game.Kind) *piece { return a.pieces[color][kind-'A']() }

// piecesOf returns a piece for each man of m but the kings, in the same order.
func (a *army) piecesOf(m game.Material) (pieces []*piece) {
	for _, man := range m.Men() {
		if man.Kind != game.King {
			pieces = append(pieces, a.piece(man.Color, man.Kind))
		}
	}
	return pieces
}

// involved returns the pieces that can stand on the board in play from m.
func (a *army) involved(m game.Material) []*piece {
	pieces := a.piecesOf(m)
	for _, p := range pieces {
		for _, kind := range p.promotions {
			pieces = append(pieces, a.piece(p.color, kind))
		}
	}
	return pieces
}

// symmetriesOf returns the symmetries that keep the values of m. A lopsided
// piece forbids a mirror even before a pawn has promoted to it.
func (a *army) symmetriesOf(m game.Material) group {
	symmetries := everySymmetry
	for _, p := range a.involved(m) {
		symmetries &= p.symmetries
	}
	return symmetries
}

// subEndings returns the endings that one move can lead to from m.
func (a *army) subEndings(m game.Material) (subs []game.Material) {
	add := func(pieces []*piece) {
		if sub := materialOf(pieces); !slices.Contains(subs, sub) {
			subs = append(subs, sub)
		}
	}
	pieces := a.piecesOf(m)
	for i, p := range pieces {
		add(without(pieces, i))
		for _, kind := range p.promotions {
			promoted := slices.Clone(pieces)
			promoted[i] = a.piece(p.color, kind)
			add(promoted)
			for j, victim := range pieces {
				if victim.color != p.color {
					add(without(promoted, j))
				}
			}
		}
	}
	return subs
}

func without(pieces []*piece, i int) []*piece { return slices.Concat(pieces[:i], pieces[i+1:]) }

// materialOf returns the ending of two kings and at most three pieces.
func materialOf(pieces []*piece) game.Material {
	men := make([]game.Man, 0, game.MaxMen)
	for _, color := range colors {
		men = append(men, game.Man{Color: color, Kind: game.King})
	}
	for _, p := range pieces {
		men = append(men, game.Man{Color: p.color, Kind: p.kind})
	}
	return must(game.NewMaterial(men...))
}

// must returns a value that was built from parts known to be valid.
func must[T any](value T, err error) T {
	if err != nil {
		panic("retro: " + err.Error())
	}
	return value
}
