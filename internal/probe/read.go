package probe

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

// maxPositions limits [Parser.Read]. It holds all the queries and their histories,
// so that a bad line is found before any is answered.
const maxPositions = 1_000_000

// Read reads one position a line, and passes over blank lines and comments. The
// first line may be a count, as in contest input. Text that it refuses gives a
// [*textfile.LineError]; other errors are those of r.
func (p *Parser) Read(file string, r io.Reader) ([]Query, error) {
	list := listing{parser: p, file: file}
	lines, err := textfile.EachLine(file, r, list.add)
	switch {
	case err != nil:
		return nil, err
	case list.countLine != 0 && list.count != len(list.queries):
		cause := fmt.Errorf("the count is %d, but the positions number %d", list.count, len(list.queries))
		return nil, &textfile.LineError{File: file, Line: list.countLine, Cause: cause}
	case len(list.queries) == 0:
		return nil, &textfile.LineError{File: file, Line: max(lines, 1), Cause: errors.New("there is no position")}
	}
	return list.queries, nil
}

// A listing gathers the queries of a file.
type listing struct {
	parser           *Parser
	file             string
	queries          []Query
	positions        int // so far, with those of histories
	count, countLine int // zero if there is no count
}

func (l *listing) add(number int, line string) error {
	if l.countLine == 0 && len(l.queries) == 0 {
		if count, err := strconv.Atoi(line); err == nil {
			l.count, l.countLine = count, number
			return nil
		}
	}
	q, err := l.parser.Parse(line)
	if err != nil && !l.parser.KeepGoing {
		return err
	} else if err != nil {
		q = Query{Refusal: &Refusal{l.file, number, fmt.Sprintf("%.200s", line), err.Error()}}
	}
	if l.positions += 1 + len(q.history); l.positions > maxPositions {
		return fmt.Errorf("there are more than %d positions", maxPositions)
	}
	l.queries = append(l.queries, q)
	return nil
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
