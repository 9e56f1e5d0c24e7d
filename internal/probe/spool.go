package probe

import (
	"bytes"
	"errors"
	"io"
	"math"
	"os"
)

// spoolMemory is the most bytes that a spool keeps off the disk.
const spoolMemory = 1 << 20

// A Spool keeps input that can be read only once, so that all of it can be checked before any
// is answered. The zero value is ready for use.
type Spool struct {
	head bytes.Buffer
	tail *os.File // temporary; nil until head is full
}

func (s *Spool) Write(p []byte) (n int, err error) {
	if s.head.Len() < spoolMemory {
		return s.head.Write(p)
	}
	if s.tail == nil {
		if s.tail, err = os.CreateTemp("", "crosscheck-input-"); err != nil {
			return 0, err
		}
	}
	return s.tail.Write(p)
}

// Contents returns a reader of all that was written.
func (s *Spool) Contents() io.Reader {
	head := bytes.NewReader(s.head.Bytes())
	if s.tail == nil {
		return head
	}
	return io.MultiReader(head, io.NewSectionReader(s.tail, 0, math.MaxInt64))
}

// Close removes the spool's file.
func (s *Spool) Close() error {
	if s.tail == nil {
		return nil
	}
	return errors.Join(s.tail.Close(), os.Remove(s.tail.Name()))
}
