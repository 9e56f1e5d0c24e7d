package minimax

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// mirrors is a set of reflections of the board.
type mirrors uint8

const (
	mirrorFiles    mirrors = 1 << iota // a1 and h1 change places
	mirrorRanks                        // a1 and a8
	mirrorDiagonal                     // h1 and a8

	allMirrors = mirrorFiles | mirrorRanks | mirrorDiagonal
)

// mirrorsOf returns the reflections that leave a piece's steps and zones as
// they are.
func mirrorsOf(p game.Piece) mirrors {
	var kept mirrors
	for _, m := range []mirrors{mirrorFiles, mirrorRanks, mirrorDiagonal} {
		if m.keepsSteps(p.Steps) && m.keepsZone(p.InitialZone) && m.keepsZone(p.EnPassantZone) && m.keepsZone(p.PromotionZone) {
			kept |= m
		}
	}
	return kept
}

// reflect returns the image of o in the single mirror m.
func (m mirrors) reflect(o game.Offset) game.Offset {
	switch m {
	case mirrorFiles:
		return game.Offset{Files: -o.Files, Ranks: o.Ranks}
	case mirrorRanks:
		return game.Offset{Files: o.Files, Ranks: -o.Ranks}
	}
	return game.Offset{Files: o.Ranks, Ranks: o.Files}
}

func (m mirrors) keepsZone(zone game.SquareSet) bool {
	for s := range zone.All() {
		// In half squares from the centre, a square reflects as an offset does.
		image := m.reflect(game.Offset{Files: 2*s.File() - 7, Ranks: 2*s.Rank() - 7})
		if !zone.Has(game.SquareAt((image.Files+7)/2, (image.Ranks+7)/2)) {
			return false
		}
	}
	return true
}

func (m mirrors) keepsSteps(steps []game.Step) bool {
	for _, s := range steps {
		if !slices.ContainsFunc(steps, func(image game.Step) bool { return m.turns(s, image) }) {
			return false
		}
	}
	return true
}

// turns reports whether m turns the step s into image.
func (m mirrors) turns(s, image game.Step) bool {
	return image.Leap == m.reflect(s.Leap) && image.Range == s.Range &&
		image.Moves == s.Moves && image.Captures == s.Captures &&
		image.EnPassant == s.EnPassant && image.Initial == s.Initial &&
		slices.EqualFunc(s.Via, image.Via, func(a, b game.Offset) bool { return m.reflect(a) == b })
}
