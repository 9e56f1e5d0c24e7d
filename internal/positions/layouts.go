package positions

import (
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// layouts is [Layouts] in a new order each time. It ends at the first error.
func (s *sampler) layouts() iter.Seq[game.Layout] {
	all := Layouts(s.referee.Rules(), s.material, s.random)
	return func(yield func(game.Layout) bool) {
		for at := range all {
			if s.err != nil || !yield(at) {
				return
			}
		}
	}
}

// Layouts yields every layout of m that has no rights, once and in a random order.
func Layouts(rules *game.Rules, m game.Material, random *rand.Rand) iter.Seq[game.Layout] {
	men := OtherMen(m)
	allowed := allowedSquares(men, rules)
	return func(yield func(game.Layout) bool) {
		for number := range permutation(random, 1+6*len(men)) {
			if arrange(men, allowed, number>>1) && !yield(game.Layout{Turn: game.Color(number & 1), Men: slices.Clone(men)}) {
				return
			}
		}
	}
}

// An Orbit is the arrangements of the men beside the kings that are mirror images
// of each other, and so have the same values.
type Orbit struct {
	Men  []game.Man // one of them
	Size int64
}

// Orbits lists, in a fixed order, the arrangements of m that any of the rules allow.
// It uses only the symmetries that all the rules have.
func Orbits(m game.Material, rules ...*game.Rules) (orbits []Orbit) {
	men, group := OtherMen(m), commonSymmetries(m, rules...)
	allowed := allowedSquares(men, rules...)
	for number := range uint64(1) << (6 * len(men)) {
		if !arrange(men, allowed, number) {
			continue
		}
		images := make([]uint64, 0, symmetries)
		for _, g := range group {
			images = append(images, imageNumber(men, g))
		}
		if slices.Sort(images); images[0] == number {
			orbits = append(orbits, Orbit{slices.Clone(men), int64(len(slices.Compact(images)))})
		}
	}
	return orbits
}

// OtherMen returns the men of an ending but the kings.
func OtherMen(m game.Material) []game.Man {
	return slices.DeleteFunc(m.Men(), func(man game.Man) bool { return man.Kind == game.King })
}

// allowedSquares returns where each man may stand under any of the rules.
func allowedSquares(men []game.Man, all ...*game.Rules) []game.SquareSet {
	allowed := make([]game.SquareSet, len(men))
	for _, rules := range all {
		for i, man := range men {
			piece, _ := rules.Piece(man.Color, man.Kind)
			allowed[i] |= piece.Squares
		}
	}
	return allowed
}

// arrange puts the men on the squares that a number holds, six bits for each. It
// reports whether those are allowed and apart, with like men in ascending order.
func arrange(men []game.Man, allowed []game.SquareSet, number uint64) bool {
	var occupied game.SquareSet
	for i := range men {
		square := game.Square(number >> (6 * i) & 63)
		likeMenSwapped := i > 0 && men[i-1].Letter() == men[i].Letter() && men[i-1].Square > square
		if likeMenSwapped || !(allowed[i] &^ occupied).Has(square) {
			return false
		}
		men[i].Square, occupied = square, occupied|1<<square
	}
	return true
}

// imageNumber returns the number that [arrange] turns into the image of men under g.
func imageNumber(men []game.Man, g symmetry) (number uint64) {
	image := make([]game.Man, 0, game.MaxMen)
	for _, man := range men {
		man.Square = g.square(man.Square)
		image = append(image, man)
		// Like men are neighbours in the list.
		for i := len(image) - 1; i > 0 && image[i-1].Letter() == man.Letter() && image[i-1].Square > man.Square; i-- {
			image[i-1], image[i] = image[i], image[i-1]
		}
	}
	for i, man := range image {
		number |= uint64(man.Square) << (6 * i)
	}
	return number
}

// PlaceKings returns the position of a layout with the kings on two squares.
func PlaceKings(at game.Layout, white, black game.Square) (game.Position, error) {
	men := append(make([]game.Man, 0, game.MaxMen),
		game.Man{Color: game.White, Kind: game.King, Square: white},
		game.Man{Color: game.Black, Kind: game.King, Square: black})
	p, err := game.NewPosition(at.Turn, append(men, at.Men...)...)
	return p.WithEnPassant(at.EnPassant).WithCastling(at.Castling), err
}

// layoutBits returns the size of the number that stands for a layout.
func (s *sampler) layoutBits() int { return 1 + 6*(s.material.Len()-2) }

// permutation yields each number of so many bits once, without holding them all.
// Adding, multiplying by an odd number and folding the high bits onto the low ones
// can each be undone.
func permutation(random *rand.Rand, width int) iter.Seq[uint64] {
	keys := [...]uint64{random.Uint64(), random.Uint64(), random.Uint64()}
	mask := uint64(1)<<width - 1
	return func(yield func(uint64) bool) {
		for n := range mask + 1 {
			for _, key := range keys {
				n = (n + key>>32) * (key | 1) & mask
				n ^= n >> (width/2 + 1)
			}
			if !yield(n) {
				return
			}
		}
	}
}

// kings is a member of a [game.KingSet].
type kings struct{ white, black game.Square }

func remove(set *game.KingSet, k kings) { set[k.white] &^= 1 << k.black }

// pick returns a random member of a set, unless it is empty.
func pick(random *rand.Rand, set *game.KingSet) (kings, bool) {
	size := 0
	for _, squares := range set {
		size += bits.OnesCount64(uint64(squares))
	}
	if size == 0 {
		return kings{}, false
	}
	white, skip := 0, random.IntN(size)
	for ; skip >= bits.OnesCount64(uint64(set[white])); white++ {
		skip -= bits.OnesCount64(uint64(set[white]))
	}
	squares := uint64(set[white])
	for range skip {
		squares &= squares - 1
	}
	return kings{game.Square(white), game.Square(bits.TrailingZeros64(squares))}, true
}

// legal returns the placements of the kings that a sheet has values for.
func legal(sheet *game.BitSheet) (set game.KingSet) {
	for i := range set {
		set[i] = sheet.Wins[i] | sheet.Draws[i] | sheet.Losses[i]
	}
	return set
}
