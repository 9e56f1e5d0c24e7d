package diagnose

import (
	"iter"
	"slices"
)

// A localCheck finds the answers that do not fit a model, and the changes that might
// make them fit. It judges each position alone, and solves nothing.
type localCheck struct {
	*answerTable
	words      vocabulary
	model      *model
	leastMerit float64 // which a candidate must exceed

	// An answer fits if it follows from base one ply later or, in a local check of
	// misreports, which has no base, if it is the table's.
	base, look lookup
	table      []score

	isUnfit     []bool
	population  int        // of the answers
	total       int        // of the unfit
	unfitSample []*example // a sample of the unfit
	fitSample   []*example // and of the others
}

const (
	unfitSampleSize = 200
	fitSampleSize   = 1500

	// A change is tried on at most scanLimit nodes, which is all those of three men,
	// and only until it has made enoughBroken of them unfit.
	scanLimit    = 1 << 19
	scanRun      = 16
	enoughBroken = 24

	maxAssessed = 40 // in one local check
)

// A fit is how an answer stands to a model.
type fit uint8

const (
	fits fit = iota
	misfits
	// The model thinks the position illegal, and the program does not call it a
	// draw. Real programs answer those as they happen to.
	undefined
)

func (t *answerTable) fit(n node, modelled score) fit {
	switch {
	case t.asGiven(modelled) == t.given[n], modelled == illegal && t.given[n] == drawn:
		return fits
	case modelled == illegal:
		return undefined
	}
	return misfits
}

// includes reports whether a node is one of those checked.
func (v *localCheck) includes(n node) bool {
	if !v.counts(n) {
		return false
	}
	p := v.position(n)
	return !v.model.omits(&p)
}

// scattered yields the checked nodes among so many, in an order that starts near first
// and spreads over the board. They come in runs of neighbours: long runs are kinder
// to the cache, and short ones make a fairer sample.
func (v *localCheck) scattered(first node, limit, run int) iter.Seq[node] {
	const prime = 2_654_435_761
	return func(yield func(node) bool) {
		runs := (uint64(v.size()) + uint64(run) - 1) / uint64(run)
		for i := range min(runs, uint64(limit/run)) {
			start := node((uint64(first)+i*prime)%runs) * node(run)
			for n := start; n < min(start+node(run), v.size()); n++ {
				if v.includes(n) && !yield(n) {
					return
				}
			}
		}
	}
}

// judge returns the test of fit for the model with some more changes.
func (v *localCheck) judge(changes ...change) func(node) fit {
	if v.base == nil {
		return func(n node) fit {
			p, answer := v.position(n), v.table[n]
			for _, c := range changes {
				if c.class.holds(event{p: &p}) {
					answer = c.effect.(*misreport).answer(v.table, p, n)
				}
			}
			return v.fit(n, answer)
		}
	}
	m := v.model.with(changes...)
	look := m.withLegality(v.base)
	return func(n node) fit {
		p := v.position(n)
		if m.otherAttacks && !m.legal(&p) {
			return v.fit(n, illegal)
		}
		return v.fit(n, m.value(&p, look))
	}
}

// take sorts every answer into fit and unfit.
func (v *localCheck) take() *localCheck {
	if v.base != nil {
		v.look = v.model.withLegality(v.base)
	}
	v.isUnfit = make([]bool, v.size())
	judge := v.judge()
	for n := range v.size() {
		if n%checkInterval == 0 && v.all.stopped() {
			return v
		}
		if v.includes(n) {
			v.isUnfit[n] = judge(n) == misfits
			v.population, v.total = v.population+1, v.total+number(v.isUnfit[n])
		}
	}
	for n := range v.scattered(0, int(v.size()), 1) {
		switch {
		case v.isUnfit[n] && len(v.unfitSample) < unfitSampleSize:
			v.unfitSample = append(v.unfitSample, v.example(n, true))
		case !v.isUnfit[n] && len(v.fitSample) < fitSampleSize:
			v.fitSample = append(v.fitSample, v.example(n, false))
		case len(v.fitSample) == fitSampleSize && len(v.unfitSample) == min(v.total, unfitSampleSize):
			return v
		}
	}
	return v
}

// A candidate is a change with an estimate of what it is worth.
type candidate struct {
	change
	share    float64 // of the unfit answers that it mends, less those that it spoils
	assessed bool    // otherwise the share is an upper estimate
	harmless bool    // assessed, and it spoils none
	learner  *learner
}

// merit is about the bits that the candidate saves in describing the answers. So a
// rule must mend several of them for each thing that it says.
func (v *localCheck) merit(share, cost float64) float64 {
	const bitsPerAnswer, mostBits, effectBits = 2, 150, 1
	return share*min(bitsPerAnswer*float64(len(v.unfitSample)), mostBits) - cost - effectBits
}

// leastShare keeps out rules that fit a few of many answers by chance.
const leastShare = 0.08

// candidates yields changes that make answers fit, the best first.
//
// It assesses only the most promising change at each step. The positions that this
// spoils become examples, from which its effect's class is learned again.
func (v *localCheck) candidates(effects []selective, fixed ...effect) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		if v.total == 0 {
			return
		}
		var queue []candidate
		for _, e := range effects {
			l := newLearner(v, e)
			queue = append(queue, candidate{change: change{effect: e}, share: l.mostShare(), learner: l})
		}
		for _, e := range fixed {
			queue = append(queue, candidate{change: change{effect: e}, share: 1})
		}
		merit := func(c candidate) float64 { return v.merit(c.share, c.cost()) }
		for assessed := 0; len(queue) > 0 && !v.all.stopped(); {
			top := 0
			for i, c := range queue {
				if merit(c) > merit(queue[top]) {
					top = i
				}
			}
			c := queue[top]
			queue = slices.Delete(queue, top, top+1)
			switch {
			case c.share < leastShare || merit(c) <= v.leastMerit:
			case c.assessed:
				if !yield(c) {
					return
				}
			case assessed == maxAssessed || v.all.spent():
			case c.learner != nil && !c.learner.begun():
				queue = append(queue, c.learner.learn(v.fitSample)...)
			default:
				assessed++
				broken := v.assess(&c)
				if c.learner != nil {
					c.learner.tried[c.habit()] = true
				}
				if c.learner != nil && len(broken) > 0 {
					queue = slices.DeleteFunc(queue, func(old candidate) bool { return old.learner == c.learner && !old.assessed })
					queue = append(queue, c.learner.learn(broken)...)
				}
				queue = append(queue, c)
			}
		}
	}
}

// assess measures a candidate's share, and returns some positions that it spoils.
func (v *localCheck) assess(c *candidate) (broken []*example) {
	judge, mended, scanned := v.judge(c.change), 0, 0
	for _, s := range v.unfitSample {
		mended += number(judge(s.node) == fits)
	}
	c.assessed, c.share = true, float64(mended)/float64(len(v.unfitSample))
	if c.share < leastShare {
		return nil
	}
	for n := range v.scattered(0, scanLimit, scanRun) {
		if scanned++; !v.isUnfit[n] && judge(n) == misfits {
			if broken = append(broken, v.example(n, false)); len(broken) == min(enoughBroken, v.total) {
				break
			}
		}
	}
	c.harmless = len(broken) == 0
	c.share -= float64(len(broken)) / float64(scanned) * float64(v.population) / float64(v.total)
	return broken
}
