package harness

import (
	"context"
	"time"
)

// A Subject answers queries Q with answers A.
type Subject[Q, A any] interface {
	// Command returns the command line that starts it, if it has one.
	Command() []string

	// Input returns what it is sent for the queries, as a person could paste it. It
	// may be called while an Ask is under way.
	Input(queries []Q) []byte

	// Replay returns a shell's command that gives it an input, if there is one.
	Replay(input string) string

	// Ask puts a batch to it in order, from a cold start. Whatever the subject does
	// is a reply. An error means that it could not be started, or that ctx ended.
	Ask(ctx context.Context, batch Batch[Q], timeout time.Duration) (Reply[A], error)
}

// A Batch is the queries of one run, and their [Subject.Input].
type Batch[Q any] struct {
	Queries []Q
	Input   []byte
}

// A Reply is what a subject did with a batch.
type Reply[A any] struct {
	Answers []A            // one for each query, unless Kind is set
	Errors  map[int]string // by a query's index, what came in the place of its answer

	// Kind is set if the run failed as a whole, and Cause is then a sentence that
	// starts with "it" or "its", and is safe to print.
	Kind  Kind
	Cause string

	// Reached is how many queries such a run had begun, if the subject can tell.
	Reached int
	// Unasked is set if it failed before its first query, so that none is to blame.
	Unasked bool
	// Dialogue is what was sent, if that is not the batch's Input.
	Dialogue []byte

	Hint  string   // a clause to add to the cause of any failure
	Notes []string // sentences for the report, whether or not it failed

	Output, Stderr []byte // raw
	Elapsed        time.Duration
}
