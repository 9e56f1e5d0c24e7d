// Package judge rules on outputs for the contest problems. It solves each input
// itself, so it believes no answer file.
package judge

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/solve"
)

// A Judge reads the inputs of one problem, under one set of rules.
type Judge struct {
	Problem contest.Problem
	Rules   *game.Rules
	// Load reads an input forgivingly.
	Load func(file string, input io.Reader) (Key, error)
}

// A Key knows what is right for one input.
type Key interface {
	// Check rules on an output, within bounds of time and memory. Nothing that
	// the output holds causes an error.
	Check(output io.Reader) (Ruling, error)
	// Solution returns a right output, the same on every run.
	Solution() ([]byte, error)
}

// A NewSolver is one of the constructors of package solve.
type NewSolver func(context.Context, *game.Rules) (*solve.Solver, error)

// New returns a judge that works until ctx ends. The solver is for kpk; attacks
// is judged by the oracle's count.
func New(ctx context.Context, problem contest.Problem, rules *game.Rules, newSolver NewSolver) (*Judge, error) {
	if problem == contest.Attacks {
		return &Judge{problem, rules, newBoardJudge(ctx).load}, nil
	}
	solver, err := newSolver(ctx, rules)
	if err != nil {
		return nil, err
	}
	return &Judge{problem, rules, positionJudge{solver}.load}, nil
}

// A Verdict is the kind of a ruling.
type Verdict string

// The verdicts.
const (
	Accepted    Verdict = "accepted"
	WrongAnswer Verdict = "wrong-answer"
	Malformed   Verdict = "presentation-error"
)

// A Ruling accepts an output, or names its first fault.
type Ruling struct {
	Verdict Verdict `json:"verdict"`
	Cases   int     `json:"cases"`           // in the input
	Line    int     `json:"line,omitempty"`  // of the output
	Cause   string  `json:"cause,omitempty"` // names the case
}

// rule takes what a reader of output returned. As a contest's checker does, it
// reports the first fault, so a wrong answer comes before junk that follows it.
func rule[Result any](cases int, output contest.Output[Result], readErr error, fault func(i int, result Result) (string, error)) (Ruling, error) {
	for i, result := range output.Results {
		cause, err := fault(i, result)
		if err != nil {
			return Ruling{}, err
		}
		if cause != "" {
			return Ruling{WrongAnswer, cases, int(output.Lines[i]), fmt.Sprintf("case %d: %s", i+1, cause)}, nil
		}
	}
	if malformed, ok := errors.AsType[*contest.FormatError](readErr); ok {
		return Ruling{Malformed, cases, malformed.Line, malformed.Cause.Error()}, nil
	}
	if readErr != nil {
		return Ruling{}, readErr
	}
	return Ruling{Verdict: Accepted, Cases: cases}, nil
}
