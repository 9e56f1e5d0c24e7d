package kpk

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/traps"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// Tests returns the samples, traps for every mistake of the catalogue, a test of
// each class of move and position, edge cases, random cases, and the whole domain.
func (k *Problem) Tests(ctx context.Context, random *rand.Rand) ([]harness.Test[Query], []harness.WrongSolver[Query], error) {
	catalogue, err := traps.Catalogue(ctx, k.ending.Tables.Referee.Rules(), k.ending.Tables, contest.Material())
	if err != nil {
		return nil, nil, err
	}
	table, err := k.ending.Tables.Table(ctx, contest.Material())
	if err != nil {
		return nil, nil, err
	}
	query := func(p game.Position) Query {
		right, _ := table.Probe(p) // p is legal, and every test is confirmed
		return queryOf(ending.Query{Position: p, Right: right})
	}
	solvers := harness.Map(catalogue, func(s harness.WrongSolver[game.Position]) harness.WrongSolver[Query] {
		return harness.WrongSolver[Query]{Name: s.Name, Habit: s.Habit, Wrong: harness.Map(s.Wrong, query)}
	})
	trapping, err := harness.ChooseTraps(random, solvers)
	if err != nil {
		return nil, nil, err
	}
	referee := k.ending.Tables.Referee
	positions := slices.Collect(referee.Positions(contest.Material()))
	all := harness.Map(positions, query)
	tests := []harness.Test[Query]{
		{Name: harness.SampleTest, Queries: harness.Map(k.samples(ctx), queryOf)},
		{Name: "traps", Queries: trapping},
		{Name: "edge", Queries: harness.Map(edgePositions(random, positions, positionEdges(referee, table)), query)},
		{Name: "edge-single", Queries: harness.Draw(random, all, 1)},
		{Name: "random-1", Queries: harness.Draw(random, all, 100)},
		{Name: "random-2", Queries: harness.Draw(random, all, 3000)},
		{Name: "random-3", Queries: harness.Draw(random, all, 100_000)},
		{Name: "whole", Queries: harness.Draw(random, all, len(all))},
	}
	covering, err := traps.Cover(ctx, k.ending.Tables.Referee.Rules(), k.ending.Tables, contest.Material(), traps.Results, random)
	return slices.Insert(tests, 2, harness.Test[Query]{Name: harness.ClassesTest, Queries: harness.Map(covering, query)}), solvers, err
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
	for _, p := range harness.Draw(random, all, len(all)) {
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
