package game

import (
	"fmt"
	"iter"
	"math/bits"
)

// A Square is one of the 64 squares: a1 is 0, b1 is 1 and h8 is 63.
type Square uint8

// SquareAt returns the square on a file and a rank, each counted from 0 to 7.
func SquareAt(file, rank int) Square { return Square(rank*8 + file) }

// ParseSquare reads a square such as "e4", in either case.
func ParseSquare(text string) (Square, error) {
	if len(text) == 2 {
		const lowerCase = 'a' - 'A'
		if file, rank := (text[0]|lowerCase)-'a', text[1]-'1'; file < 8 && rank < 8 {
			return SquareAt(int(file), int(rank)), nil
		}
	}
	return 0, fmt.Errorf("%q is not a square from a1 to h8", text)
}

// File returns 0 for the a-file, up to 7 for the h-file.
func (s Square) File() int { return int(s % 8) }

// Rank returns 0 for White's first rank, up to 7 for Black's.
func (s Square) Rank() int { return int(s / 8) }

func (s Square) String() string { return string([]byte{'a' + byte(s%8), '1' + byte(s/8)}) }

// A SquareSet has bit s set for each square s in it.
type SquareSet uint64

func setOf(squares []Square) (set SquareSet) {
	for _, s := range squares {
		set |= 1 << s
	}
	return set
}

// Has reports whether s is in the set.
func (set SquareSet) Has(s Square) bool { return set>>s&1 != 0 }

// All yields the set's squares from a1 to h8.
func (set SquareSet) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := uint64(set); rest != 0; rest &= rest - 1 {
			if !yield(Square(bits.TrailingZeros64(rest))) {
				return
			}
		}
	}
}
