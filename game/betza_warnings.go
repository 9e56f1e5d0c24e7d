package game

import (
	"slices"
	"strings"
)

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
		case lame && s == shape{2, 1} && slices.ContainsFunc(terms, func(other term) bool { return other.rides && other.shapes[0] == s }):
			return "lets a blockable N jump, if the piece also repeats that leap"
		}
	}
	steps, _ := parseBetza(betza)
	captures := leapsOf(steps, func(s Step) bool { return s.Captures })
	var capturesAlike, retreats bool
	for _, leap := range initialOnlyLeaps(steps) {
		if leap.passesSquares() {
			capturesAlike, retreats = capturesAlike || captures[leap], retreats || leap.Files == 0 && leap.Ranks < 0
		}
	}
	switch {
	case capturesAlike:
		return "allows en passant also after a capture that goes as far as an initial move"
	case retreats:
		return "can lose track of a man that runs backward, for a capture en passant"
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
