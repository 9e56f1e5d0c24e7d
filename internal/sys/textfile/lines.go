package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// The limits of [EachLine].
const (
	maxLines     = 10_000_000
	maxLineBytes = 64 << 10
)

// A LineError says where and why text was refused.
type LineError struct {
	File  string // empty for a program's output
	Line  int    // counted from 1
	Cause error
}

func (e *LineError) Error() string {
	if e.File == "" {
		return fmt.Sprintf("line %d: %v", e.Line, e.Cause)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Cause)
}

func (e *LineError) Unwrap() error { return e.Cause }

// EachLine hands visit each line of a list, trimmed, with its number. It passes
// over blank lines and those that start with #, and returns how many lines there
// were. An error of visit, or a limit, gives a [*LineError]; others are those of r.
func EachLine(file string, r io.Reader, visit func(number int, line string) error) (number int, err error) {
	return EachLineOrComment(file, r, func(number int, line string) error {
		if line[0] == '#' {
			return nil
		}
		return visit(number, line)
	})
}

// EachLineOrComment is like [EachLine], for a format in which # may start other lines
// than comments.
func EachLineOrComment(file string, r io.Reader, visit func(number int, line string) error) (number int, err error) {
	lines := bufio.NewScanner(NewReader(r))
	lines.Buffer(nil, maxLineBytes)
	lines.Split(scanLines)
	// After an error, the scanner still yields the broken line that it holds.
	for lines.Scan() && lines.Err() == nil {
		if number++; number > maxLines {
			return number, &LineError{file, number, fmt.Errorf("there are more than %d lines", maxLines)}
		}
		if line := trim(lines.Text()); line != "" {
			err := visit(number, line)
			if _, placed := errors.AsType[*LineError](err); placed {
				return number, err
			} else if err != nil {
				return number, &LineError{file, number, err}
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return number, &LineError{file, number + 1, fmt.Errorf("the line is longer than %d bytes", maxLineBytes)}
	}
	return number, lines.Err()
}

// trim removes what may surround an entry: space, a spreadsheet's quotes or empty
// cells, the byte order mark of an appended file, and the mark that ends a DOS file.
func trim(line string) string {
	return strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\",\ufeff\x1a", r) })
}

// scanLines is a [bufio.SplitFunc] for lines that end in LF, CRLF or CR.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
