package child

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	// tailSize is how much of the end of standard error is kept.
	tailSize = 4 << 10

	// patience is how long the output may stay open after the group has ended.
	// Only a process that left the group can hold it so long.
	patience = time.Second
)

// streams are the three pipes of one run. Unlike those of os/exec they do not
// delay Wait, so a process left running cannot make its parent look hung.
type streams struct {
	in, out, err pipe
	readers      sync.WaitGroup
	flooded      chan struct{} // closed when stdout passes its limit

	// These may be read after finish.
	stdout []byte // up to one byte past the limit
	stderr tail
	unread int64
}

type pipe struct{ r, w *os.File }

// openPipes opens all of the pipes, or none.
func openPipes(pipes ...*pipe) (err error) {
	for i, p := range pipes {
		if p.r, p.w, err = os.Pipe(); err != nil {
			for _, opened := range pipes[:i] {
				closeAll(opened.r, opened.w)
			}
			return err
		}
	}
	return nil
}

// connect gives cmd its pipes and starts to serve them. A pipe's errors say only
// that its other end is closed, so they are ignored throughout.
func connect(cmd *exec.Cmd, input []byte, maxOutput int) (*streams, error) {
	s := &streams{flooded: make(chan struct{})}
	if err := openPipes(&s.in, &s.out, &s.err); err != nil {
		return nil, err
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = s.in.r, s.out.w, s.err.w

	go func() {
		s.in.w.Write(input)
		s.in.w.Close()
	}()
	s.readers.Go(func() {
		var stdout bytes.Buffer
		stdout.ReadFrom(io.LimitReader(s.out.r, int64(maxOutput)+1))
		if s.stdout = stdout.Bytes(); len(s.stdout) > maxOutput {
			close(s.flooded)
		}
	})
	s.readers.Go(func() { io.Copy(&s.stderr, s.err.r) })
	return s, nil
}

// finish collects what is left in the pipes once the group has ended, and
// closes them. It reports whether some process still held the output open.
func (s *streams) finish() (held bool) {
	closeAll(s.out.w, s.err.w)
	s.unread, _ = io.Copy(io.Discard, s.in.r)

	giveUp := time.AfterFunc(patience, func() { closeAll(s.out.r, s.err.r) })
	s.readers.Wait()
	held = !giveUp.Stop()
	closeAll(s.in.r, s.out.r, s.err.r)
	return held
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		f.Close()
	}
}

// A tail is a writer that keeps the last tailSize bytes.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	*t = append(*t, text[max(len(text)-tailSize, 0):]...)
	if extra := len(*t) - tailSize; extra > 0 {
		*t = append((*t)[:0], (*t)[extra:]...)
	}
	return len(text), nil
}
