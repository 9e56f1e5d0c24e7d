package game

import (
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
		side, color := v.sides[c], c.String()
		passed := r.passedSquares(c.Other()) & side.enPassantZone
		if passed != 0 && v.pieces[pawnSlot].kind != 0 && !side.enPassantTakers.has(pawnSlot) {
			warnAt("lets the piece named pawn capture en passant even so", "enPassantTypes"+color, "enPassantTypes")
		}
		if passed&side.promotionZone != 0 && len(v.kindsIn(side.promoters&side.enPassantTakers)) > 0 {
			warnAt("does not promote a man that captures en passant into its promotion region",
				"promotionRegion"+color, "promotionRank", "doubleStepRegion"+c.Other().String(), "doubleStepRankMin")
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// passedSquares returns the squares that a side's initial steps can pass.
func (r *Rules) passedSquares(c Color) (passed SquareSet) {
	for _, piece := range r.pieces[c] {
		if piece == nil {
			continue
		}
		for _, step := range piece.Steps {
			for from := range (piece.InitialZone & piece.Squares).All() {
				for n := 1; n <= step.Range && step.Initial && step.Moves; n++ {
					if to, onBoard := from.plus(step.Leap.times(n)); onBoard {
						passed |= setOf(Move{From: from, To: to}.passed())
					}
				}
			}
		}
	}
	return passed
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

// betzaDifference says how Fairy-Stockfish moves a piece otherwise than its
// notation says, or returns "".
func betzaDifference(betza string) string {
	terms, _ := parseTerms(betza) // a piece with an error is in no ending
	for i, t := range terms {
		s, lame := t.shapes[0], strings.Contains(t.modifiers, "n")
		switch {
		case t.steps[0].Initial && t.steps[0].Captures && !slices.ContainsFunc(terms, t.capturesLike):
			return "never captures by an atom with i"
		case t.rides && s.long > 1 && s != shape{2, 1}:
			return "repeats only the leaps W, F and N, and has no move for the others"
		case lame && t.rides && s.long > 1:
			return "passes over the n of an atom that repeats"
		case lame && !t.rides && !slices.Contains([]shape{{2, 0}, {2, 1}, {2, 2}, {3, 2}}, s):
			return "blocks only the leaps D, N, A and Z, and has no move for n on the others"
		case slices.ContainsFunc(terms[:i], t.shortens):
			return "lets a later atom replace an earlier one in the same direction, where Crosscheck adds them up"
		}
	}
	return ""
}

// capturesLike reports whether other makes all of t's captures from any square.
func (t term) capturesLike(other term) bool {
	return !slices.ContainsFunc(t.steps, func(step Step) bool {
		return !slices.ContainsFunc(other.steps, func(o Step) bool {
			return !o.Initial && o.Captures && o.Leap == step.Leap && o.Range >= step.Range && len(o.Via) <= len(step.Via)
		})
	})
}

// shortens reports whether t has a step that takes the place of a better one of an
// earlier term.
func (t term) shortens(earlier term) bool {
	return t.rides == earlier.rides && slices.ContainsFunc(t.steps, func(step Step) bool {
		return slices.ContainsFunc(earlier.steps, func(e Step) bool {
			sameUse := e.Leap == step.Leap && e.Initial == step.Initial && (e.Moves && step.Moves || e.Captures && step.Captures)
			return sameUse && (e.Range > step.Range || len(e.Via) < len(step.Via))
		})
	})
}
