package oracle

import (
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A symmetry is one of the eight ways to lay the board on itself. It is made of the
// reflections below, the diagonal first.
type symmetry uint8

const (
	flipFiles    symmetry = 1 << iota // a1 changes places with h1
	flipRanks                         // a1 with a8
	flipDiagonal                      // h1 with a8

	identity      symmetry = 0
	symmetryCount symmetry = 8
)

func (g symmetry) square(s game.Square) game.Square {
	if g&flipDiagonal != 0 {
		s = s%8*8 + s/8
	}
	if g&flipFiles != 0 {
		s ^= 7
	}
	if g&flipRanks != 0 {
		s ^= 56
	}
	return s
}

func (g symmetry) squares(set game.SquareSet) (image game.SquareSet) {
	for s := range set.All() {
		image |= only(g.square(s))
	}
	return image
}

// symmetries returns those under which all the men of b move as before, and so do
// all that they may promote to. The identity is left out.
func (b *board) symmetries() (group []symmetry) {
	var pieces []*piece
	for _, m := range b.men() {
		pieces = append(pieces, m.piece)
	}
	pieces = append(pieces, b.referee.pieces[game.White][game.King], b.referee.pieces[game.Black][game.King])
	for i := 0; i < len(pieces); i++ {
		for _, kind := range pieces[i].Promotions {
			if promoted := b.referee.pieces[pieces[i].color][kind]; !slices.Contains(pieces, promoted) {
				pieces = append(pieces, promoted)
			}
		}
	}
	for g := identity + 1; g < symmetryCount; g++ {
		if !slices.ContainsFunc(pieces, func(p *piece) bool { return !p.symmetric()[g] }) {
			group = append(group, g)
		}
	}
	return group
}

// findSymmetries reports for each symmetry whether it leaves p as it is.
func (p *piece) findSymmetries() (kept [symmetryCount]bool) {
	for g := range symmetryCount {
		kept[g] = p.keptBy(g)
	}
	return kept
}

func (p *piece) keptBy(g symmetry) bool {
	for _, zone := range []game.SquareSet{p.Squares, p.PromotionZone, p.Goal} {
		if g.squares(zone) != zone {
			return false
		}
	}
	for from := range p.Squares.All() {
		image := g.square(from)
		if g.squares(p.opening[from]) != p.opening[image] || g.squares(p.zeroing[from]) != p.zeroing[image] {
			return false
		}
		for _, r := range p.routes[from] {
			ends := reach{g.squares(r.moves), g.squares(r.captures), g.squares(r.enPassant)}
			if !slices.Contains(p.routes[image], route{g.square(r.to), g.squares(r.clear), ends}) {
				return false
			}
		}
	}
	return true
}

// image returns b, which has no castling rights, under a symmetry.
func (b *board) image(g symmetry) board {
	image := *b
	image.occupied = g.squares(b.occupied)
	for slot, m := range b.men() {
		image.slots[slot].square = g.square(m.square)
	}
	if b.last != (game.Move{}) {
		image.last = game.Move{From: g.square(b.last.From), To: g.square(b.last.To)}
	}
	return image
}

// leads reports whether no image of the first men of b comes before them. Among a
// layout and its images just one leads, and so do the first men of that one, if
// like men are in ascending order.
func (b *board) leads(placed int, group []symmetry) bool {
	return !slices.ContainsFunc(group, func(g symmetry) bool { return b.compareImage(placed, g) < 0 })
}

// orbit counts the different layouts among b and its images.
func (b *board) orbit(group []symmetry) int64 {
	same := 1
	for _, g := range group {
		if b.compareImage(b.count, g) == 0 {
			same++
		}
	}
	return int64((len(group) + 1) / same)
}

// compareImage is negative if the image of the first men comes before them, and zero
// if it is the same. The first kind of man that stands otherwise decides, by the
// lowest square that differs.
func (b *board) compareImage(placed int, g symmetry) int {
	var own, image game.SquareSet
	for slot, m := range b.slots[:placed] {
		own, image = own|only(m.square), image|only(g.square(m.square))
		if lastOfKind := slot+1 == placed || b.slots[slot+1].piece != m.piece; lastOfKind && own != image {
			return bits.TrailingZeros64(uint64(image&^own)) - bits.TrailingZeros64(uint64(own&^image))
		}
	}
	return 0
}
