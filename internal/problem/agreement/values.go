package agreement

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/minimax"
)

// The sample for the search. Most mates are too deep for it, so short ones get a
// share of their own.
const (
	spreadValues   = 250 // over all results and distances
	shortValues    = 300
	shortPlies     = 7
	castlingValues = 100

	// The search keeps what it has learnt, and so gets further each time that it
	// is asked. Second tries go to the shortest distances first.
	nodesPerTry      = 10_000
	triesPerPosition = 25
	secondTries      = 400
)

const whyUnknown = "unknown to minimax within its budget"

// compareValues compares retro's results and distances with minimax's.
func (r *endingRun) compareValues(ctx context.Context) error {
	// A search that must keep dropping its memo would take hours over a whole ending,
	// of which a sweep needs only two bytes a position.
	compare, cramped := r.compareSample, isCramped(r.options.Memory)
	if r.material.Len() <= exhaustiveMen && !cramped {
		compare = r.compareEach
	} else if r.report.Exhaustive {
		compare = r.compareSwept
	}
	for i, m := range r.metrics {
		progress := r.progress.part(searching, i, len(r.metrics))
		err := compare(ctx, m, progress)
		if errors.Is(err, minimax.ErrMemory) { // perhaps for what other endings left there
			r.forgetSweeps()
			m.forgetValues()
			err = compare(ctx, m, progress)
		}
		unsupported := errors.Is(err, errors.ErrUnsupported) // by the sweep
		if unsupported && !cramped {
			m.forgetValues()
			err = r.compareEach(ctx, m, progress)
		}
		if errors.Is(err, minimax.ErrMemory) || unsupported && cramped {
			return tooLittleMemory(r.material, r.options.Memory)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func tooLittleMemory(m game.Material, share int64) error {
	return fmt.Errorf("minimax cannot hold %v and its sub-endings in %d MiB, its share of the limit on memory", m, share>>20)
}

// forgetValues drops the counts of a comparison that broke off.
func (m metric) forgetValues() {
	if m.checks.Values = (Comparison{}); m.castling != nil {
		m.castling.Values = Comparison{}
	}
}

// compareEach asks the search about every position in turn.
func (r *endingRun) compareEach(ctx context.Context, m metric, progress func(done, total int)) error {
	solvers := r.newSolvers(minimax.Options{Memory: r.options.Memory})
	compare := func(c *Comparison, positions iter.Seq[game.Position]) error {
		for p := range positions {
			value, err := m.compare(solvers, ctx, p)
			if err := cmp.Or(ctx.Err(), c.countValue(value, err)); err != nil {
				return err
			}
			if c.Compared%(1<<12) == 0 {
				progress(int(c.Compared), 2<<(6*r.material.Len())) // of the placements, legal or not
			}
		}
		return nil
	}
	if err := compare(&m.checks.Values, positions.All(r.referee, r.material)); err != nil || r.castling == nil {
		return err
	}
	return compare(&m.castling.Values, slices.Values(r.castling))
}

// countValue counts a position, given what a comparison of values returned.
func (c *Comparison) countValue(agreed game.Value, err error) error {
	if err == nil && agreed.Result == game.Unknown {
		c.skip(whyUnknown, 1)
		return nil
	}
	return c.count(err)
}

// compareSample lets the table choose positions, but tells the search nothing.
func (r *endingRun) compareSample(ctx context.Context, m metric, progress func(done, total int)) error {
	isShort := func(v game.Value) bool { return v.Result != game.Draw && v.Plies <= shortPlies }
	var chosen []positions.Sampled
	for _, options := range []positions.SampleOptions{
		{Count: shortValues, Wanted: isShort},
		{Count: spreadValues, Wanted: func(v game.Value) bool { return !isShort(v) }},
	} {
		more, err := positions.Sample(ctx, m.tables.Tablebase, r.referee, r.material, options)
		if err != nil {
			return err
		}
		chosen = append(chosen, more...)
	}
	solvers := r.newSolvers(minimax.Options{MaxNodes: nodesPerTry, Memory: r.options.Memory})
	if err := m.checks.Values.compareByDistance(ctx, m, solvers, chosen, secondTries, progress); err != nil || r.castling == nil {
		return err
	}
	chosen, err := shortest(ctx, m, r.castling, castlingValues)
	if err != nil {
		return err
	}
	return m.castling.Values.compareByDistance(ctx, m, solvers, chosen, secondTries/4, func(int, int) {})
}

// shortest returns so many positions: a few draws, and a few at each of the shortest
// distances.
func shortest(ctx context.Context, m metric, list []game.Position, count int) ([]positions.Sampled, error) {
	const perValue = 10
	var chosen []positions.Sampled
	taken := make(map[game.Value]int)
	for _, i := range newRandom().Perm(len(list)) {
		v, err := m.tables.Probe(ctx, list[i])
		if err != nil {
			return nil, err
		}
		if taken[v]++; taken[v] <= perValue {
			chosen = append(chosen, positions.Sampled{Position: list[i], Value: v})
		}
	}
	slices.SortStableFunc(chosen, byDistance)
	return chosen[:min(count, len(chosen))], nil
}

// byDistance puts the draws first, and then the shorter distances.
func byDistance(a, b positions.Sampled) int { return cmp.Compare(a.Value.Plies, b.Value.Plies) }

// compareByDistance compares a sample from the shortest distance up, and notes how far it got.
func (c *Comparison) compareByDistance(ctx context.Context, m metric, solvers *Solvers, chosen []positions.Sampled, spareTries int, progress func(done, total int)) error {
	slices.SortStableFunc(chosen, byDistance)
	c.Sampled, c.Reach = true, &Reach{Plies: []int{}, Missed: []int{}}
	reached := make(map[int]bool)
	for i, p := range chosen {
		value, err := m.compare(solvers, ctx, p.Position)
		for tries := 1; err == nil && value.Result == game.Unknown && p.Value.Result != game.Draw && tries < triesPerPosition && spareTries > 0; tries++ {
			spareTries--
			value, err = m.compare(solvers, ctx, p.Position)
		}
		if err := cmp.Or(ctx.Err(), c.countValue(value, err)); err != nil {
			return err
		}
		decided := value.Result != game.Unknown
		if p.Value.Result != game.Draw {
			reached[p.Value.Plies] = reached[p.Value.Plies] || decided
		} else if decided {
			c.Reach.Draws++
		}
		progress(i+1, len(chosen))
	}
	for _, plies := range slices.Sorted(maps.Keys(reached)) {
		if reached[plies] {
			c.Reach.Plies = append(c.Reach.Plies, plies)
		} else {
			c.Reach.Missed = append(c.Reach.Missed, plies)
		}
	}
	return nil
}
