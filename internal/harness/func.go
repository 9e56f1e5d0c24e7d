package harness

import (
	"context"
	"fmt"
	"time"
)

// A Func is a Go function under test. It is called from one goroutine at a time, and
// cannot be timed out. An error or a panic spoils only that query's answer.
type Func[Q, A any] func(Q) (A, error)

// Subject returns f as a subject, which keeps whatever it has learnt from run to run.
func (f Func[Q, A]) Subject() Subject[Q, A] { return Fresh[Q, A](func() Func[Q, A] { return f }) }

// Fresh is a subject that makes a new [Func] for each run.
type Fresh[Q, A any] func() Func[Q, A]

// Command returns nil.
func (Fresh[Q, A]) Command() []string { return nil }

// Input returns nil.
func (Fresh[Q, A]) Input([]Q) []byte { return nil }

// Replay returns "".
func (Fresh[Q, A]) Replay(string) string { return "" }

// Ask calls a new function with each query.
func (fresh Fresh[Q, A]) Ask(ctx context.Context, batch Batch[Q], _ time.Duration) (Reply[A], error) {
	f := fresh()
	reply := Reply[A]{Answers: make([]A, len(batch.Queries)), Errors: make(map[int]string)}
	for i, q := range batch.Queries {
		var err error
		if reply.Answers[i], err = f.Call(q); err != nil {
			reply.Errors[i] = err.Error()
		}
		if err := ctx.Err(); err != nil {
			return Reply[A]{}, err
		}
	}
	return reply, nil
}

// Call returns f's answer. An error says whether f failed or panicked, and wraps
// f's own.
func (f Func[Q, A]) Call(q Q) (answer A, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	if answer, err = f(q); err != nil {
		err = fmt.Errorf("error: %w", err)
	}
	return answer, err
}
