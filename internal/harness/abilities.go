package harness

import (
	"context"
	"errors"
	"io"

	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// A Format is the text in which a program is asked a batch of queries, and answers.
type Format[Q, A any] interface {
	Input([]Q) []byte

	// OutputLimit returns the most bytes that so many answers may take.
	OutputLimit(queries int) int

	// ReadOutput reads so many answers. Text that it refuses gives a
	// [*contest.FormatError], with the answers before it.
	ReadOutput(r io.Reader, queries int) (contest.Output[A], error)
}

// A Confirmer has independent checks of its right answers. They run before anyone
// is called wrong, and before an answer is written down.
type Confirmer[Q any] interface {
	// Confirm returns the names of the checks that all the queries have passed. With
	// no queries, it runs those that cover the whole domain at once. If Crosscheck's
	// own solvers disagree, the error wraps solver.ErrFault.
	Confirm(ctx context.Context, queries []Q) (checks []string, err error)
}

// ErrRefuted is wrapped by the error of Confirm for a query, such as one from a
// record, whose right answer is not the proved one.
var ErrRefuted = errors.New("the recorded answer is wrong")

// Files is a problem that has test data: files of input, and their answers.
type Files[Q, A any] interface {
	Problem[Q, A]
	Format[Q, A]
	Confirmer[Q]

	// ReadInput reads an input forgivingly, and Validate strictly. Text that they
	// refuse gives a [*contest.FormatError].
	ReadInput(ctx context.Context, file string, r io.Reader) ([]Q, error)
	Validate(file string, r io.Reader) (queries int, err error)

	// Solution returns a right output, the same on every run.
	Solution(ctx context.Context, queries []Q) ([]byte, error)
}

// An Objector tells the author of a wrong answer more than what was expected.
type Objector[Q, A any] interface {
	Objection(ctx context.Context, q Q, wrong A) (string, error)
}

// A Recorder keeps queries in records.
type Recorder[Q any] interface {
	Record(ctx context.Context, q Q) (record.Entry, error)

	// Recall returns a record's queries, with the record's right answers. For a
	// sound record that cannot be put to a program, the error is an [Obstacle].
	Recall(ctx context.Context, r record.Record) ([]Q, error)
}

// An Obstacle says why a record cannot be put to a program.
type Obstacle string

func (o Obstacle) Error() string { return string(o) }

// A RecordReplayer puts a record to each of Crosscheck's own solvers, from a cold start.
type RecordReplayer interface {
	Opinions(ctx context.Context, r record.Record) ([]Opinion, error)
}

// An Opinion is one solver's answer to one query of a record.
type Opinion struct {
	Solver, Query string
	Given, Right  string // Given is empty if the solver ran out of budget
}

// An Explainer shows a person why an answer is the right one.
type Explainer[Q, A any] interface {
	// Explain is given the subject's answer, or nil if it gave none.
	Explain(ctx context.Context, q Q, given *A) (Explanation, error)
}

// An Explanation holds whichever of these fit the problem.
type Explanation struct {
	Board string   `json:"board,omitempty"` // the position, or the program's board
	FEN   string   `json:"fen,omitempty"`
	Line  []string `json:"line,omitempty"` // best play, in SAN
	Why   string   `json:"why,omitempty"`  // who mates and when, or why nobody does

	RightBoard string `json:"right_board,omitempty"` // one of the many
}

// A Critic finds the part of a long answer that is wrong.
type Critic[Q, A any] interface {
	// Criticize returns that part, and a sentence on what is wrong with it.
	Criticize(q Q, wrong A) (part, cause string)
}
