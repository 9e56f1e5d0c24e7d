package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A shape is a leap without its direction: a long leg along one axis, and a
// short one along the other.
type shape struct {
	long, short int
}

// atomShapes returns the leaps of a Betza atom, and whether it rides them.
func atomShapes(atom byte) (shapes []shape, rides bool) {
	switch atom {
	case 'W', 'R':
		return []shape{{1, 0}}, atom == 'R'
	case 'F', 'B':
		return []shape{{1, 1}}, atom == 'B'
	case 'K', 'Q':
		return []shape{{1, 0}, {1, 1}}, atom == 'Q'
	case 'D':
		return []shape{{2, 0}}, false
	case 'N':
		return []shape{{2, 1}}, false
	case 'A':
		return []shape{{2, 2}}, false
	case 'H':
		return []shape{{3, 0}}, false
	case 'C', 'L':
		return []shape{{3, 1}}, false
	case 'Z', 'J':
		return []shape{{3, 2}}, false
	case 'G':
		return []shape{{3, 3}}, false
	}
	return nil, false
}

// longestRide is the most leaps that fit on the board.
const longestRide = 7

const betzaAtoms = "WFDNAHCLZJGKRBQ"

// A term is one atom of Betza notation, with its modifiers and its range.
type term struct {
	modifiers string
	shapes    []shape
	rides     bool // it is written as a rider, even if only of one leap
	steps     []Step
}

// parseBetza returns White's steps for a piece in Betza notation. Which of them
// capture en passant is for the variant to say.
func parseBetza(text string) ([]Step, error) {
	terms, err := parseTerms(text)
	var steps []Step
	for _, t := range terms {
		steps = append(steps, t.steps...)
	}
	return merged(steps), err
}

func parseTerms(text string) ([]term, error) {
	if len(text) > maxBetzaBytes {
		return nil, fmt.Errorf("a piece's Betza notation is at most %d characters", maxBetzaBytes)
	}
	var terms []term
	for text = strings.TrimSpace(text); text != ""; {
		atom := strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz")
		t := term{modifiers: text[:len(text)-len(atom)]}
		if atom == "" {
			return nil, fmt.Errorf("%q has no atom after it; atoms are capitals, such as W or N", excerpt(t.modifiers))
		}
		if t.shapes, t.rides = atomShapes(atom[0]); t.shapes == nil {
			return nil, fmt.Errorf("%.1q is not a Betza atom; they are W F D N A H C L Z J G K R B Q", atom)
		}
		leaps, rest, err := cutRange(atom[0], t.rides, atom[1:])
		if err != nil {
			return nil, err
		}
		t.rides = t.rides || rest != atom[1:]
		if t.steps, err = atomSteps(t.modifiers, t.shapes, leaps); err != nil {
			return nil, err
		}
		terms, text = append(terms, t), strings.TrimSpace(rest)
	}
	return terms, nil
}

// cutRange reads how far an atom goes from the text that follows it.
func cutRange(atom byte, rides bool, text string) (leaps int, rest string, err error) {
	rest = strings.TrimLeft(text, digits)
	switch number := text[:len(text)-len(rest)]; {
	case len(number) > 1:
		return 0, "", fmt.Errorf("the range %s has more than one digit", excerpt(number))
	case number == "0":
		return longestRide, rest, nil
	case number != "":
		return int(number[0] - '0'), rest, nil
	case text != "" && text[0] == atom:
		return longestRide, text[1:], nil
	case rides:
		return longestRide, text, nil
	}
	return 1, text, nil
}

const digits = "0123456789"

func atomSteps(modifiers string, shapes []shape, leaps int) ([]Step, error) {
	for _, letter := range modifiers {
		if letter == 'p' || letter == 'g' {
			return nil, errNotSupported("a hopper (the Betza modifier p or g)")
		}
		if !strings.ContainsRune("mcnie"+directionLetters, letter) {
			return nil, errNotSupported("the Betza modifier " + string(letter))
		}
	}
	orthogonal := len(shapes) == 1 && shapes[0].short == 0
	chosen, err := chooseOctants(modifiers, orthogonal)
	if err != nil {
		return nil, err
	}
	has := func(modifier string) bool { return strings.Contains(modifiers, modifier) }
	var steps []Step
	for _, s := range shapes {
		for _, o := range chosen {
			step := Step{
				Leap:     o.offset(s),
				Range:    min(leaps, longestRide/s.long),
				Moves:    has("m") || !has("c"),
				Captures: has("c") || !has("m"),
				Initial:  has("i"),
			}
			if has("n") {
				step.Via = o.path(s)
			}
			steps = append(steps, step)
		}
	}
	return steps, nil
}

// merged sorts steps and joins those that differ only in what they may land on,
// so that two spellings of one piece mostly give the same list.
func merged(steps []Step) []Step {
	slices.SortFunc(steps, compareRoutes)
	var joined []Step
	for _, step := range steps {
		if last := len(joined) - 1; last >= 0 && compareRoutes(joined[last], step) == 0 {
			joined[last].Moves = joined[last].Moves || step.Moves
			joined[last].Captures = joined[last].Captures || step.Captures
		} else {
			joined = append(joined, step)
		}
	}
	return joined
}

func compareRoutes(a, b Step) int {
	order := cmp.Or(a.Leap.Ranks-b.Leap.Ranks, a.Leap.Files-b.Leap.Files, a.Range-b.Range, len(a.Via)-len(b.Via))
	switch {
	case order != 0 || a.Initial == b.Initial:
		return order
	case a.Initial:
		return 1
	}
	return -1
}
