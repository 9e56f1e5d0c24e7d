package subject

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/report/phrase"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// NewProgram returns a program that reads a whole batch from its standard input,
// and prints the answers, in a problem's format.
func NewProgram[F problem.Format[Q, A], Q, A any](format F, command []string) Subject[Q, A] {
	return program[Q, A]{format, command}
}

type program[Q, A any] struct {
	problem.Format[Q, A]
	command []string
}

func (p program[Q, A]) Command() []string { return p.command }

func (p program[Q, A]) Ask(ctx context.Context, batch Batch[Q], timeout time.Duration) (Reply[A], error) {
	limit := p.OutputLimit(len(batch.Queries))
	run, err := child.Program{Command: p.command, Timeout: timeout}.Run(ctx, batch.Input, limit)
	if err != nil {
		return Reply[A]{}, err
	}
	reply := Reply[A]{Output: run.Stdout, Stderr: run.Stderr, Elapsed: run.Elapsed}
	switch run.Outcome {
	case child.Crashed:
		reply.Kind, reply.Cause = problem.Crash, "it ended with "+run.Status
	case child.TimedOut:
		reply.Kind, reply.Cause = problem.Timeout, fmt.Sprintf("it was still running after %v", timeout)
	case child.Flooded:
		reply.Kind, reply.Cause = problem.Malformed, fmt.Sprintf("it printed more than %s, and was stopped", phrase.Count(limit, "byte"))
	default:
		if output, err := p.ReadOutput(bytes.NewReader(run.Stdout), len(batch.Queries)); err != nil {
			reply.Kind, reply.Cause = problem.Malformed, "its output is malformed: "+child.Printable([]byte(err.Error()))
		} else {
			reply.Answers = output.Results
		}
	}
	if reply.Kind != problem.Right && greetsLikeEngine(run.Stdout) {
		reply.Hint = "it greets like a UCI engine, so try stress MATERIAL --uci"
	} else if run.IgnoredInput {
		reply.Hint = "it never read its standard input"
	}
	if run.LeftRunning {
		reply.Notes = []string{"it left a process running when it exited; all in its process group were ended"}
	}
	return reply, nil
}
