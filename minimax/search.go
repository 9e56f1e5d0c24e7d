package minimax

import "context"

// A search is one query's use of a tree, within a budget.
//
// Bounds are only ever derived from the bounds of successors, or from a closed
// set. So whenever a search is cut short, all that it has stored is true.
type search struct {
	*tree
	ctx      context.Context
	maxPlies int
	maxNodes int
	maxBytes int

	spent    int // nodes so far
	nextPoll int // when to look at the budget and the context again
	stopped  bool
	resets   int // of the clock, on the line being searched
}

// pollNodes is how many nodes are searched between looks at the context.
const pollNodes = 1 << 12

// solve narrows the bounds of root until they meet, or rule out an end of the
// game within so many plies, or the budget is spent. Each round asks, for each
// side, about the quickest win not yet ruled out.
func (s *search) solve(root node, plies int) bounds {
	for !s.stopped {
		askedWin, askedLoss := s.deepenWin(root, plies), s.deepenLoss(root, plies)
		if !askedWin && !askedLoss {
			break
		}
	}
	return s.bounds[root]
}

// deepenWin asks whether the side to move has the quickest win not yet ruled out.
// It reports false if there is none to ask about within so many plies.
func (s *search) deepenWin(root node, plies int) bool {
	b := s.bounds[root]
	if b.lower >= b.upper || b.upper < winIn(plies) {
		return false
	}
	s.test(root, b.upper)
	s.proveHeld(root, s.keys[root].turn().Other())
	return s.bounds[root] != b
}

// deepenLoss is [search.deepenWin] for the wins of the waiting side.
func (s *search) deepenLoss(root node, plies int) bool {
	b := s.bounds[root]
	if b.lower >= b.upper || b.lower > lossIn(plies) {
		return false
	}
	s.test(root, b.lower+1)
	s.proveHeld(root, s.keys[root].turn())
	return s.bounds[root] != b
}

// test narrows the bounds of n until they tell whether its score is at least
// target. The target's distance falls by one with each ply, which limits the
// depth.
func (s *search) test(n node, target score) {
	if s.bounds[n].settle(target) || !s.spend(1) {
		return
	}
	next := s.next(n)
	if len(next) == 0 {
		if s.keys[n].rights&clockReset != 0 {
			s.testReset(n, target)
			return
		}
		if next = s.expand(n); len(next) == 0 || !s.spend(len(next)) {
			return
		}
	}
	refutation := target.refutation()
	first := s.tighten(n, next, refutation)
	if s.bounds[n].settle(target) {
		return
	}
	if !s.succeeds(first, refutation) {
		for _, child := range next {
			if s.bounds[child].lower < refutation && s.succeeds(child, refutation) {
				break
			}
		}
	}
	s.tighten(n, next, refutation)
}

// succeeds reports whether child is proved to score less than refutation.
func (s *search) succeeds(child node, refutation score) bool {
	s.test(child, refutation)
	return s.bounds[child].upper < refutation
}

// tighten derives the bounds of n from those of its successors. Of those not
// known to score refutation or more, it returns the one that guarantees most.
func (t *tree) tighten(n node, next []node, refutation score) (best node) {
	least, bestUpper := exactly(won), won+1
	for _, child := range next {
		b := t.bounds[child]
		least = bounds{min(least.lower, b.lower), min(least.upper, b.upper)}
		if b.upper < bestUpper && b.lower < refutation {
			best, bestUpper = child, b.upper
		}
	}
	t.bounds[n] = t.bounds[n].and(least.earlier())
	return best
}

// spend counts nodes against the budget, and reports whether to go on.
func (s *search) spend(nodes int) bool {
	if s.spent += nodes; s.spent > s.nextPoll {
		s.poll()
	}
	return !s.stopped
}

func (s *search) poll() {
	if s.stopped || s.spent > s.maxNodes || s.size() > s.maxBytes || s.ctx.Err() != nil {
		s.stop()
		return
	}
	s.nextPoll = min(s.spent+pollNodes, s.maxNodes)
}

func (s *search) stop() { s.stopped, s.nextPoll = true, 0 }
