package harness

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// A program reads a whole batch from its standard input, and prints the answers.
type program[Q, A any] struct {
	Format[Q, A]
	command []string
}

func (p program[Q, A]) Command() []string { return p.command }

func (p program[Q, A]) Replay(input string) string {
	lines := strings.Split(strings.TrimSuffix(input, "\n"), "\n")
	return child.Quote(append([]string{"printf", `%s\n`}, lines...)...) + " | " + child.Quote(p.command...)
}

func (p program[Q, A]) Ask(ctx context.Context, batch Batch[Q], timeout time.Duration) (Reply[A], error) {
	limit := p.OutputLimit(len(batch.Queries))
	run, err := child.Program{Command: p.command, Timeout: timeout}.Run(ctx, batch.Input, limit)
	if err != nil {
		return Reply[A]{}, err
	}
	reply := Reply[A]{Output: run.Stdout, Stderr: run.Stderr, Elapsed: run.Elapsed}
	switch run.Outcome {
	case child.Crashed:
		reply.Kind, reply.Cause = Crash, "it ended with "+run.Status
	case child.TimedOut:
		reply.Kind, reply.Cause = Timeout, fmt.Sprintf("it was still running after %v", timeout)
	case child.Flooded:
		reply.Kind, reply.Cause = Malformed, fmt.Sprintf("it printed more than %s, and was stopped", Count(limit, "byte"))
	default:
		if output, err := p.ReadOutput(bytes.NewReader(run.Stdout), len(batch.Queries)); err != nil {
			reply.Kind, reply.Cause = Malformed, "its output is malformed: "+child.Printable([]byte(err.Error()))
		} else {
			reply.Answers = output.Results
		}
	}
	if reply.Kind != Right && greetsLikeEngine(run.Stdout) {
		reply.Hint = "it greets like a UCI engine, so try stress MATERIAL --uci"
	} else if run.IgnoredInput {
		reply.Hint = "it never read its standard input"
	}
	if run.LeftRunning {
		reply.Notes = []string{"it left a process running when it exited; all in its process group were ended"}
	}
	return reply, nil
}

// engineGreeting matches an engine's banner, or its reply to a line that is not UCI.
var engineGreeting = regexp.MustCompile(`\A[^:\n]*(?:\d[^:\n]* by [a-z]| by (?:the )?[A-Z])|(?im:^(?:unknown command|id name|uciok|info string)|\buci\b)`)

// greetsLikeEngine reports whether a program's output begins as a UCI engine's does.
func greetsLikeEngine(output []byte) bool {
	return engineGreeting.Match(output[:min(len(output), 1024)])
}
