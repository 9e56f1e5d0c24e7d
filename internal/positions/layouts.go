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
	men := slices.DeleteFunc(m.Men(), func(m game.Man) bool { return m.Kind == game.King })
	allowed := make([]game.SquareSet, len(men))
	for i, man := range men {
		piece, _ := rules.Piece(man.Color, man.Kind)
		allowed[i] = piece.Squares
	}
	// A number holds the side to move in its lowest bit, and then each man's square.
	place := func(number uint64) bool {
		var occupied game.SquareSet
		for i := range men {
			square := game.Square(number >> (1 + 6*i) & 63)
			likeMenSwapped := i > 0 && men[i-1].Letter() == men[i].Letter() && men[i-1].Square > square
			if likeMenSwapped || !(allowed[i] &^ occupied).Has(square) {
				return false
			}
			men[i].Square, occupied = square, occupied|1<<square
		}
		return true
	}
	return func(yield func(game.Layout) bool) {
		for number := range permutation(random, 1+6*len(men)) {
			if place(number) && !yield(game.Layout{Turn: game.Color(number & 1), Men: slices.Clone(men)}) {
				return
			}
		}
	}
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
