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

// Read hands visit the queries of a file, and keeps none: positions, one a line, and games
// of PGN. It passes over blank lines and comments. The first line may be a count, as in
// contest input. Text that it refuses gives a [*textfile.LineError]; other errors are those
// of r and of visit.
func (p *Parser) Read(file string, r io.Reader, visit func(Query) error) error {
	list := listing{parser: p, file: file}
	var stopped error // kept from the reader of lines, which would blame a line for it
	list.visit = func(q Query) error {
		stopped = visit(q)
		return stopped
	}
	lines, err := textfile.EachLineOrComment(file, r, list.add)
	if err == nil {
		err = list.settle()
	}
	switch {
	case err != nil:
		return cmp.Or(stopped, err)
	case list.countLine != 0 && list.count != list.entries:
		return list.errorAt(list.countLine, fmt.Errorf("the count is %d, but the positions number %d", list.count, list.entries))
	case list.entries == 0:
		return list.errorAt(max(lines, 1), errors.New("there is no position"))
	}
	return nil
}

// A listing turns the lines of a file into queries.
type listing struct {
	parser *Parser
	file   string
	visit  func(Query) error

	entry   *notation.Entry // the one in hand, which the next line may continue
	pending bool            // it has a line that is not yet settled
	settled *outcome        // what it came to before that line, if it was settled

	entries          int
	count, countLine int // zero if there is no count
}

// An outcome tells whether a later line, such as a comment after the result, changed a game.
type outcome struct {
	moves   int
	refused bool
}

func (l *listing) add(number int, line string) error {
	if line[0] == '#' && (l.entry == nil || !l.entry.InComment()) {
		return nil
	}
	if l.countLine == 0 && l.entry == nil {
		if count, err := strconv.Atoi(line); err == nil {
			l.count, l.countLine = count, number
			return nil
		}
	}
	if l.entry == nil || !l.entry.Continue(number, line) {
		if err := l.settle(); err != nil {
			return err
		}
		l.entry, l.settled = notation.NewEntry(number, line), nil
		l.entries++
	}
	if l.pending = true; l.parser.KeepGoing && l.entry.Complete() {
		return l.settle()
	}
	return nil
}

// settle hands on the query of the entry in hand, unless it has done so already.
func (l *listing) settle() error {
	if !l.pending {
		return nil
	}
	g, err := l.entry.Game()
	before, now := l.settled, outcome{len(g.Moves), err != nil}
	if l.pending, l.settled = false, &now; before != nil && *before == now {
		return nil
	}
	var q Query
	if err == nil {
		q, err = l.parser.play(g)
	}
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
	return l.visit(q)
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
