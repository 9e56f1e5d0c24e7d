package positions

import (
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// RulesBytes is how many bytes [InventRules] reads, whatever they are. Each has a fixed
// job, so that a change to one byte changes one rule.
const RulesBytes = 39

const baring = `extinctionValue = loss
extinctionPieceTypes = *
extinctionPieceCount = 1
extinctionOpponentPieceCount = 2
`

// InventRules returns rules with two pieces, X and Y, and a pawn, P. From zeros, they
// are the rook, the knight and the pawn of chess, and the game ends as chess does.
func InventRules(s *Source) *game.Rules { return Variant{Invented, inventRules(s)}.Rules() }

func inventRules(s *Source) string {
	var text strings.Builder
	fmt.Fprintln(&text, "["+Invented+"]\nking = k")
	// Most random pieces cannot mate, so X starts from one that can.
	fmt.Fprintln(&text, "customPiece1 = x:"+Pick(s, "R", "Q", "K", "R3", "BN", "fsR bF", "vR lR", "nDD W"), term(s), term(s))
	fmt.Fprintln(&text, "customPiece2 = y:"+Pick(s, "N", "B", "W", "nN", "NN", "mR cN", "fF", "hrN"), term(s), term(s))
	fmt.Fprintln(&text, "customPiece3 = p:"+
		Pick(s, "fmW", "fW", "fmF", "fsmW", "vmW", "flmW", "frmF", "fmW2"),
		Pick(s, "fcF", "fcW", "cF", "flcF", "fscW", "fcB", "fcN", ""),
		Pick(s, "ifmnD", "ifnD", "ifmnA", "ifmD", "ifmR3", "imnD", "ifmnH", ""), term(s))
	fmt.Fprintln(&text, "pawnTypes = p")
	for _, setting := range [][]string{
		{"promotionPieceTypes", "xy", "x", "y", "xy", "x", "-"},
		{"promotionPieceTypesBlack", "", "", "", "x", "y"},
		{"promotionRank", "", "", "7", "6", "5"},
		{"promotionRegionWhite", "", "", "", "", "", "*8 a*", "*8 e4", "c8 d8 e8", "-"},
		{"doubleStepRegionWhite", "", "", "", "*1 *2", "*2 *3 *4", "a2 b2 c3"},
		{"doubleStepRegionBlack", "", "", "", "*7 *8", "*5 *6 *7", "-"},
		{"enPassantTypes", "", "", "pxy", "pxy", "-"},
		{"enPassantRegion", "", "", "", "*3 *6", "a* b* c* d*"},
		{"stalemateValue", "", "", "loss", "loss", "win"},
		{"castlingRookPieces", "x", "x", "y"},
		{"flagPiece", "", "k", "k", "p", "x"},
		{"flagRegionWhite", "", "", "", "", "", "", "*8", "d4 e4 d5 e5", "b7"},
		{"flagRegionBlack", "", "", "", "", "", "", "*1", "d4 e4 d5 e5", "h*"},
	} {
		if value := Pick(s, setting[1:]...); value != "" {
			fmt.Fprintln(&text, setting[0], "=", value)
		}
	}
	fmt.Fprint(&text, Pick(s, "", "", "", "", "", "", baring, baring+"extinctionClaim = true\n"))
	return text.String()
}

// term returns one more way to move, in Betza notation, or as often none.
func term(s *Source) string {
	const atoms = "WFDNAHCZGK"
	atom := s.Choose(2*len(atoms)) - len(atoms)
	direction := Pick(s, "", "", "", "f", "b", "l", "r", "v", "s", "fl", "fr", "lb", "rf", "fs", "fh", "bh", "lh", "hr")
	mode := Pick(s, "", "", "", "m", "c", "n", "n", "mn", "cn", "i", "im", "ic", "imn", "ce")
	reach := Pick(s, "", "", "2", "3", "7")
	if atom < 0 {
		return ""
	}
	return mode + direction + atoms[atom:atom+1] + reach
}
