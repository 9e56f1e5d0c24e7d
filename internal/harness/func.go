package harness

import (
	"context"
	"fmt"
	"time"
)

// A Func is a Go function as a subject. It is called from one goroutine at a time,
// and cannot be timed out. An error or a panic spoils only that query's answer.
type Func[Q, A any] func(Q) (A, error)

// Command returns nil.
func (Func[Q, A]) Command() []string { return nil }

// Input returns nil.
func (Func[Q, A]) Input([]Q) []byte { return nil }

// Ask calls f with each query.
func (f Func[Q, A]) Ask(ctx context.Context, batch Batch[Q], _ time.Duration) (Reply[A], error) {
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
