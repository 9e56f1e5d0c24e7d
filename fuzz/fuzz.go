// Package fuzz tests a Go solver of chess endings against Crosscheck's own, in the
// manner of [testing/fstest]. [TestSolver] asks about every position of an ending,
// and [FuzzSolver] lets go test -fuzz choose:
//
//	func TestBitbase(t *testing.T) {
//		if err := fuzz.TestSolver(t.Context(), game.Chess(), "KPvK", probe); err != nil {
//			t.Fatal(err)
//		}
//	}
//
//	func FuzzBitbase(f *testing.F) { fuzz.FuzzSolver(f, game.Chess(), "KPvK", probe) }
//
// The solver is called from one goroutine at a time, with legal positions of just
// that material and either side to move. A position has an en passant right only
// if the capture is legal. An error, a panic and [game.Unknown] are wrong answers.
//
// The right answers come from tables that the table checker has proved.
//
// [TestMoveGenerator] and [FuzzMoveGenerator] do the same for the legal moves.
//
// [TestGame] checks a solver of any other game, [TestFamily] one of many boards, and
// [TestStrategy] one that takes any game. For any other problem, a [Problem] sets your own
// solvers against each other.
//
// A fuzz test that fails saves one shrunk record, names it, and replays it in every
// later run. See [Records], [Reset] and docs/fuzzing.md.
package fuzz

import (
	"context"
	"fmt"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// An Answer is what a solver knows about a position, for the side to move: the
// result with its exact distance, or the result alone.
type Answer interface {
	game.Value | game.Result
}

func answerOf[A Answer](answer A) ending.Answer {
	if result, ok := any(answer).(game.Result); ok {
		return ending.Answer{Value: game.Value{Result: result}}
	}
	return ending.Answer{Value: any(answer).(game.Value), HasPlies: true}
}

// ErrFault is wrapped by an error which shows that Crosscheck's own solvers
// disagree. It says nothing about the solver under test.
var ErrFault = solver.ErrFault

// A WrongAnswer is the error for a solver that is wrong about an ending.
type WrongAnswer struct {
	Position game.Position // the simplest that it gets wrong
	Got      string        // its answer there, or its error or panic
	Want     game.Value    // the proved value

	After []game.Position // what it must be asked first to go wrong, if it has a [Reset]

	Wrong, Asked int64  // counts of positions
	Record       string // the path of its record, if any

	// A root is a wrong answer that does not follow from the solver's own answers
	// one ply later, so that the mistake acts there. [TestSolver] seeks them in
	// endings of up to four men, if every answer was a value.
	Roots int
	Root  string // the simplest, with the contradiction

	Diagnosis []string // the mistakes that were found, each tested on every position
	Explained int      // the wrong answers that they reproduce

	// Facts are what was seen of the wrong answers, such as where the men stand in the
	// false draws. A dependence on the order of the positions comes first.
	Facts []string

	rules *game.Rules
}

func (e *WrongAnswer) Error() string {
	wrong := fmt.Sprintf("%s (%v): got %s, want %v", e.rules.FEN(e.Position), e.rules, e.Got, e.Want)
	if len(e.After) > 0 {
		wrong += ", after " + listed(e.After, e.rules.FEN)
	}
	if e.Asked == 1 {
		return "wrong answer for " + wrong + seeRecord(e.Record)
	}
	text := fmt.Sprintf("%d of %d answers are wrong; the plainest is %s", e.Wrong, e.Asked, wrong)
	if e.Roots > 0 {
		text += fmt.Sprintf("\nroots: %d, such as %s", e.Roots, e.Root)
		if len(e.Diagnosis) == 0 {
			text += "\ndiagnosis: " + harness.NoFinding
		}
	}
	for _, finding := range e.Diagnosis {
		text += "\ndiagnosis: " + finding
	}
	if len(e.Diagnosis) == 0 {
		for _, fact := range e.Facts {
			text += "\nfact: " + fact
		}
	}
	return text + seeRecord(e.Record)
}

// TestSolver checks solve on every position of an ending such as "KPvK". The error
// for a solver that is wrong is a [*WrongAnswer].
//
// Three men have up to 400,000 positions, and each further man about 50 times as many.
func TestSolver[A Answer](ctx context.Context, rules *game.Rules, material string, solve func(game.Position) (A, error), options ...Option) error {
	e, err := newEndingCheck(ctx, rules, material, solve, options)
	if err != nil {
		return err
	}
	domain, err := e.ending.Domain(ctx)
	if err != nil {
		return err
	}
	domain.Sample = nil // each position is asked once
	return e.test(ctx, e.over(domain), e.wrongAnswer)
}

// FuzzSolver makes f a fuzz test of solve on an ending such as "KPvK". Every input
// stands for a legal position, and a failure is shrunk and recorded.
// Without -fuzz, it tries a few positions, the deepest among them.
func FuzzSolver[A Answer](f *testing.F, rules *game.Rules, material string, solve func(game.Position) (A, error), options ...Option) {
	f.Helper()
	e, err := newEndingCheck(f.Context(), rules, material, solve, options)
	if err != nil {
		f.Fatal(err)
	}
	if _, err := e.ending.Confirm(f.Context(), nil); err != nil {
		f.Fatal(err)
	}
	table, err := e.ending.Tables.Table(f.Context(), e.ending.Material)
	if err != nil {
		f.Fatal(err)
	}
	deepest := func(turn game.Color) []byte { return positions.PositionBytes(table.Summary(turn).Deepest) }
	e.fuzz(f, 16, deepest(game.White), deepest(game.Black))
}
