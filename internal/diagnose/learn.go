package diagnose

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
)

// A learner seeks the shortest classes on which one effect mends the unfit answers, and
// spoils no fitting position.
type learner struct {
	*localCheck
	effect changed.Selective
	tried  map[string]bool // by wording, since changes that read alike would make the same finding

	// An unfit answer is mended if the class holds for any one of its groups, so a set
	// of groups has a word for each unfit answer.
	groups [][][]changed.Event
	// A set of counterexamples is a plain set of bits.
	counterexamples int
	columns         []column
}

// A column is the examples that pass a test, or all the tests of a class.
type column struct {
	class         changed.Class
	mends, spoils []uint64
}

func newLearner(v *localCheck, e changed.Selective) *learner {
	l := &learner{localCheck: v, effect: e, tried: make(map[string]bool)}
	for _, s := range v.unfitSample {
		var groups [][]changed.Event
		e.Examples(s, func(group ...changed.Event) { groups = append(groups, group) })
		if groups != nil {
			l.groups = append(l.groups, groups[:min(len(groups), maxGroups)])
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
	profiles := make([][]*changed.Profile, len(l.groups))
	for i, groups := range l.groups {
		for _, group := range groups {
			profiles[i] = append(profiles[i], changed.ProfileOf(group))
		}
	}
	for _, t := range append(changed.Vocabulary{{Values: ^changed.ValueSet(0)}}, l.words...) {
		c := column{class: changed.Class{t}, mends: make([]uint64, len(profiles))}
		for i, groups := range profiles {
			for j, p := range groups {
				c.mends[i] |= uint64(changed.OneIf(t.Passes(p))) << j
			}
		}
		if mended, _ := overlap(c, c); l.columns == nil || l.shareOf(mended) >= leastShare {
			l.columns = append(l.columns, c)
		}
	}
}

// addCounterexamples notes where the effect would spoil some fitting positions.
func (l *learner) addCounterexamples(fitting []*changed.Example) {
	var profiles []*changed.Profile
	for _, s := range fitting {
		if len(profiles) < maxCounterexamples {
			l.effect.Examples(s, func(group ...changed.Event) { profiles = append(profiles, changed.ProfileOf(group)) })
		}
	}
	words := (l.counterexamples + len(profiles) + 63) / 64
	for i := range l.columns {
		c := &l.columns[i]
		c.spoils = append(c.spoils, make([]uint64, words-len(c.spoils))...)
		for j, p := range profiles {
			bit := l.counterexamples + j
			c.spoils[bit/64] |= uint64(changed.OneIf(c.class[0].Passes(p))) << (bit % 64)
		}
	}
	l.counterexamples += len(profiles)
}

// overlap counts the unfit answers and the counterexamples that are in both columns.
func overlap(a, b column) (mended, spoiled int) {
	for i, word := range a.mends {
		mended += changed.OneIf(word&b.mends[i] != 0)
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
func (l *learner) learn(fitting []*changed.Example) (found []candidate) {
	if !l.begun() {
		l.begin()
	}
	l.addCounterexamples(fitting)
	offer := func(c changed.Class, mended, spoiled int) bool {
		proposed := changed.Change{Effect: l.effect, Class: c}
		fresh := !l.tried[proposed.Habit()] && proposed.Plausible()
		if fresh {
			found = append(found, candidate{Change: proposed, share: l.shareOf(mended - spoiled), learner: l})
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
		for _, r := range bestOf(refinements, merit, maxOffered) {
			if offer(r.of.class.And(r.by.class[0]), r.mended, r.spoiled) && r.by.class[0].Cost > 0 {
				break
			}
		}
		beam = nil
		for _, r := range bestOf(refinements, potential, beamChoices) {
			c := r.of.class.And(r.by.class[0])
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
		namesMan := len(of.class) > 0 && of.class[0].Feature == changed.TheMover
		for j := 1; j < len(l.columns); j++ {
			by := &l.columns[j]
			t := by.class[0]
			mended, spoiled := overlap(*of, *by)
			useful := spoiled < before
			if t.Feature == changed.TheMover {
				useful = !namesMan
			}
			if useful && l.shareOf(mended) >= leastShare {
				refinements = append(refinements, refinement{of, by, mended, spoiled, of.class.Cost() + t.Cost})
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
