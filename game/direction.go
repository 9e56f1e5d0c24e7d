package game

import (
	"fmt"
	"slices"
	"strings"
)

// directionLetters are Betza's direction modifiers: forward, backward, left,
// right, vertical (f and b), sideways (l and r), and half.
const directionLetters = "fblrvsh"

// An octant is one of the eight ways to lay a shape on the board: where its long
// leg and its short leg point, each as f, b, l or r. Octants coincide in pairs
// for the orthogonal and the diagonal shapes.
type octant struct {
	long, short byte
}

// octants holds first the four that bend right, then the four that bend left.
var octants = [8]octant{
	{'f', 'r'}, {'r', 'b'}, {'b', 'l'}, {'l', 'f'},
	{'f', 'l'}, {'l', 'b'}, {'b', 'r'}, {'r', 'f'},
}

// offset returns White's leap of shape s.
func (o octant) offset(s shape) Offset {
	length := func(direction byte) int {
		switch direction {
		case o.long:
			return s.long
		case o.short:
			return s.short
		}
		return 0
	}
	return Offset{Files: length('r') - length('l'), Ranks: length('f') - length('b')}
}

// path returns the squares on which a leap of shape s can be blocked. It goes
// straight first and then diagonally, as the horse of xiangqi does.
func (o octant) path(s shape) []Offset {
	var path []Offset
	for long := 1; long < s.long; long++ {
		path = append(path, o.offset(shape{long, max(0, long-(s.long-s.short))}))
	}
	return path
}

// chosenBy reports whether a direction, of one letter or two, takes in o.
func (o octant) chosenBy(direction string) bool {
	first, last := direction[0], direction[len(direction)-1]
	along := last == o.long ||
		last == 'v' && (o.long == 'f' || o.long == 'b') ||
		last == 's' && (o.long == 'l' || o.long == 'r')
	switch {
	case first == last:
		return along
	case direction == "hr":
		return slices.Contains(octants[:4], o)
	case direction == "hl":
		return slices.Contains(octants[4:], o)
	case last == 'h':
		return first == o.long || first == o.short
	}
	return along && first == o.short
}

// chooseOctants returns the octants that an atom's modifiers ask for. On an
// orthogonal atom each letter counts by itself, so that fsW is fW and sW.
func chooseOctants(modifiers string, orthogonal bool) ([]octant, error) {
	directions := splitDirections(modifiers)
	if len(directions) == 0 {
		return octants[:], nil
	}
	var chosen []octant
	for _, direction := range directions {
		before := len(chosen)
		for _, o := range octants {
			if orthogonal && (o.chosenBy(direction[:1]) || o.chosenBy(direction[len(direction)-1:])) ||
				!orthogonal && o.chosenBy(direction) {
				chosen = append(chosen, o)
			}
		}
		if len(chosen) == before {
			return nil, fmt.Errorf("%q names no direction of its atom", direction)
		}
	}
	return chosen, nil
}

// splitDirections picks the directions out of an atom's modifiers. Neighbours
// make one direction if they are the same letter, or lie across each other.
func splitDirections(modifiers string) []string {
	vertical := func(letter byte) bool { return strings.IndexByte("fbvh", letter) >= 0 }
	sideways := func(letter byte) bool { return strings.IndexByte("lrsh", letter) >= 0 }
	var directions []string
	for rest := modifiers; rest != ""; {
		n := 1
		if a := rest[0]; vertical(a) || sideways(a) {
			if len(rest) > 1 && (a == rest[1] || vertical(a) && sideways(rest[1]) || sideways(a) && vertical(rest[1])) {
				n = 2
			}
			directions = append(directions, rest[:n])
		}
		rest = rest[n:]
	}
	return directions
}
