// Package harness is the one loop that tests a subject on a problem: it asks, judges,
// shrinks, diagnoses, records and replays. It knows no chess.
//
// A [Problem] says which answers are right, and not who answers. A [Subject] knows how
// to be asked and how that can fail, and not what is right. [Run] joins them.
package harness

import (
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness/record"
)

// A Problem judges answers A to queries Q. A query carries whatever is needed to
// judge its answer. Each function after Given is an ability that it may lack.
type Problem[Q, A any] struct {
	Name    string        // as the user names it: kpk, KQvKR
	Rules   Rules         // zero if it has none
	Digest  string        // the SHA-256 of a game that a file defines, or ""
	Timeout time.Duration // for one run of a program, by default

	// Varies is set if a subject may rightly answer otherwise from run to run. A
	// failure then stands even if it does not come again.
	Varies bool
	// Minor lists the kinds that are reported only if there is no other.
	Minor []Kind

	// Judge returns how an answer is wrong, or [Right].
	Judge func(Q, A) Kind

	// These word a query, its right answer and a given answer for people.
	Query, Expected func(Q) string
	Given           func(A) string

	// Domain returns the queries of a test.
	Domain func(context.Context) (Domain[Q], error)

	// Confirm runs independent checks of the right answers, before anyone is called
	// wrong and before an answer is written down. It names those that all the queries
	// have passed. With no queries, it runs those that cover the whole domain at once.
	Confirm func(context.Context, []Q) (checks []string, err error)

	// Criticize returns the part of a long answer that is wrong, and a sentence on why.
	Criticize func(q Q, wrong A) (part, cause string)

	// Narrow yields the parts of a query that a wrong answer points to. Shrinking tries them
	// before the domain's simpler queries.
	Narrow func(q Q, wrong A) iter.Seq[Q]

	// Explain shows why an answer is the right one. The subject's is nil if it gave none.
	Explain func(ctx context.Context, q Q, given *A) (Explanation, error)

	// NewObserver returns what diagnoses one test of one subject.
	NewObserver func() Observer[Q, A]

	// Record returns a record of the queries of a run that failed.
	Record func(ctx context.Context, failed Observation[Q, A]) (record.Record, error)

	// Recall returns a record's queries, with the record's right answers. For a sound
	// record that cannot be put to a program, the error is an [Obstacle].
	Recall func(context.Context, record.Record) ([]Q, error)

	// Opinions puts a record to each of Crosscheck's own solvers, from a cold start.
	Opinions func(context.Context, record.Record) ([]Opinion, error)

	// Format is how a program is asked, unless Start returns another kind of subject.
	Format Format[Q, A]
	Start  func(command []string) Subject[Q, A]

	// Stress takes the place of [Run] for a problem that adds to its report.
	Stress func(ctx context.Context, domain Domain[Q], command []string, options Options) (Outcome, error)

	// Files are its test data, and need Format and Confirm.
	Files Files[Q]

	// Partial reports whether an answer that Judge accepts says less than the solution
	// in Files, as a win without its distance does.
	Partial func(A) bool

	// Objection tells the author of a wrong file more than what was expected.
	Objection func(ctx context.Context, q Q, wrong A) (string, error)

	// Tests chooses test data, and makes its random choices from random alone.
	Tests func(ctx context.Context, random *rand.Rand) ([]Test[Q], []WrongSolver[Q], error)

	// Package is what a hosted judge needs beside the tests.
	Package *Package
}

// Subject returns the subject that a command starts.
func (p Problem[Q, A]) Subject(command []string) Subject[Q, A] {
	if p.Start != nil {
		return p.Start(command)
	}
	return program[Q, A]{p.Format, command}
}

// Rules name a problem's rules, with what the reader of a result must know of them.
// Every report embeds them, and so has the same JSON fields.
type Rules struct {
	Name      string   `json:"rules,omitempty"`
	Redefined bool     `json:"redefined,omitempty"`
	Ignored   []string `json:"ignored,omitempty"`

	Text string `json:"-"` // all of that in words
}

func (r Rules) String() string { return r.Text }

// Title returns the name of a problem with that of its rules, if it has any.
func (r Rules) Title(problem string) string {
	if r.Name == "" {
		return problem
	}
	return problem + ", rules " + r.Text
}

// ErrRefuted is wrapped by the error of Confirm for a query, such as one from a
// record, whose right answer is not the proved one.
var ErrRefuted = errors.New("the recorded answer is wrong")

// An Obstacle says why a record cannot be put to a program.
type Obstacle string

func (o Obstacle) Error() string { return string(o) }

// An Explanation holds whichever of these fit the problem.
type Explanation struct {
	Board string   `json:"board,omitempty"` // the position, or the program's board
	FEN   string   `json:"fen,omitempty"`
	Line  []string `json:"line,omitempty"` // best play, in SAN
	Why   string   `json:"why,omitempty"`  // who mates and when, or why nobody does

	RightBoard string `json:"right_board,omitempty"` // one of the many
	Graphviz   string `json:"graphviz,omitempty"`    // a drawing of a game
}

// A Kind is a way in which a subject fails. A problem may have kinds of its own.
type Kind string

// The kinds that all problems share.
const (
	Right       Kind = "" // no failure
	WrongAnswer Kind = "wrong-answer"
	Crash       Kind = "crash"
	Timeout     Kind = "timeout"
	Malformed   Kind = "malformed"
	Flaky       Kind = "flaky" // it did different things on one input
)

// Verdict returns [Right] or [WrongAnswer].
func Verdict(right bool) Kind {
	if right {
		return Right
	}
	return WrongAnswer
}

// Map returns f of each element of a list.
func Map[From, To any](list []From, f func(From) To) []To {
	results := make([]To, len(list))
	for i, element := range list {
		results[i] = f(element)
	}
	return results
}
