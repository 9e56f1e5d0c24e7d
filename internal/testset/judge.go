package testset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// A Judge reads the inputs of a problem of any type. It solves each input itself, so
// it believes no answer file.
type Judge interface {
	Info() Info

	// Load reads an input forgivingly, and Validate strictly.
	Load(ctx context.Context, file string, input io.Reader) (Key, error)
	Validate(file string, input io.Reader) (cases int, err error)

	choose(ctx context.Context, random *rand.Rand, reject [][]string) (*Set, error)
	kattisFiles() ([]file, error)
}

// Info names a problem, and its rules if it has any.
type Info struct {
	Name   string
	Rules  *game.Rules
	Digest string // of a game that a file defines
}

// A Key knows what is right for one input.
type Key interface {
	// Check rules on an output, within bounds of time and memory. Nothing that
	// the output holds causes an error. A partial answer is wrong.
	Check(ctx context.Context, output io.Reader) (Ruling, error)

	// Adopt rules on a judge's own answer file, whose answers may be partial. The key
	// that it returns lets an output be partial in the same cases.
	Adopt(ctx context.Context, answers io.Reader) (Key, Ruling, error)

	// Confirm runs the problem's checks on all the right answers, and names them.
	Confirm(ctx context.Context) ([]string, error)

	// Solution returns a right output, the same on every run.
	Solution(ctx context.Context) ([]byte, error)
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

	Checks []string `json:"checks,omitempty"` // those that confirm a wrong answer
}

// NewJudge returns the judge of a problem that has Files. Its rules may be nil.
func NewJudge[Q comparable, A any](p harness.Problem[Q, A], rules *game.Rules) Judge {
	return judge[Q, A]{p, rules}
}

type judge[Q comparable, A any] struct {
	harness.Problem[Q, A]
	rules *game.Rules
}

func (j judge[Q, A]) Info() Info { return Info{j.Name, j.rules, j.Digest} }

func (j judge[Q, A]) Validate(file string, input io.Reader) (int, error) {
	return j.Files.Validate(file, input)
}

func (j judge[Q, A]) Load(ctx context.Context, file string, input io.Reader) (Key, error) {
	queries, err := j.Files.ReadInput(ctx, file, input)
	if err != nil {
		return nil, err
	}
	return key[Q, A]{problem: &j.Problem, queries: queries}, nil
}

type key[Q, A any] struct {
	problem *harness.Problem[Q, A]
	queries []Q
	adopted []A // nil without an answer file
}

func (k key[Q, A]) Confirm(ctx context.Context) ([]string, error) {
	return k.problem.Confirm(ctx, k.queries)
}

func (k key[Q, A]) Solution(ctx context.Context) ([]byte, error) {
	return k.problem.Files.Solution(ctx, k.queries)
}

func (k key[Q, A]) Check(ctx context.Context, output io.Reader) (Ruling, error) {
	given, err := k.problem.Format.ReadOutput(output, len(k.queries))
	return k.rule(ctx, given, err)
}

func (k key[Q, A]) Adopt(ctx context.Context, answers io.Reader) (Key, Ruling, error) {
	given, err := k.problem.Format.ReadOutput(answers, len(k.queries))
	k.adopted = given.Results
	ruling, err := k.rule(ctx, given, err)
	return k, ruling, err
}

// saysTooLittle reports whether the answer to a case is partial where an adopted one is not.
func (k key[Q, A]) saysTooLittle(i int, answer A) bool {
	partial := k.problem.Partial
	return partial != nil && partial(answer) && i < len(k.adopted) && !partial(k.adopted[i])
}

// rule takes what ReadOutput returned. It reports the first fault, as a contest's checker
// does, so a wrong answer comes before junk that follows it.
func (k key[Q, A]) rule(ctx context.Context, given harness.Output[A], err error) (Ruling, error) {
	cases := len(k.queries)
	for i, answer := range given.Results {
		if k.problem.Judge(k.queries[i], answer) != harness.Right || k.saysTooLittle(i, answer) {
			checks, err := k.problem.Confirm(ctx, k.queries[i:i+1])
			if err != nil {
				return Ruling{}, err
			}
			cause, err := k.object(ctx, k.queries[i], answer)
			return Ruling{WrongAnswer, cases, int(given.Lines[i]), fmt.Sprintf("case %d: %s", i+1, cause), checks}, err
		}
	}
	if malformed, ok := errors.AsType[*contest.FormatError](err); ok {
		return Ruling{Malformed, cases, malformed.Line, malformed.Cause.Error(), nil}, nil
	}
	if err != nil {
		return Ruling{}, err
	}
	return Ruling{Verdict: Accepted, Cases: cases}, nil
}

func (k key[Q, A]) object(ctx context.Context, q Q, wrong A) (string, error) {
	if k.problem.Objection != nil {
		return k.problem.Objection(ctx, q, wrong)
	}
	return fmt.Sprintf("%s: expected %s, found %s", k.problem.Query(q), k.problem.Expected(q), k.problem.Given(wrong)), nil
}
