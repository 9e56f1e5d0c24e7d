package probe

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

// maxPositions limits [Parser.Read]. It holds all the queries and their histories,
// so that a bad line is found before any is answered.
const maxPositions = 1_000_000

// Read reads positions, one a line, and games of PGN. It passes over blank lines
// and comments. The first line may be a count, as in contest input. Text that it
// refuses gives a [*textfile.LineError]; other errors are those of r.
func (p *Parser) Read(file string, r io.Reader) ([]Query, error) {
	list := listing{parser: p, file: file}
	lines, err := textfile.EachLine(file, r, list.add)
	if err == nil {
		err = list.finishEntry()
	}
	switch {
	case err != nil:
		return nil, err
	case list.countLine != 0 && list.count != len(list.queries):
		return nil, list.errorAt(list.countLine, fmt.Errorf("the count is %d, but the positions number %d", list.count, len(list.queries)))
	case len(list.queries) == 0:
		return nil, list.errorAt(max(lines, 1), errors.New("there is no position"))
	}
	return list.queries, nil
}

// A listing gathers the queries of a file.
type listing struct {
	parser           *Parser
	file             string
	entry            *notation.Entry // the one in hand, which the next line may continue
	queries          []Query
	positions        int // so far, with those of histories
	count, countLine int // zero if there is no count
}

func (l *listing) add(number int, line string) error {
	if l.countLine == 0 && l.entry == nil {
		if count, err := strconv.Atoi(line); err == nil {
			l.count, l.countLine = count, number
			return nil
		}
	}
	if l.entry != nil && l.entry.Continue(number, line) {
		return nil
	}
	err := l.finishEntry()
	l.entry = notation.NewEntry(number, line)
	return err
}

// finishEntry adds the query of the entry in hand, if there is one.
func (l *listing) finishEntry() error {
	if l.entry == nil {
		return nil
	}
	q, err := l.parser.parse(l.entry)
	if err != nil {
		line := l.entry.Line
		if placed, ok := errors.AsType[*notation.LineError](err); ok {
			line = cmp.Or(placed.Line, line)
		}
		if !l.parser.KeepGoing {
			return l.errorAt(line, err)
		}
		q = Query{Refusal: &Refusal{l.file, line, fmt.Sprintf("%.200s", l.entry.Text), err.Error()}}
	}
	if l.positions += 1 + len(q.history); l.positions > maxPositions {
		return l.errorAt(l.entry.Line, fmt.Errorf("there are more than %d positions", maxPositions))
	}
	l.queries = append(l.queries, q)
	return nil
}

func (l *listing) errorAt(line int, cause error) error {
	return &textfile.LineError{File: l.file, Line: line, Cause: cause}
}

// A Refusal is reported in the place of a bad line.
type Refusal struct {
	File  string `json:"file"`
	Line  int    `json:"line_number"`
	Input string `json:"input"` // its start, if it is long
	Cause string `json:"error"`
}

// Print writes the refusal as text.
func (r *Refusal) Print(w io.Writer) {
	printField(w, "Error", fmt.Sprintf("%s:%d: %s", r.File, r.Line, r.Cause))
}
