package bestmove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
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
)

// Domain returns the positions of the suite, if there is one, and else a sample.
func (p *Problem) Domain(ctx context.Context) (harness.Domain[Query], error) {
	if p.Positions == nil {
		return p.sample(ctx)
	}
	d, err := p.listed(ctx)
	d.Notes = p.SkippedNotes(d.Size, "too many men, or nothing to search or to win")
	return d, err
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
	queries := harness.Map(chosen, func(c positions.Sampled) Query { return p.newQuery(c.Position, 0, c.Value) })
	return p.domainOf(ctx, queries, min(max(len(queries)/runsWanted, fewestPerRun), searchesPerRun))
}

// listed returns the positions of the suite that have no more men than the material.
func (p *Problem) listed(ctx context.Context) (harness.Domain[Query], error) {
	var queries []Query
	for _, line := range p.Positions {
		if men := line.Position.Len(); men == 0 || men > p.values.Material.Len() || p.referee.Outcome(line.Position).Over() {
			continue
		}
		if err := p.values.Tables.ProvePosition(ctx, line.Position); err != nil {
			return harness.Domain[Query]{}, err
		}
		q, err := p.values.Solve(ctx, line.Position)
		if err != nil {
			return harness.Domain[Query]{}, err
		}
		queries = append(queries, p.newQuery(q.Position, line.Clock, q.Right))
	}
	return p.domainOf(ctx, queries, searchesPerRun)
}

func (p *Problem) domainOf(ctx context.Context, queries []Query, perRun int) (d harness.Domain[Query], err error) {
	d.MaxBatch = perRun
	wanted := "in which the game goes on"
	if p.Play {
		d.MaxBatch, wanted = gamesPerRun, "that the side to move wins"
		queries = slices.DeleteFunc(queries, func(q Query) bool {
			result, failure := p.underLimit(ctx, q)
			err = errors.Join(err, failure)
			return result != game.Win
		})
	}
	if err == nil && len(queries) == 0 {
		err = fmt.Errorf("%w: it needs one of at most %d men %s", problem.ErrNoPosition, p.values.Material.Len(), wanted)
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

func complexity(q Query) uint32 { return ending.Complexity(q.Query) }
