package compare

import (
	"cmp"
	"context"
	"math/bits"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// A difference counts positions by what the change of rules does to them.
type difference struct {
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
// earlier orbit is taken, so that no report depends on the order of the work.
type candidate struct {
	position     game.Position
	plies, orbit int
}

// differenceOf compares every position of m, on all cores.
func differenceOf(ctx context.Context, m game.Material, endings [2]*ending, progress func(done, total int)) (*difference, error) {
	orbits := positions.Orbits(m, endings[0].rules, endings[1].rules)
	var (
		mu    sync.Mutex
		total difference
		done  int
	)
	workers, ctx := errgroup.WithContext(ctx)
	threads := runtime.GOMAXPROCS(0)
	for first := range threads {
		workers.Go(func() error {
			sheets := new([2]game.BitSheet)
			for i := first; i < len(orbits) && ctx.Err() == nil; i += threads {
				var part difference
				if err := part.addOrbit(ctx, endings, orbits[i], i, sheets); err != nil {
					return err
				}
				mu.Lock()
				total.merge(&part)
				if done++; progress != nil {
					progress(done, len(orbits))
				}
				mu.Unlock()
			}
			return ctx.Err()
		})
	}
	return &total, workers.Wait()
}

// addOrbit counts the positions of an orbit, which has an index among all. The
// sheets are room to work in.
func (d *difference) addOrbit(ctx context.Context, endings [2]*ending, orbit positions.Orbit, index int, sheets *[2]game.BitSheet) error {
	a, b := &sheets[0], &sheets[1]
	for _, turn := range turns {
		at := game.Layout{Turn: turn, Men: orbit.Men}
		if err := cmp.Or(endings[0].tables.ProbeSheet(ctx, a, at), endings[1].tables.ProbeSheet(ctx, b, at)); err != nil {
			return err
		}
		for white := range game.Square(64) {
			for black := range d.add(a, b, white, orbit.Size).All() {
				p, err := positions.PlaceKings(at, white, black)
				if err != nil {
					return err
				}
				from, to := a.Value(white, black), b.Value(white, black)
				c := candidate{p, from.Plies + to.Plies, index}
				d.mergeShift(shift{outcomeOf(turn, from.Result), outcomeOf(turn, to.Result), orbit.Size, c, c})
			}
		}
	}
	return nil
}

// add counts, n times each, the positions of two sheets with the white king on a
// square. It returns the black king's squares where the result changes.
func (d *difference) add(a, b *game.BitSheet, white game.Square, n int64) (changed game.SquareSet) {
	count := func(set game.SquareSet) int64 { return n * int64(bits.OnesCount64(uint64(set))) }
	legalA, legalB := a.Wins[white]|a.Draws[white]|a.Losses[white], b.Wins[white]|b.Draws[white]|b.Losses[white]
	d.common += count(legalA & legalB)
	d.only[0] += count(legalA &^ legalB)
	d.only[1] += count(legalB &^ legalA)

	// The highest bit in which two distances differ says which is the longer.
	sameWinner := a.Wins[white]&b.Wins[white] | a.Losses[white]&b.Losses[white]
	for bit, tied := max(a.Bits, b.Bits)-1, sameWinner; bit >= 0; bit-- {
		inA, inB := distanceBit(a, bit, white), distanceBit(b, bit, white)
		d.faster += count(tied & inA &^ inB)
		d.slower += count(tied & inB &^ inA)
		tied &^= inA ^ inB
	}
	return legalA & legalB &^ (sameWinner | a.Draws[white]&b.Draws[white])
}

// distanceBit returns the black king's squares where the distance has a bit set.
func distanceBit(sheet *game.BitSheet, bit int, white game.Square) game.SquareSet {
	if bit >= sheet.Bits {
		return 0
	}
	return sheet.Plies[bit][white]
}

func (d *difference) merge(other *difference) {
	d.common += other.common
	d.faster += other.faster
	d.slower += other.slower
	d.only[0] += other.only[0]
	d.only[1] += other.only[1]
	for _, s := range other.largestFirst() {
		d.mergeShift(s)
	}
}

func (d *difference) mergeShift(s shift) {
	sum := &d.shifts[s.from][s.to]
	if sum.count == 0 {
		*sum = s
		return
	}
	sum.count += s.count
	if cmp.Or(s.simplest.plies-sum.simplest.plies, s.simplest.orbit-sum.simplest.orbit) < 0 {
		sum.simplest = s.simplest
	}
	if cmp.Or(sum.deepest.plies-s.deepest.plies, s.deepest.orbit-sum.deepest.orbit) < 0 {
		sum.deepest = s.deepest
	}
}

// largestFirst returns the shifts that occur.
func (d *difference) largestFirst() []shift {
	var shifts []shift
	for _, row := range d.shifts {
		for _, s := range row {
			if s.count > 0 {
				shifts = append(shifts, s)
			}
		}
	}
	slices.SortStableFunc(shifts, func(a, b shift) int { return cmp.Compare(b.count, a.count) })
	return shifts
}
