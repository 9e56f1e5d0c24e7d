package compare

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

// A tally counts positions by what the change of rules does to them.
type tally struct {
	common, faster, slower int64
	only                   [2]int64
	shifts                 [outcomes][outcomes]shift
}

// A shift is the positions that go from one outcome to another.
type shift struct {
	from, to          Outcome
	count             int64
	simplest, deepest candidate
}

// A candidate may become an example. Of two with equal plies the one from the
// earlier layout is taken, so that no report depends on the order of the work.
type candidate struct {
	position      game.Position
	plies, layout int
}

// tallyAll compares every position of m, on all cores.
func tallyAll(ctx context.Context, m game.Material, endings [2]*ending, progress func(done, total int)) (*tally, error) {
	layouts := distinctLayouts(otherMen(m), commonSymmetries(m, endings[0].rules, endings[1].rules))
	var (
		mu    sync.Mutex
		total tally
		done  int
	)
	workers, ctx := errgroup.WithContext(ctx)
	threads := runtime.GOMAXPROCS(0)
	for first := range threads {
		workers.Go(func() error {
			sheets := new([2]retro.Sheet)
			for i := first; i < len(layouts) && ctx.Err() == nil; i += threads {
				var part tally
				if err := part.addLayout(endings, layouts[i], i, sheets); err != nil {
					return err
				}
				mu.Lock()
				total.merge(&part)
				if done++; progress != nil {
					progress(done, len(layouts))
				}
				mu.Unlock()
			}
			return ctx.Err()
		})
	}
	return &total, workers.Wait()
}

func (t *tally) addLayout(endings [2]*ending, l layout, index int, sheets *[2]retro.Sheet) error {
	for _, turn := range turns {
		for i, e := range endings {
			if err := e.table.ProbeKings(&sheets[i], turn, l.men...); err != nil {
				return err
			}
		}
		for pair := range kingPairs {
			a, b := sheets[0][pair/64][pair%64], sheets[1][pair/64][pair%64]
			if changed := t.add(a, b, l.weight); !changed {
				continue
			}
			p, err := withKings(l.men, turn, pair)
			if err != nil {
				return err
			}
			c := candidate{p, a.Plies + b.Plies, index}
			t.mergeShift(shift{outcomeOf(turn, a.Result), outcomeOf(turn, b.Result), l.weight, c, c})
		}
	}
	return nil
}

// add counts n positions with the same two values, and reports whether those are
// a change of result.
func (t *tally) add(a, b game.Value, n int64) (changed bool) {
	switch legalA, legalB := a.Result != game.Unknown, b.Result != game.Unknown; {
	case legalA && legalB:
		t.common += n
		if a.Result != b.Result {
			return true
		}
		if b.Plies < a.Plies {
			t.faster += n
		} else if b.Plies > a.Plies {
			t.slower += n
		}
	case legalA:
		t.only[0] += n
	case legalB:
		t.only[1] += n
	}
	return false
}

func (t *tally) merge(other *tally) {
	t.common += other.common
	t.faster += other.faster
	t.slower += other.slower
	t.only[0] += other.only[0]
	t.only[1] += other.only[1]
	for _, s := range other.largestFirst() {
		t.mergeShift(s)
	}
}

func (t *tally) mergeShift(s shift) {
	sum := &t.shifts[s.from][s.to]
	if sum.count == 0 {
		*sum = s
		return
	}
	sum.count += s.count
	if cmp.Or(s.simplest.plies-sum.simplest.plies, s.simplest.layout-sum.simplest.layout) < 0 {
		sum.simplest = s.simplest
	}
	if cmp.Or(sum.deepest.plies-s.deepest.plies, s.deepest.layout-sum.deepest.layout) < 0 {
		sum.deepest = s.deepest
	}
}

// largestFirst returns the shifts that occur.
func (t *tally) largestFirst() []shift {
	var shifts []shift
	for _, row := range t.shifts {
		for _, s := range row {
			if s.count > 0 {
				shifts = append(shifts, s)
			}
		}
	}
	slices.SortStableFunc(shifts, func(a, b shift) int { return cmp.Compare(b.count, a.count) })
	return shifts
}
