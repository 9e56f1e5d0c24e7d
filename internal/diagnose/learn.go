package diagnose

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A learner seeks the shortest classes on which one effect mends the unfit answers, and
// spoils no fitting position.
type learner struct {
	*localCheck
	effect selective
	tried  map[string]bool

	// An unfit answer is mended if the class holds for any one of its groups, so a set
	// of groups has a word for each unfit answer.
	groups [][][]event
	// A set of counterexamples is a plain set of bits.
	counterexamples int
	columns         []column
}

// A column is the examples that pass a test, or all the tests of a class.
type column struct {
	class         class
	mends, spoils []uint64
}

const (
	maxTests           = 4
	beamWidth          = 12
	maxCounterexamples = 2000 // at a time
)

func newLearner(v *localCheck, e selective) *learner {
	l := &learner{localCheck: v, effect: e, tried: make(map[string]bool)}
	for _, s := range v.unfitSample {
		var groups [][]event
		e.examples(s, func(group ...event) { groups = append(groups, group) })
		if groups != nil {
			l.groups = append(l.groups, groups[:min(len(groups), 64)])
		}
	}
	return l
}

// mostShare is the share of the unfit answers that some class could mend.
func (l *learner) mostShare() float64 { return l.shareOf(len(l.groups)) }

func (l *learner) shareOf(answers int) float64 { return float64(answers) / float64(len(l.unfitSample)) }

func (l *learner) begun() bool { return l.columns != nil }

// begin makes a column for the empty class, and for each test that mends enough.
func (l *learner) begin() {
	profiles := make([][]*profile, len(l.groups))
	for i, groups := range l.groups {
		for _, group := range groups {
			profiles[i] = append(profiles[i], profileOf(group))
		}
	}
	for _, t := range append(vocabulary{{values: ^valueSet(0)}}, l.words...) {
		c := column{class: class{t}, mends: make([]uint64, len(profiles))}
		for i, groups := range profiles {
			for j, p := range groups {
				c.mends[i] |= uint64(number(t.passes(p))) << j
			}
		}
		if mended, _ := overlap(c, c); l.columns == nil || l.shareOf(mended) >= leastShare {
			l.columns = append(l.columns, c)
		}
	}
}

// addCounterexamples notes where the effect would spoil some fitting positions.
func (l *learner) addCounterexamples(fitting []*example) {
	var profiles []*profile
	for _, s := range fitting {
		if len(profiles) < maxCounterexamples {
			l.effect.examples(s, func(group ...event) { profiles = append(profiles, profileOf(group)) })
		}
	}
	words := (l.counterexamples + len(profiles) + 63) / 64
	for i := range l.columns {
		c := &l.columns[i]
		c.spoils = append(c.spoils, make([]uint64, words-len(c.spoils))...)
		for j, p := range profiles {
			bit := l.counterexamples + j
			c.spoils[bit/64] |= uint64(number(c.class[0].passes(p))) << (bit % 64)
		}
	}
	l.counterexamples += len(profiles)
}

// overlap counts the unfit answers and the counterexamples that are in both columns.
func overlap(a, b column) (mended, spoiled int) {
	for i, word := range a.mends {
		mended += number(word&b.mends[i] != 0)
	}
	for i, word := range a.spoils {
		spoiled += bits.OnesCount64(word & b.spoils[i])
	}
	return mended, spoiled
}

func intersection(a, b []uint64) []uint64 {
	both := make([]uint64, len(a))
	for i := range both {
		both[i] = a[i] & b[i]
	}
	return both
}

// A refinement is a class with one more test.
type refinement struct {
	of, by          *column
	mended, spoiled int
	cost            float64
}

// learn takes more fitting positions into account, and returns the best class of
// each length that has not been tried. It is a beam search.
func (l *learner) learn(fitting []*example) (found []candidate) {
	if !l.begun() {
		l.begin()
	}
	l.addCounterexamples(fitting)
	offer := func(c class, mended, spoiled int) bool {
		proposed := change{l.effect, c}
		fresh := !l.tried[proposed.habit()] && proposed.plausible()
		if fresh {
			found = append(found, candidate{change: proposed, share: l.shareOf(mended - spoiled), learner: l})
		}
		return fresh
	}
	everything := column{mends: l.columns[0].mends, spoils: l.columns[0].spoils}
	mended, spoiled := overlap(everything, everything)
	offer(nil, mended, spoiled)

	merit := func(r refinement) float64 { return l.merit(l.shareOf(r.mended-r.spoiled), r.cost) }
	// Potential favours a class that a further test may yet rid of its counterexamples.
	potential := func(r refinement) float64 {
		purity := 1 - math.Log1p(float64(r.spoiled))/math.Log1p(float64(2*spoiled+1))
		return l.merit(l.shareOf(r.mended)*purity, r.cost)
	}
	beam := []column{everything}
	for range maxTests {
		refinements := l.refine(beam)
		for _, r := range bestOf(refinements, merit, 3) {
			if offer(r.of.class.and(r.by.class[0]), r.mended, r.spoiled) && r.by.class[0].cost > 0 {
				break
			}
		}
		beam = nil
		for _, r := range bestOf(refinements, potential, 3*beamWidth) {
			c := r.of.class.and(r.by.class[0])
			if len(beam) < beamWidth && !slices.ContainsFunc(beam, func(old column) bool { return slices.Equal(old.class, c) }) {
				beam = append(beam, column{c, intersection(r.of.mends, r.by.mends), intersection(r.of.spoils, r.by.spoils)})
			}
		}
	}
	return found
}

// refine returns the ways of adding a test that lose some counterexample, or that
// name the man.
func (l *learner) refine(beam []column) (refinements []refinement) {
	for i := range beam {
		of := &beam[i]
		_, before := overlap(*of, *of)
		namesMan := len(of.class) > 0 && of.class[0].feature == theMover
		for j := 1; j < len(l.columns); j++ {
			by := &l.columns[j]
			t := by.class[0]
			mended, spoiled := overlap(*of, *by)
			useful := spoiled < before
			if t.feature == theMover {
				useful = !namesMan
			}
			if useful && l.shareOf(mended) >= leastShare {
				refinements = append(refinements, refinement{of, by, mended, spoiled, of.class.cost() + t.cost})
			}
		}
	}
	return refinements
}

// bestOf returns at most n refinements, in falling order of a measure.
func bestOf(refinements []refinement, measure func(refinement) float64, n int) []refinement {
	var best []refinement
	var values []float64
	for _, r := range refinements {
		value := measure(r)
		// Of equals, the earlier stays ahead.
		if i, _ := slices.BinarySearchFunc(values, value, func(a, b float64) int { return cmp.Or(cmp.Compare(b, a), -1) }); i < n {
			best, values = slices.Insert(best, i, r), slices.Insert(values, i, value)
			best, values = best[:min(len(best), n)], values[:min(len(values), n)]
		}
	}
	return best
}
