package contest

import (
	"bytes"
	"fmt"
	"io"

	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

const (
	bufferSize = 64 << 10
	// maxWord is longer than any word of the formats, so a word cut there is wrong.
	maxWord = 24
)

// A scanner splits text into words and counts its lines, in constant memory.
// It is not a bufio.Scanner, whose call for each word costs more than solving.
type scanner struct {
	file   string
	source io.Reader
	limit  int // on the bytes of text
	taken  int

	buffer   []byte
	rest     []byte // the part of buffer not yet scanned
	line     int    // of rest[0]
	wordLine int    // of the last word
	err      error  // why nothing follows rest: io.EOF at the end
}

func newScanner(file string, r io.Reader, limit int) *scanner {
	return &scanner{
		file: file, source: textfile.NewReader(r), limit: limit,
		buffer: make([]byte, min(bufferSize, limit)), line: 1, wordLine: 1,
	}
}

// more moves to the start of the next word and reports whether there is one. If
// so, rest holds maxWord bytes, or all that are left.
func (s *scanner) more() bool {
	for {
		if len(s.rest) < maxWord && !s.fill() {
			return false
		}
		width := 1
		switch s.rest[0] {
		case '\n':
			s.line++
		case '\r':
			if len(s.rest) == 1 || s.rest[1] != '\n' {
				s.line++
			}
		default:
			if width = spaceWidth(s.rest); width == 0 {
				s.wordLine = s.line
				return true
			}
		}
		s.rest = s.rest[width:]
	}
}

// word returns the next word, or nil at the end. It is valid until the next call.
func (s *scanner) word() []byte {
	if !s.more() {
		return nil
	}
	n := 1
	for n < min(len(s.rest), maxWord) && spaceWidth(s.rest[n:]) == 0 {
		n++
	}
	word := s.rest[:n]
	s.rest = s.rest[n:]
	return word
}

// spaceWidth returns the length of the space that text starts with, or zero.
func spaceWidth(text []byte) int {
	switch c := text[0]; {
	case c == ' ', '\t' <= c && c <= '\r':
		return 1
	case c < 0x80:
		return 0
	}
	return wideSpaceWidth(text)
}

// wideSpaceWidth knows what pasting from a web page or joining files leaves.
func wideSpaceWidth(text []byte) int {
	for _, space := range []string{"\u00a0", "\u2009", "\u200b", "\u202f", "\u3000", "\ufeff"} {
		if bytes.HasPrefix(text, []byte(space)) {
			return len(space)
		}
	}
	return 0
}

// fill tops up rest and reports whether it holds anything to scan.
func (s *scanner) fill() bool {
	if s.err == nil {
		kept := copy(s.buffer, s.rest)
		n, err := io.ReadAtLeast(s.source, s.buffer[kept:], maxWord-kept)
		s.rest, s.err = s.buffer[:kept+n], err
		if err == io.ErrUnexpectedEOF {
			s.err = io.EOF
		}
		if s.taken += n; s.taken > s.limit {
			s.err = s.errorf(s.line, "the text is longer than the limit of %d bytes", s.limit)
		}
	}
	return len(s.rest) > 0 && s.failure() == nil
}

// failure returns what stopped the scanner before the end of the text.
func (s *scanner) failure() error {
	if s.err == io.EOF {
		return nil
	}
	return s.err
}

// errorf refuses the text, unless reading failed and so is the real cause.
func (s *scanner) errorf(line int, format string, args ...any) error {
	if err := s.failure(); err != nil {
		return err
	}
	return &FormatError{File: s.file, Line: line, Cause: fmt.Errorf(format, args...)}
}
