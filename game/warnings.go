package game

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// A file is read as its writer would expect. Where Fairy-Stockfish reads it
// otherwise, the functions of this file say how.

// warnings returns a line for each such place in the user's own sections.
func (v *variant) warnings(r *Rules) []string {
	var lines []string
	warn := func(at place, text, difference string) {
		if difference != "" && !at.builtIn {
			lines = append(lines, at.errorf("%s: Fairy-Stockfish %s", text, difference).Error())
		}
	}
	for _, s := range v.lineage {
		if s.indented {
			warn(s.place, "["+s.name+"]", "takes an indented heading, and its keys, for part of the variant above")
		}
	}
	for _, s := range inOrder(v.latest) {
		warn(s.place, s.String(), s.spellingDifference())
	}
	for s := range v.slotsIn(allSlots) {
		if piece := v.latest[s.key()]; s.custom() {
			warn(piece.place, piece.String(), betzaDifference(v.pieces[s].betza))
		}
	}
	warnAt := func(difference string, keys ...string) {
		for _, key := range keys {
			if s, ok := v.latest[key]; ok && !s.builtIn {
				warn(s.place, s.String(), difference)
				return
			}
		}
	}
	if _, ok := v.latest["doubleStepRank"]; ok && !v.latest["doubleStepRankMin"].isOneOf("2") {
		warnAt("passes over this key beside doubleStepRank", "doubleStepRankMin")
	}
	for c := range Black + 1 {
		side, color, enemy := v.sides[c], c.String(), c.Other().String()
		for run := range r.passingRuns(c.Other()) {
			passed := setOf(run.passed()) & side.enPassantZone
			if passed != 0 && v.pieces[pawnSlot].kind != 0 && !side.enPassantTakers.has(pawnSlot) {
				warnAt("lets the piece named pawn capture en passant even so", "enPassantTypes"+color, "enPassantTypes")
			}
			if passed&side.promotionZone != 0 && len(v.kindsIn(side.promoters&side.enPassantTakers)) > 0 {
				warnAt("does not promote a man that captures en passant into its promotion region",
					"promotionRegion"+color, "promotionRank", "doubleStepRegion"+enemy, "doubleStepRankMin")
			}
			if passed != 0 && !side.enPassantZone.Has(run.To) && run.From.File() != run.To.File() {
				warnAt("loses track of a man that runs out of this region, unless along a file", "enPassantRegion"+color, "enPassantRegion")
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// passingRuns yields the moves that a side's initial steps can make on an empty board.
func (r *Rules) passingRuns(c Color) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for _, kind := range r.kinds {
			piece, _ := r.Piece(c, kind)
			for leap := range leapsOf(piece.Steps, func(s Step) bool { return s.Initial && s.Moves }) {
				for from := range (piece.InitialZone & piece.Squares).All() {
					if to, onBoard := from.plus(leap); onBoard && !yield(Move{From: from, To: to}) {
						return
					}
				}
			}
		}
	}
}

// exactWords are the values that Fairy-Stockfish knows only if they are in lower
// case and end their line. It reads all else as false, or as none.
const exactWords = "true win draw loss makruk asean cambodian"

// spellingDifference says what Fairy-Stockfish makes of the way that a setting is
// typed, or returns "" if that does no harm.
func (s setting) spellingDifference() string {
	key, value, _ := strings.Cut(s.text, "=")
	after, clean := strings.CutPrefix(strings.TrimLeft(value, " \t"), s.value)
	isBetza := strings.Contains(s.value, ":") && (s.key == "king" || strings.HasPrefix(s.key, "customPiece"))
	switch {
	case !strings.HasPrefix(key, s.key):
		return "passes over an indented key"
	case strings.TrimRight(key, " ") != s.key:
		return "passes over a key that is followed by a tab or a special blank"
	case !clean || strings.ContainsFunc(s.value, func(r rune) bool { return r > unicode.MaxASCII }):
		return "cannot read a value with a special blank"
	case isBetza && strings.ContainsAny(after, betzaAtoms), isBetza && strings.Contains(after, "e") && givesEnPassant(s.value):
		return "reads an inline comment (# or ;) as more Betza notation; put it on a line of its own"
	case s.key == "king" && !isBetza && after != "":
		return "reads blanks or an inline comment (# or ;) after the letter as the king's moves"
	case !s.isOneOf(exactWords):
		return ""
	case after != "":
		return "takes blanks or an inline comment (# or ;) for part of the value, and so reads false or none"
	case s.value != strings.ToLower(s.value):
		return "knows " + strings.ToLower(s.value) + " only in lower case, and so reads false or none"
	}
	return ""
}

// givesEnPassant reports whether adding the modifier e could change a piece.
func givesEnPassant(piece string) bool {
	_, betza, _ := strings.Cut(piece, ":")
	return strings.Contains(betza, "c") && !strings.Contains(betza, "e")
}
