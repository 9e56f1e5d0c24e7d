package fuzz

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/movegen"
)

// A WrongMoves is the error for a move generator that is wrong.
type WrongMoves struct {
	Position       game.Position // the simplest that it gets wrong
	Missing, Extra []game.Move   // both empty if it miscounted, failed or panicked there
	Cause          string        // those moves with the kind of each, or what else it did

	// A [MoveMaker] came to Position by playing Line from Start.
	Start game.Position
	Line  []game.Move

	Wrong, Asked int64  // counts of positions
	Record       string // the path, if the test keeps [Records]

	query string
	rules *game.Rules
}

func (e *WrongMoves) Error() string {
	return fmt.Sprintf("%d of %d lists of moves are wrong; the plainest is %s (%v): %s%s", e.Wrong, e.Asked, e.query, e.rules, e.Cause, seeRecord(e.Record))
}

// TestMoveGenerator checks that moves returns each legal move once, in any order. The error
// for a generator that is wrong is a [*WrongMoves]. The test needs no table.
//
// If material is "", it gets 200,000 positions of 2 to 32 men: from random games, random
// placements, and built to be hard. For an ending such as "KPvKP" it gets all positions of up
// to four men, and otherwise 500,000. They are the same every time. Unlike a solver, it is also
// given rights to castle, and en passant rights that allow no capture.
func TestMoveGenerator(ctx context.Context, rules *game.Rules, material string, moves func(game.Position) ([]game.Move, error), options ...Option) error {
	c, err := listCheck(rules, material, moves, options)
	if err != nil {
		return err
	}
	return c.testAll(ctx)
}

// FuzzMoveGenerator makes f a fuzz test of moves, on an ending such as "KRPvKP" or, if material
// is "", on 2 to 32 men. Every input stands for legal positions. Without -fuzz, it tries a few.
func FuzzMoveGenerator(f *testing.F, rules *game.Rules, material string, moves func(game.Position) ([]game.Move, error), options ...Option) {
	f.Helper()
	c, err := listCheck(rules, material, moves, options)
	if err != nil {
		f.Fatal(err)
	}
	c.fuzz(f, movegen.SeedBytes)
}

// A MoveMaker is a move generator that also plays moves, on a board of its own type.
type MoveMaker[Board any] struct {
	SetUp func(game.Position) (Board, error)
	Moves func(Board) ([]game.Move, error)

	// Play returns the board after a move. It may change the board that it is given, and
	// return that, only if there is an Undo.
	Play func(Board, game.Move) (Board, error)

	// Undo takes back the last move that was played on a board. It may be nil.
	Undo func(Board, game.Move) error
}

// TestMoveMaker is [TestMoveGenerator] for 10,000 positions of 2 to 32 men, which the maker has
// to reach by playing moves, and from which it has to count the ways to play on.
func TestMoveMaker[Board any](ctx context.Context, rules *game.Rules, maker MoveMaker[Board], options ...Option) error {
	c, err := makerCheck(rules, maker, options)
	if err != nil {
		return err
	}
	return c.testAll(ctx)
}

// FuzzMoveMaker is to [TestMoveMaker] what [FuzzMoveGenerator] is to [TestMoveGenerator].
func FuzzMoveMaker[Board any](f *testing.F, rules *game.Rules, maker MoveMaker[Board], options ...Option) {
	f.Helper()
	c, err := makerCheck(rules, maker, options)
	if err != nil {
		f.Fatal(err)
	}
	c.fuzz(f, movegen.SeedBytes)
}

// A movesCheck puts a user's move generator to its problem.
type movesCheck struct {
	check[movegen.Query, movegen.Answer]
	moves *movegen.Problem
}

func listCheck(rules *game.Rules, material string, moves func(game.Position) ([]game.Move, error), options []Option) (*movesCheck, error) {
	p, err := movegen.Open(problem.Spec{Name: material, Rules: rules, Seed: 1})
	if err != nil {
		return nil, err
	}
	return newMovesCheck(p, p.Lister(moves).Answer, options), nil
}

func makerCheck[Board any](rules *game.Rules, maker MoveMaker[Board], options []Option) (*movesCheck, error) {
	if maker.SetUp == nil || maker.Moves == nil || maker.Play == nil {
		return nil, errors.New("a MoveMaker needs SetUp, Moves and Play")
	}
	p, err := movegen.Open(problem.Spec{Rules: rules, Seed: 1})
	if err != nil {
		return nil, err
	}
	p.Plays = true
	return newMovesCheck(p, movegen.Generator[Board](maker).Answer, options), nil
}

func newMovesCheck(p *movegen.Problem, answer harness.Func[movegen.Query, movegen.Answer], options []Option) *movesCheck {
	c := &movesCheck{moves: p}
	c.problem, c.solver, c.generate, c.settings = p.Harness(), answer, p.Generate, settingsOf(options)
	if p.Name == "" {
		c.simpler = p.Simpler // an ending keeps its men
	}
	return c
}

func (c *movesCheck) testAll(ctx context.Context) error {
	domain, err := c.moves.Domain(ctx)
	if err != nil {
		return err
	}
	return c.test(ctx, c.over(domain), c.wrongMoves)
}

func (c *movesCheck) wrongMoves(result harness.Result[movegen.Query, movegen.Answer]) error {
	q := result.Smallest.Queries[result.Smallest.Blamed]
	e := &WrongMoves{
		Position: q.End, Cause: result.Cause, Start: q.Start, Line: q.Line(),
		Wrong: result.Wrong, Asked: result.Checked, Record: result.Record, query: c.moves.Query(q), rules: c.moves.Rules,
	}
	if result.Kind != movegen.WrongMoves {
		return e
	}
	for _, wrong := range c.moves.Compare(q.End, result.Smallest.Answers[result.Smallest.Blamed].Moves) {
		if wrong.Extra {
			e.Extra = append(e.Extra, wrong.Move)
		} else {
			e.Missing = append(e.Missing, wrong.Move)
		}
	}
	return e
}
