package diagnose

import (
	"iter"
	"slices"

	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
)

// A localCheck finds the answers that do not fit a model, and the changes that might
// make them fit. It judges each position alone, and solves nothing.
type localCheck struct {
	*changed.View
	words      changed.Vocabulary
	leastMerit float64 // which a candidate must exceed

	isUnfit     []bool
	population  int                // of the answers
	total       int                // of the unfit
	unfitSample []*changed.Example // a sample of the unfit
	fitSample   []*changed.Example // and of the others
}

// take sorts every answer into fit and unfit.
func (v *localCheck) take() *localCheck {
	v.isUnfit = make([]bool, v.Size())
	judge := v.Judge()
	for n := range v.Size() {
		if n%changed.CheckInterval == 0 && v.All.Stopped() {
			return v
		}
		if v.Includes(n) {
			v.isUnfit[n] = judge(n) == changed.Misfits
			v.population, v.total = v.population+1, v.total+changed.OneIf(v.isUnfit[n])
		}
	}
	for n := range v.Scattered(0, int(v.Size()), 1) {
		switch {
		case v.isUnfit[n] && len(v.unfitSample) < unfitSampleSize:
			v.unfitSample = append(v.unfitSample, v.Example(n, true))
		case !v.isUnfit[n] && len(v.fitSample) < fitSampleSize:
			v.fitSample = append(v.fitSample, v.Example(n, false))
		case len(v.fitSample) == fitSampleSize && len(v.unfitSample) == min(v.total, unfitSampleSize):
			return v
		}
	}
	return v
}

// A candidate is a change with an estimate of what it is worth.
type candidate struct {
	changed.Change
	share    float64 // of the unfit answers that it mends, less those that it spoils
	assessed bool    // otherwise the share is an upper estimate
	harmless bool    // assessed, and it spoils none
	learner  *learner
}

// merit is about the bits that the candidate saves in describing the answers. So a
// rule must mend several of them for each thing that it says.
func (v *localCheck) merit(share, cost float64) float64 {
	return share*min(bitsPerAnswer*float64(len(v.unfitSample)), mostBits) - cost - effectBits
}

// candidates yields changes that make answers fit, the best first.
//
// It assesses only the most promising change at each step. The positions that this
// spoils become examples, from which its effect's class is learned again.
func (v *localCheck) candidates(effects []changed.Selective, fixed ...changed.Effect) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		if v.total == 0 {
			return
		}
		var queue []candidate
		for _, e := range effects {
			l := newLearner(v, e)
			queue = append(queue, candidate{Change: changed.Change{Effect: e}, share: l.mostShare(), learner: l})
		}
		for _, e := range fixed {
			queue = append(queue, candidate{Change: changed.Change{Effect: e}, share: 1})
		}
		merit := func(c candidate) float64 { return v.merit(c.share, c.Cost()) }
		for assessed := 0; len(queue) > 0 && !v.All.Stopped(); {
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
			case assessed == maxAssessed || spent(v.All):
			case c.learner != nil && !c.learner.begun():
				queue = append(queue, c.learner.learn(v.fitSample)...)
			default:
				assessed++
				broken := v.assess(&c)
				if c.learner != nil {
					c.learner.tried[c.Habit()] = true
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
func (v *localCheck) assess(c *candidate) (broken []*changed.Example) {
	judge, mended, scanned := v.Judge(c.Change), 0, 0
	for _, s := range v.unfitSample {
		mended += changed.OneIf(judge(s.Node) == changed.Fits)
	}
	c.assessed, c.share = true, float64(mended)/float64(len(v.unfitSample))
	if c.share < leastShare {
		return nil
	}
	for n := range v.Scattered(0, scanLimit, scanRun) {
		if scanned++; !v.isUnfit[n] && judge(n) == changed.Misfits {
			if broken = append(broken, v.Example(n, false)); len(broken) == min(enoughBroken, v.total) {
				break
			}
		}
	}
	c.harmless = len(broken) == 0
	c.share -= float64(len(broken)) / float64(scanned) * float64(v.population) / float64(v.total)
	return broken
}
