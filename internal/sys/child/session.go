package child

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// MaxLine is the most bytes that a [Session] accepts in one line.
const MaxLine = 64 << 10

// ErrLongLine is the error for a line of more than [MaxLine] bytes.
var ErrLongLine = errors.New("the line is too long")

// A Session is a running program that is talked to a line at a time. It sets no
// time limit: a caller that has waited long enough calls [Session.Kill], which like
// [Session.Send] may be called from any goroutine.
type Session struct {
	cmd          *exec.Cmd
	group        group
	in, out, err pipe
	lines        *bufio.Scanner

	exited chan struct{} // closed when the fields below may be read
	status string
	stderr tail
}

// Start starts a program. The caller must call [Session.Close].
func Start(command []string) (*Session, error) {
	if len(command) == 0 {
		return nil, fmt.Errorf("%w: no command", ErrStart)
	}
	s := &Session{cmd: exec.Command(command[0], command[1:]...), exited: make(chan struct{})}
	if err := openPipes(&s.in, &s.out, &s.err); err != nil {
		return nil, err
	}
	s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr = s.in.r, s.out.w, s.err.w
	var err error
	s.group, err = startGroup(s.cmd)
	closeAll(s.in.r, s.out.w, s.err.w)
	if err != nil {
		closeAll(s.in.w, s.out.r, s.err.r)
		return nil, fmt.Errorf("%w: %w", ErrStart, err)
	}
	s.lines = bufio.NewScanner(s.out.r)
	s.lines.Buffer(nil, MaxLine)
	s.lines.Split(scanAnyLines)
	go s.await()
	return s, nil
}

// await ends the group when the program exits, and collects its last words.
func (s *Session) await() {
	drained := make(chan struct{})
	go func() {
		io.Copy(&s.stderr, s.err.r)
		close(drained)
	}()
	s.status = "exit status 0"
	if err := s.cmd.Wait(); err != nil {
		s.status = err.Error()
	}
	s.group.end()
	time.AfterFunc(patience, func() { closeAll(s.out.r, s.err.r) })
	<-drained
	close(s.exited)
}

// Send writes lines to the program. If it has gone, the next read will say so.
func (s *Session) Send(lines ...string) { s.in.w.WriteString(strings.Join(lines, "\n") + "\n") }

// ReadLine returns the next line of output, which may be empty. The error is
// [ErrLongLine], or [io.EOF] once the program has closed its output or been killed.
func (s *Session) ReadLine() (string, error) {
	switch {
	case s.lines.Scan():
		return s.lines.Text(), nil
	case errors.Is(s.lines.Err(), bufio.ErrTooLong):
		return "", ErrLongLine
	}
	return "", io.EOF
}

// Kill ends the program, and so its group, and wakes any call that waits on it.
func (s *Session) Kill() {
	_ = s.cmd.Process.Kill() // fails only if it has exited
	closeAll(s.in.w, s.out.r)
}

// Close ends the program's input, and kills it unless it exits within the grace.
// It returns how it exited, or "" if it had to be killed, and the end of its
// standard error.
func (s *Session) Close(grace time.Duration) (status string, stderr []byte) {
	s.in.w.Close()
	select {
	case <-s.exited:
		status = s.status
	case <-time.After(grace):
	}
	s.Kill()
	<-s.exited
	s.err.r.Close()
	return status, s.stderr
}

// scanAnyLines is a [bufio.SplitFunc] that ends a line at every CR and every LF, so
// that it never has to wait for the byte after a CR.
func scanAnyLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
