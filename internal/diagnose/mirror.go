package diagnose

import (
	"fmt"

	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// A node has two octal digits for each man: its rank, and then its file.
const fileDigits, rankDigits changed.Node = 0o07070707, 0o70707070

// mirrorImages says whether the wrong answers recur in each mirror image that keeps
// every right value. A mistake in the rules mostly does, and one in an index or in the
// order of a loop mostly does not.
func (t *evidence) mirrorImages() (sentences []string) {
	squares := t.TurnBit - 1
	files, ranks := fileDigits&squares, rankDigits&squares
	for _, mirror := range []struct {
		words string
		image func(changed.Node) changed.Node
	}{
		{"left to right", func(n changed.Node) changed.Node { return n ^ files }},
		{"top to bottom", func(n changed.Node) changed.Node { return n ^ ranks }},
		{"in the diagonal a1-h8", func(n changed.Node) changed.Node { return n&^squares | n&files<<3 | n&ranks>>3 }},
	} {
		switch wrong, differing, ok := t.compareImages(mirror.image); {
		case !ok || wrong == 0:
		case differing == 0:
			sentences = append(sentences, "every wrong answer recurs with the board mirrored "+mirror.words)
		default:
			sentences = append(sentences, fmt.Sprintf("the program gives another answer with the board mirrored %s, for %s of %s",
				mirror.words, harness.Number(differing), harness.Count(wrong, "wrong answer")))
		}
	}
	return sentences
}

// compareImages counts the wrong answers without an en passant right, and those whose
// image has another answer. It is not ok if some image has another right value.
func (t *evidence) compareImages(image func(changed.Node) changed.Node) (wrong, differing int, ok bool) {
	for n := range 2 * t.TurnBit {
		if t.RightScores[n] != t.RightScores[image(n)] {
			return 0, 0, false
		}
		if t.Counts(n) && t.isWrong(n) {
			wrong, differing = wrong+1, differing+changed.OneIf(t.Given[n] != t.Given[image(n)])
		}
	}
	return wrong, differing, true
}
