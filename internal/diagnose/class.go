package diagnose

import (
	"cmp"
	"slices"
	"strings"
)

// A test asks whether a feature has one of some values.
type test struct {
	feature feature
	values  valueSet
	cost    float64 // about the bits that it takes to say
	words   string
}

func (t *test) passes(p *profile) bool { return p[t.feature]&^t.values == 0 }

// A class is the events that pass some tests, which are in the order of their features.
type class []*test

func (c class) holds(e event) bool {
	for _, t := range c {
		if v := e.value(t.feature); v == absent || t.values>>v&1 == 0 {
			return false
		}
	}
	return true
}

func (c class) and(t *test) class {
	return slices.SortedFunc(slices.Values(append(slices.Clip(c), t)), func(a, b *test) int {
		return cmp.Or(cmp.Compare(a.feature, b.feature), cmp.Compare(a.values, b.values))
	})
}

func (c class) cost() (sum float64) {
	for _, t := range c {
		sum += t.cost
	}
	return sum
}

// is reports whether the class has a test with the words, and no other but of the mover.
func (c class) is(words string) bool {
	rest := slices.DeleteFunc(slices.Clone(c), func(t *test) bool { return t.feature == theMover })
	return len(rest) == 1 && rest[0].words == words
}

// ofPositions reports whether the class has no test of a move or an attack.
func (c class) ofPositions() bool {
	return !slices.ContainsFunc(c, func(t *test) bool { return t.feature.ofMoves() })
}

// describe narrows a plural noun, such as "moves", to the class. The clauses say
// what else is known of them.
func (c class) describe(noun string, clauses ...string) string {
	var conditions []string
	for _, t := range c {
		switch {
		case t.feature == theMover:
			noun += " of " + t.words
		case t.feature.ofMoves():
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
