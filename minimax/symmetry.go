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
		if m.turnsPiece(p, p) {
			kept |= m
		}
	}
	return kept
}

// colorsAlike reports whether Black's men are White's, upside down.
func colorsAlike(rules *game.Rules) bool {
	for _, kind := range append(rules.Kinds(), game.King) {
		white, _ := rules.Piece(game.White, kind)
		black, _ := rules.Piece(game.Black, kind)
		if !mirrorRanks.turnsPiece(white, black) || !slices.Equal(white.Promotions, black.Promotions) {
			return false
		}
	}
	return true
}

// folding returns those of the mirrors that bring s toward the triangle a1-d1-d4.
func (m mirrors) folding(s game.Square) mirrors {
	var used mirrors
	if m&mirrorFiles != 0 && s&7 > 3 {
		used, s = used|mirrorFiles, s^7
	}
	if m&mirrorRanks != 0 && s>>3 > 3 {
		used, s = used|mirrorRanks, s^7<<3
	}
	if m&mirrorDiagonal != 0 && s>>3 > s&7 {
		used |= mirrorDiagonal
	}
	return used
}

// reflectSquares reflects the squares that are packed in a word, in each of the
// mirrors in turn. The mask selects their files.
func (m mirrors) reflectSquares(word, files uint64) uint64 {
	if m&mirrorFiles != 0 {
		word ^= files
	}
	if m&mirrorRanks != 0 {
		word ^= files << 3
	}
	if m&mirrorDiagonal != 0 {
		difference := (word ^ word>>3) & files
		word ^= difference | difference<<3
	}
	return word
}

func (m mirrors) reflectSquare(s game.Square) game.Square {
	return game.Square(m.reflectSquares(uint64(s), 7))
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

// turnsPiece reports whether the single mirror m turns the steps and zones of p
// into those of image.
func (m mirrors) turnsPiece(p, image game.Piece) bool {
	return m.turnsSteps(p.Steps, image.Steps) && m.turnsSteps(image.Steps, p.Steps) &&
		m.reflectZone(p.Squares) == image.Squares && m.reflectZone(p.Goal) == image.Goal &&
		m.reflectZone(p.InitialZone) == image.InitialZone && m.reflectZone(p.EnPassantZone) == image.EnPassantZone &&
		m.reflectZone(p.PromotionZone) == image.PromotionZone
}

func (m mirrors) reflectZone(zone game.SquareSet) (image game.SquareSet) {
	for s := range zone.All() {
		image |= 1 << m.reflectSquare(s)
	}
	return image
}

// turnsSteps reports whether the reflection of every step is among the images.
func (m mirrors) turnsSteps(steps, images []game.Step) bool {
	for _, s := range steps {
		if !slices.ContainsFunc(images, func(image game.Step) bool { return m.turns(s, image) }) {
			return false
		}
	}
	return true
}

// turns reports whether m turns the step s into image.
func (m mirrors) turns(s, image game.Step) bool {
	return image.Leap == m.reflect(s.Leap) && image.Range == s.Range &&
		image.Moves == s.Moves && image.Captures == s.Captures &&
		image.EnPassant == s.EnPassant && image.Initial == s.Initial && image.Zeroing == s.Zeroing &&
		slices.EqualFunc(s.Via, image.Via, func(a, b game.Offset) bool { return m.reflect(a) == b })
}
