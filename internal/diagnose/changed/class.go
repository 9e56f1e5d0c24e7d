package changed

import (
	"cmp"
	"slices"
	"strings"
)

// A Test asks whether a feature has one of some values.
type Test struct {
	Feature Feature
	Values  ValueSet
	Cost    float64 // about the bits that it takes to say
	words   string
}

func (t *Test) Passes(p *Profile) bool { return p[t.Feature]&^t.Values == 0 }

// A Class is the events that pass some tests, which are in the order of their features.
type Class []*Test

func (c Class) holds(e Event) bool {
	for _, t := range c {
		if v := e.Value(t.Feature); v == Absent || t.Values>>v&1 == 0 {
			return false
		}
	}
	return true
}

func (c Class) And(t *Test) Class {
	return slices.SortedFunc(slices.Values(append(slices.Clip(c), t)), func(a, b *Test) int {
		return cmp.Or(cmp.Compare(a.Feature, b.Feature), cmp.Compare(a.Values, b.Values))
	})
}

func (c Class) Cost() (sum float64) {
	for _, t := range c {
		sum += t.Cost
	}
	return sum
}

// is reports whether the class has the test, and no other but of the mover.
func (c Class) is(only *Test) bool {
	rest := slices.DeleteFunc(slices.Clone(c), func(t *Test) bool { return t.Feature == TheMover })
	return len(rest) == 1 && rest[0] == only
}

// ofPositions reports whether the class has no test of a move or an attack.
func (c Class) ofPositions() bool {
	return !slices.ContainsFunc(c, func(t *Test) bool { return t.Feature.ofMoves() })
}

// describe narrows a plural noun, such as "moves", to the class. The clauses say
// what else is known of them.
func (c Class) describe(noun string, clauses ...string) string {
	var conditions []string
	for _, t := range c {
		switch {
		case t.Feature == TheMover:
			noun += " of " + t.words
		case t.Feature.ofMoves():
			clauses = append(clauses, t.words)
		default:
			conditions = append(conditions, t.words)
		}
	}
	if len(clauses) > 0 {
		noun += " that " + strings.Join(clauses, " and ")
	}
	if len(conditions) > 0 {
		noun += " when " + strings.Join(conditions, " and ")
	}
	return strings.TrimSpace(noun)
}
