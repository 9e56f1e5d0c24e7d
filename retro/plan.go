package retro

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A task gets one table: from its file if it is stored, and otherwise by solving
// it from the tables of its sub-endings.
type task struct {
	material game.Material
	stored   bool
	subs     []game.Material // none if stored
	rows     int64           // an estimate
	depth    int             // the longest chain of tasks that it waits for
	done     chan struct{}
}

// A plan is the tasks of a build, each after those that it needs.
type plan struct {
	// Small tables take milliseconds, too few to share among threads. They are
	// built side by side, and never dropped.
	small []*task
	// Large tables are built one at a time, by all threads.
	large []*task

	tasks map[game.Material]*task
}

func isLarge(m game.Material) bool { return m.Len() >= 5 }

// newPlan plans the tables that tb lacks for materials.
func (tb *Tablebase) newPlan(materials []game.Material, isStored func(game.Material) bool) *plan {
	p := &plan{tasks: map[game.Material]*task{}}
	// Depth first, so that a large table is soon used and can be dropped.
	var add func(m game.Material) (depth int)
	add = func(m game.Material) int {
		if t := p.tasks[m]; t != nil {
			return t.depth
		}
		if tb.cached(m) != nil {
			return 0
		}
		t := &task{material: m, stored: isStored(m), rows: tb.army.estimateRows(m), done: make(chan struct{})}
		if !t.stored {
			t.subs = tb.army.subEndings(m)
		}
		for _, sub := range t.subs {
			t.depth = max(t.depth, add(sub)+1)
		}
		if p.tasks[m] = t; isLarge(m) {
			p.large = append(p.large, t)
		} else {
			p.small = append(p.small, t)
		}
		return t.depth
	}
	for _, m := range materials {
		add(m)
	}
	slices.SortStableFunc(p.small, func(a, b *task) int { return cmp.Compare(a.depth, b.depth) })
	return p
}

// needs reports whether any of tasks is solved from the table of m.
func needs(tasks []*task, m game.Material) bool {
	return slices.ContainsFunc(tasks, func(t *task) bool { return slices.Contains(t.subs, m) })
}

// estimateRows returns about how many rows an ending has, without indexing it.
func (a *army) estimateRows(m game.Material) int64 {
	placements, alike := int64(1), int64(a.symmetriesOf(m).len())
	pieces := a.piecesOf(m)
	for i, p := range pieces {
		placements *= int64(bits.OnesCount64(p.squares))
		alike *= int64(i + 1 - slices.Index(pieces, p))
	}
	return placements/alike + 1
}
