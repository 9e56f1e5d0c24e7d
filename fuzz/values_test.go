package fuzz_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
)

// valueProperty returns a property of three men, whose cases have so many
// positions each. A tenth of all must be wins, losses, draws and deep.
func valueProperty(runs, positions int, holds func(context.Context, *agreement.Solvers, game.Position, game.Value) error) solverProperty {
	least := runs * positions / 10
	p := solverProperty{
		rules: builtInRules, queries: mixedEndings(positions, 3), runs: runs,
		saw: caseTally{}, needed: caseTally{"win": least, "loss": least, "draw": least, "deep": least},
	}
	p.Holds = func(ctx context.Context, solvers *agreement.Solvers, q agreement.Query) error {
		stored, err := solvers.Tables.Probe(ctx, q.Position)
		if err != nil {
			return err
		}
		p.saw.countValue(stored)
		return holds(ctx, solvers, q.Position, stored)
	}
	return p
}

func TestPropertySolversAgree(t *testing.T) {
	valueProperty(4, 500, func(ctx context.Context, solvers *agreement.Solvers, p game.Position, _ game.Value) error {
		_, err := solvers.CompareValues(ctx, p)
		return err
	}).test(t)
}

func TestPropertyValueFollowsFromSuccessors(t *testing.T) {
	valueProperty(40, 100, func(ctx context.Context, solvers *agreement.Solvers, p game.Position, _ game.Value) error {
		return solvers.CompareSuccessors(ctx, p)
	}).test(t)
}

func TestPropertySymmetry(t *testing.T) {
	mirror := func(m game.Man) game.Man { return game.Man{Color: m.Color, Kind: m.Kind, Square: m.Square ^ 7} }
	flip := func(m game.Man) game.Man {
		return game.Man{Color: m.Color.Other(), Kind: m.Kind, Square: m.Square ^ 56}
	}
	valueProperty(2, 150, func(ctx context.Context, solvers *agreement.Solvers, p game.Position, want game.Value) error {
		for _, image := range []game.Position{imageOf(p, p.Turn(), mirror), imageOf(p, p.Turn().Other(), flip)} {
			stored, errStored := solvers.Tables.Probe(ctx, image)
			found, errFound := searchOf(solvers).Solve(ctx, image)
			if err := errors.Join(errStored, errFound); err != nil {
				return err
			}
			if diff := cmp.Diff([]game.Value{want, want}, []game.Value{stored, found}); diff != "" {
				return fmt.Errorf("retro and minimax on the image %s (-want +got):\n%s", solvers.Rules.FEN(image), diff)
			}
		}
		return nil
	}).test(t)
}

func imageOf(p game.Position, turn game.Color, transform func(game.Man) game.Man) game.Position {
	var men []game.Man
	for man := range p.Men() {
		men = append(men, transform(man))
	}
	image, _ := game.NewPosition(turn, men...) // the solvers refuse the zero position
	return image
}

func TestPropertyBestLineEndsInMate(t *testing.T) {
	valueProperty(20, 30, func(ctx context.Context, solvers *agreement.Solvers, p game.Position, value game.Value) error {
		line := solvers.BestLine(ctx, p)
		end := line[len(line)-1]
		mated := solvers.Referee.InCheck(end) && len(solvers.Referee.Moves(end)) == 0
		if len(line)-1 != value.Plies || mated != (value.Result != game.Draw) || (end.Turn() != p.Turn()) != (value.Result == game.Win) {
			return fmt.Errorf("the line of a %v ends after %d plies at %s", value, len(line)-1, solvers.Rules.FEN(end))
		}
		return nil
	}).test(t)
}

// Each query goes to the memo that all before it have warmed, and to an empty one.
// The last is followed by all of them in reverse, on a third.
func TestPropertyOrderAndWarmthDoNotMatter(t *testing.T) {
	var asked []game.Position
	var answers []game.Value
	var warm *agreement.Solvers
	const positions = 8
	valueProperty(3, positions, func(ctx context.Context, solvers *agreement.Solvers, p game.Position, _ game.Value) error {
		if solvers != warm {
			warm, asked, answers = solvers, nil, nil
		}
		found, err := searchOf(warm).Solve(ctx, p)
		if err != nil {
			return err
		}
		asked, answers = append(asked, p), append(answers, found)
		first := len(asked) - 1
		if len(asked) == positions {
			first = 0
		}
		fresh := minimax.New(solvers.Rules, minimax.Options{})
		for i, p := range slices.Backward(asked[first:]) {
			if again, err := fresh.Solve(ctx, p); err != nil || again != answers[first+i] {
				return fmt.Errorf("%s was a %v, and in another order a %v (%v)", solvers.Rules.FEN(p), answers[first+i], again, err)
			}
		}
		return nil
	}).test(t)
}

