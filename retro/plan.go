package retro

import (
	"cmp"
	"slices"
)

// A task solves one ending from the tables of its sub-endings.
type task struct {
	ending ending
	size   size
	after  []*task // the tasks of its sub-endings that are not at hand yet
	depth  int     // the longest chain of tasks that it waits for
	done   chan struct{}
}

// A plan is the tasks of a build, each after those that it needs.
type plan struct {
	// Small tables take milliseconds, too few to share among threads. They are
	// built side by side.
	small []*task
	// Large tables are built one at a time, by all threads.
	large []*task
}

func (p *plan) tasks() []*task { return slices.Concat(p.small, p.large) }

// leastLargeMen is the fewest men of a large table.
const leastLargeMen = 5

// newPlan plans the tables that are not at hand for some endings.
func (ps *pieceSet) newPlan(endings []ending, atHand func(ending) (bool, error)) (*plan, error) {
	p, tasks := new(plan), map[ending]*task{}
	// Depth first, so that a table is used while it is still in memory.
	var add func(e ending) (*task, error)
	add = func(e ending) (*task, error) {
		if t := tasks[e]; t != nil {
			return t, nil
		}
		if found, err := atHand(e); found || err != nil {
			return nil, err
		}
		if twin := ps.solvedAs(e); twin != e {
			return add(twin)
		}
		if err := ps.checkSolvable(e); err != nil {
			return nil, err
		}
		t := &task{ending: e, size: ps.sizeOf(e), done: make(chan struct{})}
		for _, sub := range ps.subEndings(e) {
			if before, err := add(sub); err != nil {
				return nil, err
			} else if before != nil && !slices.Contains(t.after, before) {
				t.after, t.depth = append(t.after, before), max(t.depth, before.depth+1)
			}
		}
		if tasks[e] = t; e.material.Len() >= leastLargeMen {
			p.large = append(p.large, t)
		} else {
			p.small = append(p.small, t)
		}
		return t, nil
	}
	for _, e := range endings {
		if _, err := add(e); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(p.small, func(a, b *task) int { return cmp.Compare(a.depth, b.depth) })
	return p, nil
}
