package game

import (
	"cmp"
	"fmt"
	"strings"
)

const (
	allSquares = ^SquareSet(0)
	fileA      = SquareSet(0x0101010101010101)
	rank1      = SquareSet(0xff)
)

// ranksOf returns a side's ranks from first to last, as it counts them from 1.
func ranksOf(c Color, first, last int) SquareSet {
	var set SquareSet
	for rank := first; rank <= last; rank++ {
		if c == White {
			set |= rank1 << (8 * (rank - 1))
		} else {
			set |= rank1 << (8 * (8 - rank))
		}
	}
	return set
}

// parseRegion reads squares (e4), ranks (*2) and files (a*), or "-" for none.
func parseRegion(text string) (SquareSet, error) {
	if text == "-" {
		return 0, nil
	}
	var region SquareSet
	for word := range strings.FieldsSeq(text) {
		corner, extent := word, SquareSet(1)
		if rank, ok := strings.CutPrefix(word, "*"); ok {
			corner, extent = "a"+rank, rank1
		} else if file, ok := strings.CutSuffix(word, "*"); ok {
			corner, extent = file+"1", fileA
		}
		s, err := ParseSquare(corner)
		if err != nil {
			return 0, fmt.Errorf("%q is not a square (e4), a rank (*2) or a file (a*) of an 8 by 8 board", excerpt(word))
		}
		region |= extent << s
	}
	return region, nil
}

// formatRegion is the inverse of parseRegion.
func formatRegion(region SquareSet) string {
	var words []string
	for rank := 1; rank <= 8; rank++ {
		if whole := ranksOf(White, rank, rank); region&whole == whole {
			words = append(words, fmt.Sprint("*", rank))
			region &^= whole
		}
	}
	for s := range region.All() {
		words = append(words, s.String())
	}
	return cmp.Or(strings.Join(words, " "), "-")
}
