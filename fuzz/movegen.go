package fuzz

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/movegen"
)

// A WrongMoves is the error for a move generator that is wrong about an ending.
type WrongMoves struct {
	Position       game.Position // the simplest that it gets wrong
	Missing, Extra []game.Move   // both empty if it failed or panicked there
	Cause          string        // those moves with the kind of each, or its error or panic

	Wrong, Asked int64 // counts of positions

	rules *game.Rules
}

func (e *WrongMoves) Error() string {
	return fmt.Sprintf("%d of %d lists of moves are wrong; the plainest is %s (%v): %s", e.Wrong, e.Asked, e.rules.FEN(e.Position), e.rules, e.Cause)
}

// TestMoveGenerator checks that moves returns each legal move once, in any order, in
// the positions of an ending such as "KPvKP": all of them for up to four men, and
// otherwise 500,000 that are the same every time. The error for a generator that is
// wrong is a [*WrongMoves].
//
// Unlike a solver, it is also given rights to castle, and en passant rights that allow
// no capture. The test needs no table.
func TestMoveGenerator(ctx context.Context, rules *game.Rules, material string, moves func(game.Position) ([]game.Move, error)) error {
	m, err := newMovesTest(rules, material, moves)
	if err != nil {
		return err
	}
	domain, err := m.problem.Domain(ctx)
	if err != nil {
		return err
	}
	return m.run(ctx, domain)
}

// FuzzMoveGenerator makes f a fuzz test of moves on an ending such as "KRPvKP". Every
// input stands for a legal position. Without -fuzz, it tries a few.
func FuzzMoveGenerator(f *testing.F, rules *game.Rules, material string, moves func(game.Position) ([]game.Move, error)) {
	f.Helper()
	m, err := newMovesTest(rules, material, moves)
	if err != nil {
		f.Fatal(err)
	}
	for seed := range uint64(16) {
		f.Add(positions.Noise(seed, 32))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, ok := m.problem.Generate(data)
		if !ok {
			t.Fatalf("found no legal position of %s", material)
		}
		if err := m.run(t.Context(), movegen.Only(p)); err != nil {
			t.Fatal(err)
		}
	})
}

// A movesTest puts a user's move generator to the problem of one ending.
type movesTest struct {
	problem   *movegen.Problem
	generator harness.Func[game.Position, []game.Move]
}

func newMovesTest(rules *game.Rules, material string, moves func(game.Position) ([]game.Move, error)) (movesTest, error) {
	if err := movegen.Family.Member(material); err != nil {
		return movesTest{}, err
	}
	p, err := movegen.Open(problem.Spec{Name: material, Rules: rules, Seed: 1})
	return movesTest{p, func(position game.Position) ([]game.Move, error) {
		list, err := moves(position)
		return slices.Clone(list), err // a generator may fill one buffer again and again
	}}, err
}

// run returns nil if the generator is right about the whole domain.
func (m movesTest) run(ctx context.Context, asked harness.Domain[game.Position]) error {
	result, err := harness.Run(ctx, m.problem.Harness(), asked, m.generator.Subject(), harness.Options{ShrinkTime: shrinkTime})
	if err != nil || result.Failure == nil {
		return err
	}
	p := result.Smallest.Queries[result.Smallest.Blamed]
	e := &WrongMoves{Position: p, Cause: result.Cause, Wrong: result.Wrong, Asked: result.Checked, rules: m.problem.Rules}
	if result.Kind != movegen.WrongMoves {
		return e
	}
	for _, wrong := range m.problem.Compare(p, result.Smallest.Answers[result.Smallest.Blamed]) {
		if wrong.Extra {
			e.Extra = append(e.Extra, wrong.Move)
		} else {
			e.Missing = append(e.Missing, wrong.Move)
		}
	}
	return e
}
