package verify

import (
	"context"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

// The sample for the search, which could decide few positions if all were drawn
// at random: most mates are too deep for it.
const (
	randomValues = 100     // positions taken as they come
	shortValues  = 400     // the shortest mates among the rest
	shortPerPly  = 40      // the most of those at any one distance
	valuesDrawn  = 200_000 // the placements from which both are taken
	sampleNodes  = 10_000  // the search's budget for each
)

// compareValues compares retro's results and distances with minimax's.
func (r *run) compareValues(ctx context.Context, report *EndingReport) error {
	var positions []game.Position
	var options minimax.Options
	if r.exhaustive {
		positions = slices.Collect(r.referee.Positions(r.material))
	} else {
		positions, options.MaxNodes = r.searchSample(), sampleNodes
	}
	solvers, progress := r.newSolvers(options), r.progress.task(searching)
	c := &report.Values
	for i, p := range positions {
		value, err := solvers.CompareValues(ctx, p)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		progress(i+1, len(positions))
		if err == nil && value.Result == game.Unknown {
			c.Skipped = withReasons(c.Skipped, Reason{"unknown to minimax within its budget", 1})
		} else if err := c.count(err); err != nil {
			return err
		}
	}
	return nil
}

// searchSample lets the table choose positions, but tells the search nothing.
func (r *run) searchSample() []game.Position {
	drawn := sample(r.referee, r.material, valuesDrawn)
	random, rest := drawn[:min(randomValues, len(drawn))], drawn[min(randomValues, len(drawn)):]
	byPlies := make(map[int][]game.Position)
	for _, p := range rest {
		if v, err := r.table.Probe(p); err == nil && v.Result != game.Draw {
			byPlies[v.Plies] = append(byPlies[v.Plies], p)
		}
	}
	var short []game.Position
	for _, plies := range slices.Sorted(maps.Keys(byPlies)) {
		short = append(short, byPlies[plies][:min(shortPerPly, len(byPlies[plies]))]...)
	}
	return slices.Concat(short[:min(shortValues, len(short))], random)
}
