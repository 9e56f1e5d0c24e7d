package positions

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A symmetry is one of the eight ways to turn or mirror the board.
type symmetry uint8

const (
	mirrorFiles symmetry = 1 << iota
	mirrorRanks
	swapAxes

	symmetries = 8
)

func (g symmetry) offset(o game.Offset) game.Offset {
	if g&mirrorFiles != 0 {
		o.Files = -o.Files
	}
	if g&mirrorRanks != 0 {
		o.Ranks = -o.Ranks
	}
	if g&swapAxes != 0 {
		o.Files, o.Ranks = o.Ranks, o.Files
	}
	return o
}

func (g symmetry) square(s game.Square) game.Square {
	// From the centre of the board, in half squares.
	o := g.offset(game.Offset{Files: 2*s.File() - 7, Ranks: 2*s.Rank() - 7})
	return game.SquareAt((o.Files+7)/2, (o.Ranks+7)/2)
}

// commonSymmetries returns the symmetries that change no value under any of the
// rules: those of every man, and of all that it can become.
func commonSymmetries(m game.Material, all ...*game.Rules) []symmetry {
	var pieces []game.Piece
	for _, rules := range all {
		for _, man := range WithPromotions(rules, m.Men()) {
			piece, _ := rules.Piece(man.Color, man.Kind)
			pieces = append(pieces, piece)
		}
	}
	var common []symmetry
	for g := range symmetry(symmetries) {
		if !slices.ContainsFunc(pieces, g.changes) {
			common = append(common, g)
		}
	}
	return common
}

// WithPromotions returns some men, and after them all that they can become.
func WithPromotions(rules *game.Rules, men []game.Man) []game.Man {
	men = slices.Clone(men)
	for i := 0; i < len(men); i++ {
		piece, _ := rules.Piece(men[i].Color, men[i].Kind)
		for _, kind := range piece.Promotions {
			if promoted := (game.Man{Color: men[i].Color, Kind: kind}); !slices.Contains(men, promoted) {
				men = append(men, promoted)
			}
		}
	}
	return men
}

// changes reports whether a piece looks different under g.
func (g symmetry) changes(p game.Piece) bool {
	for _, zone := range []game.SquareSet{p.Squares, p.InitialZone, p.EnPassantZone, p.PromotionZone, p.Goal} {
		for s := range zone.All() {
			if !zone.Has(g.square(s)) {
				return true
			}
		}
	}
	return slices.ContainsFunc(p.Steps, func(step game.Step) bool {
		return !slices.ContainsFunc(p.Steps, func(image game.Step) bool { return g.maps(step, image) })
	})
}

func (g symmetry) maps(step, image game.Step) bool {
	return g.offset(step.Leap) == image.Leap && step.Range == image.Range &&
		slices.EqualFunc(step.Via, image.Via, func(a, b game.Offset) bool { return g.offset(a) == b }) &&
		step.Moves == image.Moves && step.Captures == image.Captures &&
		step.EnPassant == image.EnPassant && step.Initial == image.Initial
}
