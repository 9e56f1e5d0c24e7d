// Package child runs a user's program on one input, in bounded time, and keeps
// a bounded part of what it prints.
//
// The program runs directly, not through a shell, in a process group of its own
// (on Windows, a job). However the run ends, the whole group ends with it. On
// Linux and Windows that holds even if this process is killed.
package child

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

// ErrStart is wrapped by the error for a command that cannot be started.
var ErrStart = errors.New("cannot start the program")

// A Program is a command and the time that one run of it may take.
type Program struct {
	Command []string
	Timeout time.Duration
}

// An Outcome says why a run ended.
type Outcome uint8

// The ways in which a run ends.
const (
	Finished Outcome = iota // it exited with status 0
	Crashed                 // it exited with another status, or died of a signal
	TimedOut                // it was ended when its time ran out
	Flooded                 // it printed more than it was allowed to
)

// A Result is what one run did. Stdout and Stderr are raw: pass them through
// [Printable] before showing them.
type Result struct {
	Outcome Outcome
	Status  string // after a crash: "exit status 3" or "signal: aborted"
	Elapsed time.Duration

	Stdout []byte
	Stderr []byte // only the last tailSize bytes

	IgnoredInput bool // it read none of its input
	LeftRunning  bool // it exited before a process that it had started
}

// Run gives the program its input and waits for it. Whatever the program does
// is a Result; an error means that it could not be started or that ctx ended.
func (p Program) Run(ctx context.Context, input []byte, maxOutput int) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if len(p.Command) == 0 {
		return Result{}, fmt.Errorf("%w: no command", ErrStart)
	}
	cmd := exec.Command(p.Command[0], p.Command[1:]...)
	streams, err := connect(cmd, input, maxOutput)
	if err != nil {
		return Result{}, err
	}
	group, err := startGroup(cmd)
	if err != nil {
		streams.finish()
		return Result{}, fmt.Errorf("%w: %w", ErrStart, err)
	}

	result := p.supervise(ctx, cmd, group, streams.flooded)
	if streams.finish() {
		result.LeftRunning = true
	}
	result.Stdout, result.Stderr = streams.stdout, streams.stderr
	result.IgnoredInput = len(input) > 0 && streams.unread == int64(len(input))
	if len(result.Stdout) > maxOutput {
		result.Outcome, result.Status, result.Stdout = Flooded, "", result.Stdout[:maxOutput]
	}
	return result, ctx.Err()
}

// supervise waits until the program exits or has to be stopped, and then ends
// its group.
func (p Program) supervise(ctx context.Context, cmd *exec.Cmd, g group, flooded <-chan struct{}) Result {
	start := time.Now()
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()

	outcome := TimedOut
	select {
	case err := <-exited:
		result := Result{Elapsed: time.Since(start), LeftRunning: g.end()}
		if err != nil {
			result.Outcome, result.Status = Crashed, err.Error()
		}
		return result
	case <-flooded:
		outcome = Flooded
	case <-time.After(p.Timeout):
	case <-ctx.Done():
	}
	g.end()
	// The program may have moved to another group. If not, it is dead already.
	_ = cmd.Process.Kill()
	<-exited
	return Result{Outcome: outcome, Elapsed: time.Since(start)}
}
