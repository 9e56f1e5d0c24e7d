package retro

import (
	"iter"
	"math/bits"

	"github.com/crosscheck/crosscheck/game"
)

// A symmetry is one of the board's eight: the transposition first, if it has
// one, and then its flips.
type symmetry uint8

const (
	flipFiles symmetry = 1 << iota // a1 and h1 change places
	flipRanks                      // a1 and a8
	transpose                      // a8 and h1

	identity symmetry = 0
	halfTurn          = flipFiles | flipRanks
)

func (g symmetry) square(s game.Square) game.Square {
	if g&transpose != 0 {
		s = s>>3 | s&7<<3
	}
	return s ^ game.Square(g&flipFiles*7|g&flipRanks*28)
}

// squareImages is [symmetry.square] without its branch, which probes mispredict.
var squareImages = func() (images [8][64]game.Square) {
	for g := range images {
		for s := range images[g] {
			images[g][s] = symmetry(g).square(game.Square(s))
		}
	}
	return images
}()

func (g symmetry) placement(squares placement) placement {
	images := &squareImages[g%8]
	for i, s := range squares {
		squares[i] = images[s%64]
	}
	return squares
}

// move leaves the zero move, which stands for none, as it is.
func (g symmetry) move(m game.Move) game.Move {
	if m == (game.Move{}) {
		return m
	}
	return game.Move{From: g.square(m.From), To: g.square(m.To)}
}

func (g symmetry) squares(set uint64) uint64 {
	if g&transpose != 0 {
		set = swapBits(set, 0x0f0f0f0f00000000, 28)
		set = swapBits(set, 0x3333000033330000, 14)
		set = swapBits(set, 0x5500550055005500, 7)
	}
	if g&flipFiles != 0 {
		set = bits.ReverseBytes64(bits.Reverse64(set))
	}
	if g&flipRanks != 0 {
		set = bits.ReverseBytes64(set)
	}
	return set
}

// swapBits exchanges the bits in upper with those that lie distance below them.
func swapBits(set, upper uint64, distance uint) uint64 {
	differ := (set ^ set<<distance) & upper
	return set ^ differ ^ differ>>distance
}

// inverse undoes g. Only the two quarter turns are not their own inverses.
func (g symmetry) inverse() symmetry {
	if g == transpose|flipFiles || g == transpose|flipRanks {
		return g ^ halfTurn
	}
	return g
}

// A group has bit g set for each symmetry g in it.
type group uint8

const everySymmetry group = 0xff

// symmetriesOfSquares returns the symmetries that map a set to itself.
func symmetriesOfSquares(set uint64) (gs group) {
	for g := range everySymmetry.all() {
		if g.squares(set) == set {
			gs |= 1 << g
		}
	}
	return gs
}

func (gs group) len() int { return bits.OnesCount8(uint8(gs)) }

func (gs group) has(g symmetry) bool { return gs>>g&1 != 0 }

// all yields the identity first.
func (gs group) all() iter.Seq[symmetry] {
	return func(yield func(symmetry) bool) {
		for g := range symmetry(8) {
			if gs.has(g) && !yield(g) {
				return
			}
		}
	}
}
