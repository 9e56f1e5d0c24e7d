// Package uci is the GUI's side of the Universal Chess Interface. It knows no
// chess: it puts positions to an engine, and returns what the engine claims.
//
// Whatever the engine does, each call returns in bounded time and memory. An engine
// that breaks the protocol gives a [*Fault], and is then good only for closing.
package uci

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/crosscheck/crosscheck/internal/sys/child"
)

const (
	// maxOutput is the most bytes that an engine may print in reply to one command.
	maxOutput = 16 << 20

	// stopGrace and quitGrace are how long it may take to obey stop and quit.
	stopGrace, quitGrace = 2 * time.Second, time.Second
)

// A FaultKind is a way to break the protocol.
type FaultKind string

// The kinds of fault.
const (
	Crash     FaultKind = "crash"
	Timeout   FaultKind = "timeout"
	Malformed FaultKind = "malformed"
)

// A Fault is the error for an engine that broke the protocol.
type Fault struct {
	Kind  FaultKind
	Cause string // a sentence about "it", safe to print
}

func (f *Fault) Error() string { return f.Cause }

func fault(kind FaultKind, format string, args ...any) *Fault {
	return &Fault{kind, fmt.Sprintf(format, args...)}
}

// An Engine is a running engine. It is for one goroutine at a time.
type Engine struct {
	ctx     context.Context
	session *child.Session
	timeout time.Duration
	release func() bool
	failed  bool

	greeting Greeting
	taught   bool // it was given Crosscheck's own definition of the rules
	dialogue []string
	folder   string // temporary, for the rules; "" if there is none
}

// Start starts an engine, which lives until it is closed or ctx ends. The timeout
// is for each reply.
func Start(ctx context.Context, command []string, timeout time.Duration) (*Engine, error) {
	session, err := child.Start(command)
	if err != nil {
		return nil, err
	}
	return &Engine{ctx: ctx, session: session, timeout: timeout, release: context.AfterFunc(ctx, session.Kill)}, nil
}

// Close ends the engine and all that it started, and returns the end of its
// standard error.
func (e *Engine) Close() (stderr []byte) {
	e.release()
	grace := time.Duration(0)
	if !e.failed {
		// In the background, since an engine that does not read may have a full pipe.
		sent := make(chan struct{})
		go func() { e.session.Send("quit"); close(sent) }()
		select {
		case <-sent:
			grace = quitGrace
		case <-time.After(quitGrace):
		}
	}
	_, stderr = e.session.Close(grace)
	if e.folder != "" {
		os.RemoveAll(e.folder)
	}
	return stderr
}

// ready sends commands that have no reply, such as setoption and ucinewgame, and
// waits until the engine has carried them out.
func (e *Engine) ready(commands ...string) error {
	return e.exchange(append(slices.Clip(commands), "isready"), "readyok", e.timeout, func(line string) (bool, error) {
		command, _ := split(line)
		if command == "bestmove" {
			return false, fault(Malformed, "it printed %s when it was not searching", quote(line))
		}
		return command == "readyok", nil
	})
}

// exchange sends some lines, and hands each line of the reply to read until that
// is done. Awaited names the reply's last line.
func (e *Engine) exchange(lines []string, awaited string, limit time.Duration, read func(line string) (done bool, err error)) (err error) {
	var late atomic.Bool
	timer := time.AfterFunc(limit, func() {
		late.Store(true)
		e.session.Kill()
	})
	defer timer.Stop()
	defer func() { e.failed = e.failed || err != nil }()

	e.session.Send(lines...)
	for printed := 0; printed <= maxOutput; {
		line, err := e.session.ReadLine()
		switch {
		case e.ctx.Err() != nil:
			return e.ctx.Err()
		case late.Load():
			return fault(Timeout, "it gave no %s within %v", awaited, limit)
		case errors.Is(err, child.ErrLongLine):
			return fault(Malformed, "it printed a line of more than %d KiB", child.MaxLine>>10)
		case err != nil:
			return e.died(awaited)
		}
		if done, err := read(line); done || err != nil {
			return err
		}
		printed += len(line) + 1
	}
	return fault(Malformed, "it printed more than %d MiB and no %s", maxOutput>>20, awaited)
}

func (e *Engine) died(awaited string) *Fault {
	if status, _ := e.session.Close(quitGrace); status != "" {
		return fault(Crash, "it ended before its %s: %s", awaited, status)
	}
	return fault(Crash, "it closed its output before its %s", awaited)
}

// split returns a line's command and the words after it. As the protocol asks, it
// passes over unknown words before the command. After such words it takes bestmove
// for a command only if a move follows, since they may be a message for people.
func split(line string) (command string, arguments []string) {
	words := strings.Fields(strings.TrimPrefix(line, "\ufeff"))
	for i, word := range words {
		switch word {
		case "bestmove":
			if i > 0 && (i+1 == len(words) || !isMove(words[i+1])) {
				continue
			}
			fallthrough
		case "id", "uciok", "readyok", "copyprotection", "registration", "info", "option":
			return word, words[i+1:]
		}
	}
	return "", nil
}

func quote(text string) string { return fmt.Sprintf("%.120q", strings.TrimSpace(text)) }
