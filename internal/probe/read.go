package probe

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

// The limits of [Parser.Read]. It holds all the queries and their histories, so
// that a bad line is found before any is answered.
const (
	maxPositions = 1_000_000
	maxLines     = 10 * maxPositions
	maxLineBytes = 64 << 10
)

// Read reads one position a line, and passes over blank lines and comments. The
// first line may be a count, as in contest input. Text that it refuses gives a
// [*contest.FormatError]; other errors are those of r.
func (p *Parser) Read(file string, r io.Reader) ([]Query, error) {
	lines := bufio.NewScanner(textfile.NewReader(r))
	lines.Buffer(nil, maxLineBytes)
	lines.Split(scanLines)

	list := listing{parser: p}
	refuse := func(line int, cause error) error { return &contest.FormatError{File: file, Line: line, Cause: cause} }
	// After an error, the scanner still yields the broken line that it holds.
	for lines.Scan() && lines.Err() == nil {
		if err := list.add(lines.Text()); err != nil {
			return nil, refuse(list.lines, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, refuse(list.lines+1, fmt.Errorf("the line is longer than %d bytes", maxLineBytes))
	case err != nil:
		return nil, err
	case list.countLine != 0 && list.count != len(list.queries):
		return nil, refuse(list.countLine, fmt.Errorf("the count is %d, but the positions number %d", list.count, len(list.queries)))
	case len(list.queries) == 0:
		return nil, refuse(max(list.lines, 1), errors.New("there is no position"))
	}
	return list.queries, nil
}

// A listing gathers the queries of a file.
type listing struct {
	parser           *Parser
	queries          []Query
	lines, positions int // so far; positions include those of histories
	count, countLine int // zero if there is no count
}

func (l *listing) add(line string) error {
	if l.lines++; l.lines > maxLines {
		return fmt.Errorf("there are more than %d lines", maxLines)
	}
	line = strings.TrimFunc(line, isPadding)
	if line == "" || line[0] == '#' {
		return nil
	}
	if l.countLine == 0 && len(l.queries) == 0 {
		if count, err := strconv.Atoi(line); err == nil {
			l.count, l.countLine = count, l.lines
			return nil
		}
	}
	q, err := l.parser.Parse(line)
	if err != nil {
		return err
	}
	if l.positions += 1 + len(q.history); l.positions > maxPositions {
		return fmt.Errorf("there are more than %d positions", maxPositions)
	}
	l.queries = append(l.queries, q)
	return nil
}

// isPadding reports whether r may surround a position: space, a spreadsheet's
// quote or empty cell, the byte order mark of an appended file, or the mark that
// ends a DOS file.
func isPadding(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\",\ufeff\x1a", r) }

// scanLines is a [bufio.SplitFunc] for lines that end in LF, CRLF or CR.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
