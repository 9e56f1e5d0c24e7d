package uci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// NewSubject returns a UCI engine. Each batch is one dialogue with a new process,
// which keeps its hash table from query to query. The timeout is for each reply.
func NewSubject[Q, A any](conversation Conversation[Q, A], command []string) harness.Subject[Q, A] {
	return engine[Q, A]{conversation, command}
}

type engine[Q, A any] struct {
	Conversation[Q, A]
	command []string
}

func (e engine[Q, A]) Command() []string { return e.command }

// Input returns nil: what an engine is sent depends on its replies.
func (engine[Q, A]) Input([]Q) []byte { return nil }

func (e engine[Q, A]) Ask(ctx context.Context, batch harness.Batch[Q], timeout time.Duration) (reply harness.Reply[A], err error) {
	start := time.Now()
	running, err := Start(ctx, e.command, timeout)
	if err != nil {
		return reply, err
	}
	reply.Notes, err = running.SetUp(e.Setup())
	reply.Unasked = err != nil
	for i := 0; i < len(batch.Queries) && err == nil; i++ {
		var answer A
		if answer, err = e.Converse(ctx, running, batch.Queries[i]); err == nil {
			reply.Answers = append(reply.Answers, answer)
		}
	}
	reply.Stderr, reply.Dialogue, reply.Elapsed = running.Close(), running.Dialogue(), time.Since(start)
	if fault, ok := errors.AsType[*Fault](err); ok {
		reply.Kind, reply.Cause, reply.Reached, err = harness.Kind(fault.Kind), fault.Cause, len(reply.Answers)+1, nil
	}
	return reply, cmp.Or(ctx.Err(), err)
}

// Replay pauses after each go, since an engine may drop its search when its input ends.
func (e engine[Q, A]) Replay(dialogue string) string {
	var steps, lines []string
	all := strings.Split(strings.TrimSuffix(dialogue, "\n"), "\n")
	for i, line := range all {
		if lines = append(lines, line); strings.HasPrefix(line, "go ") || i == len(all)-1 {
			steps, lines = append(steps, child.Quote(append([]string{"printf", `%s\n`}, lines...)...), "sleep 1"), nil
		}
	}
	return fmt.Sprintf("{ %s; } | %s", strings.Join(steps, "; "), child.Quote(e.command...))
}
