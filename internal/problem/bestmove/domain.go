package bestmove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/solver"
)

const (
	// DefaultSample and DefaultGames are the sizes of a test, without and with Play.
	DefaultSample, DefaultGames = 2000, 100

	// One dialogue has up to so many searches, or games: enough to warm a hash table
	// and to repay an engine's start, and few enough to shrink.
	searchesPerRun, gamesPerRun = 250, 10

	// A small sample is cut into shorter dialogues, so that each job gets some. The cut
	// does not depend on the number of jobs, since an engine's answers depend on it.
	runsWanted, fewestPerRun = 8, 50

	// Of every clockStride mates that come within shortMate plies, one falls on the last
	// ply that the limit on moves allows, and one on the next.
	shortMate, clockStride = 8, 4
)

// Domain returns the positions of the suite, if there is one, and else a sample.
func (p *Problem) Domain(ctx context.Context) (harness.Domain[Query], error) {
	if p.Positions == nil {
		return p.sample(ctx)
	}
	return p.listed(ctx)
}

// sample returns telling positions of the material.
func (p *Problem) sample(ctx context.Context) (harness.Domain[Query], error) {
	options := positions.SampleOptions{Count: cmp.Or(p.Sample, DefaultSample), Seed: p.Seed, Playable: true, Telling: true}
	if p.Play {
		options.Count = cmp.Or(p.Sample, DefaultGames)
		options.Wanted = func(v game.Value) bool { return v.Result == game.Win }
	}
	chosen, err := positions.Sample(ctx, p.values.Tables.Tablebase, p.referee, p.values.Material, options)
	if err != nil {
		return harness.Domain[Query]{}, err
	}
	queries, short := make([]Query, len(chosen)), 0
	for i, c := range chosen {
		clock, limit := 0, p.Rules.MoveLimit()
		// A right to capture en passant follows a move that has reset the clock.
		if _, passed := c.EnPassant(); !passed && !p.Play && c.Value.Plies > 0 && c.Value.Plies <= min(shortMate, limit) {
			if turn := short % clockStride; turn < min(2, c.Value.Plies) {
				clock = limit - c.Value.Plies + turn
			}
			short++
		}
		queries[i] = p.newQuery(solver.Moment{Position: c.Position, Clock: clock}, c.Value)
	}
	return p.domainOf(ctx, queries, min(max(len(queries)/runsWanted, fewestPerRun), searchesPerRun))
}

// listed returns the positions of the suite in which the game goes on. Only those with
// no more men than the material get a value.
func (p *Problem) listed(ctx context.Context) (harness.Domain[Query], error) {
	var queries []Query
	unproved, limit := 0, p.Rules.MoveLimit()
	for _, line := range p.Positions {
		if p.referee.Outcome(line.Position).Over() || limit > 0 && line.Clock >= limit || line.Count.Passed() {
			continue
		}
		if line.Position.Len() > p.values.Material.Len() {
			if !p.Play {
				queries, unproved = append(queries, p.newQuery(line.Moment, game.Value{})), unproved+1
			}
			continue
		}
		if err := p.values.Tables.ProvePosition(ctx, line.Position); err != nil {
			return harness.Domain[Query]{}, err
		}
		q, err := p.values.Solve(ctx, line.Position)
		if err != nil {
			return harness.Domain[Query]{}, err
		}
		queries = append(queries, p.newQuery(line.Moment, q.Right))
	}
	d, err := p.domainOf(ctx, queries, searchesPerRun)
	if d.Notes = p.SkippedNotes(d.Size, "nothing to search, or no proved win to play out"); unproved > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("--positions has %s with more men than %v; there the moves and lines are checked, but no result or distance is proved",
			harness.Count(unproved, "line"), p.values.Material))
	}
	return d, err
}

func (p *Problem) domainOf(ctx context.Context, queries []Query, perRun int) (d harness.Domain[Query], err error) {
	d.MaxBatch = perRun
	wanted := "in which the game goes on"
	if p.Play {
		d.MaxBatch, wanted = gamesPerRun, fmt.Sprintf("of at most %d men that the side to move wins", p.values.Material.Len())
		queries = slices.DeleteFunc(queries, func(q Query) bool {
			result, failure := p.underLimit(ctx, q)
			err = errors.Join(err, failure)
			return result != game.Win
		})
	}
	if err == nil && len(queries) == 0 {
		err = fmt.Errorf("%w: it needs one %s", problem.ErrNoPosition, wanted)
	}
	d.Size, d.Batches, d.Complexity = len(queries), harness.InBatches(queries, d.MaxBatch), complexity
	return d, err
}

// searchesOf returns the domain that asks the searches of some games in one dialogue.
func searchesOf(games []Answer) harness.Domain[Query] {
	var queries []Query
	for _, played := range games {
		for _, t := range played.turns {
			queries = append(queries, t.Query)
		}
	}
	return harness.Domain[Query]{Size: len(queries), MaxBatch: len(queries), Batches: harness.InBatches(queries, len(queries)), Complexity: complexity}
}

// eachAlone returns the domain that asks each query in a dialogue of its own.
func eachAlone(queries []Query) harness.Domain[Query] {
	return harness.Domain[Query]{Size: len(queries), MaxBatch: 1, Batches: harness.InBatches(queries, 1), Complexity: complexity}
}

// complexity puts the boards that are too full for an ending last.
func complexity(q Query) uint32 {
	if men := q.Position.Len(); men > game.MaxMen {
		return math.MaxUint32 - game.FullBoard + uint32(men)
	}
	return ending.Complexity(q.Query)
}
