package subject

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
		var failure string
		if reply.Answers[i], failure = f.Call(q); failure != "" {
			reply.Errors[i] = failure
		}
		if err := ctx.Err(); err != nil {
			return Reply[A]{}, err
		}
	}
	return reply, nil
}

// Call returns f's answer, or else words its error or its panic.
func (f Func[Q, A]) Call(q Q) (answer A, failure string) {
	defer func() {
		if cause := recover(); cause != nil {
			failure = fmt.Sprint("panic: ", cause)
		}
	}()
	answer, err := f(q)
	if err != nil {
		failure = "error: " + err.Error()
	}
	return answer, failure
}