// The budgets grow over one memo, so what a spent budget leaves there counts too.
func TestPropertyLargerBudgetKeepsTheAnswer(t *testing.T) {
	budgets := []minimax.Options{{MaxNodes: 10}, {MaxPlies: 5}, {MaxNodes: 1000}, {MaxPlies: deepPlies}, {MaxNodes: 50_000}, {}}
	var p solverProperty
	p = valueProperty(6, 10, func(ctx context.Context, solvers *agreement.Solvers, position game.Position, want game.Value) error {
		for _, budget := range budgets {
			searchOf(solvers).SetOptions(budget)
			found, err := searchOf(solvers).Solve(ctx, position)
			spent := found == game.Value{} && budget != minimax.Options{}
			if err != nil || found != want && !spent {
				return fmt.Errorf("with %+v the search finds a %v (%v), want %v", budget, found, err, want)
			}
			p.saw.countIf("spent budget", spent)
			p.saw.countIf("decided early", !spent && budget != minimax.Options{})
		}
		return nil
	})
	p.needed["spent budget"], p.needed["decided early"] = 30, 30
	p.test(t)
}

func TestPropertyHistoriesCount(t *testing.T) {
	p := solverProperty{
		rules: builtInRules, queries: mixedEndings(8, 3).expanded(agreement.Repeating), runs: 25, saw: caseTally{},
		needed: caseTally{"win": 20, "loss": 20, "draw": 20, "lengthened": 8, "turned into a draw": 10, "third occurrence": 10},
	}
	p.Holds = func(ctx context.Context, solvers *agreement.Solvers, q agreement.Query) error {
		counted, err := solvers.CompareHistory(ctx, q.Position, q.History)
		free, _ := solvers.Tables.Probe(ctx, q.Position) // CompareHistory reports this error
		third := positions.Occurrences(q.History, q.Position) == 2
		p.saw.countValue(counted)
		p.saw.countIf("lengthened", counted.Plies > free.Plies)
		p.saw.countIf("turned into a draw", counted.Result == game.Draw && free.Result != game.Draw && !third)
		p.saw.countIf("third occurrence", third)
		return err
	}
	p.test(t)
}

func TestPropertyInventedRules(t *testing.T) {
	p := solverProperty{
		Property: agreement.SameValues, rules: inventedRules, queries: oneEnding(8, 3).expanded(agreement.NearTheEnd), runs: 60, saw: caseTally{},
		needed: caseTally{"win": 100, "loss": 100, "draw": 100, "deep": 20, "searched": 300, "stalemate decides": 10, "goal": 10, "baring": 10, "castling": 10},
	}
	p.Holds = func(ctx context.Context, solvers *agreement.Solvers, q agreement.Query) error {
		searchOf(solvers).SetOptions(p.Budget)
		if err := agreement.SameValues.Holds(ctx, solvers, q); err != nil {
			return err
		}
		stored, err := solvers.Tables.Probe(ctx, q.Position)
		searchOf(solvers).SetOptions(minimax.Options{MaxNodes: 1}) // enough to read the memo
		found, _ := searchOf(solvers).Solve(ctx, q.Position)
		p.saw.countValue(stored)
		p.saw.countIf("searched", found.Plies > 0)
		end := solvers.Referee.Outcome(q.Position).Termination
		p.saw[end.String()]++
		p.saw.countIf("stalemate decides", end == oracle.Stalemate && stored.Result != game.Draw)
		p.saw.countIf("castling", q.Position.Castling() != 0)
		return err
	}
	p.test(t)
}

func TestPropertyInventedTables(t *testing.T) {
	p := solverProperty{
		rules: inventedRules, queries: oneEnding(600, 4), runs: 16, saw: caseTally{},
		needed: caseTally{"win": 1000, "loss": 1000, "draw": 1000, "deep": 200, "en passant": 50, "castling": 50, "goal": 100, "baring": 100},
	}
	p.Holds = func(ctx context.Context, solvers *agreement.Solvers, q agreement.Query) error {
		stored, _ := solvers.Tables.Probe(ctx, q.Position) // the comparison reports this error
		p.saw.countValue(stored)
		p.saw.countIf("en passant", positions.RightCounts(solvers.Referee, q.Position))
		p.saw.countIf("castling", q.Position.Castling() != 0)
		p.saw[solvers.Referee.Outcome(q.Position).Termination.String()]++
		return solvers.CompareSuccessors(ctx, q.Position)
	}
	p.test(t)
}
