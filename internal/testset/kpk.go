package testset

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/judge"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

func choosePositions(ctx context.Context, j *judge.Judge, random *rand.Rand) (*Set, error) {
	catalogue, err := diagnose.KPK(ctx, j.Rules)
	if err != nil {
		return nil, err
	}
	solvers := make([]wrongSolver[game.Position], len(catalogue))
	for i, solver := range catalogue {
		solvers[i] = wrongSolver[game.Position]{Mistake(solver.Mistake), solver.Wrong}
	}
	traps, err := chooseTraps(random, solvers)
	if err != nil {
		return nil, err
	}
	table, err := retro.New(j.Rules, retro.Options{}).Table(ctx, contest.Material())
	if err != nil {
		return nil, err
	}
	referee := oracle.New(j.Rules)
	all := slices.Collect(referee.Positions(contest.Material()))
	samples := slices.DeleteFunc(contest.SamplePositions(), func(p game.Position) bool { return referee.Legal(p) != nil })

	return newSet([]batch[game.Position]{
		{sampleGroup, "sample", samples},
		{secretGroup, "traps", traps},
		{secretGroup, "edge", edgePositions(random, all, positionEdges(referee, table))},
		{secretGroup, "edge-single", draw(random, all, 1)},
		{secretGroup, "random-1", draw(random, all, 100)},
		{secretGroup, "random-2", draw(random, all, 3000)},
		{secretGroup, "random-3", draw(random, all, 100_000)},
		{secretGroup, "whole", draw(random, all, len(all))},
	}, solvers, contest.WritePositions), nil
}

// An edge is a kind of position at a boundary of the rules or of the board.
type edge func(game.Position) bool

func positionEdges(referee *oracle.Referee, table *retro.Table) []edge {
	const corners game.SquareSet = 0x81000000_00000081
	whiteKing := func(p game.Position) game.Square { return p.Man(0).Square }
	pawn := func(p game.Position) game.Square { return p.Man(1).Square }
	blackKing := func(p game.Position) game.Square { return p.Man(2).Square }
	blocks := func(king, pawn game.Square) bool { return pawn.Rank() == 1 && (king == pawn+8 || king == pawn+16) }
	plies := func(p game.Position) int {
		value, _ := table.Probe(p) // p is legal
		return value.Plies
	}
	longest := max(table.Summary(game.White).Longest, table.Summary(game.Black).Longest)
	return []edge{
		func(p game.Position) bool { return len(referee.Moves(p)) == 0 },
		func(p game.Position) bool { return plies(p) == 1 },
		func(p game.Position) bool { return plies(p) >= longest-1 },
		referee.InCheck,
		func(p game.Position) bool { return blocks(whiteKing(p), pawn(p)) },
		func(p game.Position) bool { return blocks(blackKing(p), pawn(p)) },
		func(p game.Position) bool { return pawn(p).Rank() == 6 && blackKing(p).Rank() >= 5 },
		func(p game.Position) bool { return pawn(p).File()%7 == 0 && corners.Has(blackKing(p)) },
		func(p game.Position) bool { return corners.Has(whiteKing(p)) && corners.Has(blackKing(p)) },
	}
}

// edgePositions returns some positions of each kind, none twice.
func edgePositions(random *rand.Rand, all []game.Position, edges []edge) []game.Position {
	const perEdge = 100
	var chosen []game.Position
	room := slices.Repeat([]int{perEdge}, len(edges))
	for _, p := range draw(random, all, len(all)) {
		for i, isEdge := range edges {
			if room[i] > 0 && isEdge(p) {
				chosen = append(chosen, p)
				room[i]--
				break
			}
		}
	}
	return chosen
}
