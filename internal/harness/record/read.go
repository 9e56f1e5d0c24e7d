package record

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

// maxSize leaves room for a failure that could not be shrunk at all.
const maxSize = 64 << 20

// Read reads one record. An error names the file, the line and the cause.
func Read(file string, from io.Reader) (Record, error) {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(from), maxSize+1))
	if err != nil {
		return Record{}, fmt.Errorf("%s: %w", file, err)
	}
	if len(text) > maxSize {
		return Record{}, fmt.Errorf("%s: a record may have at most %d MiB", file, maxSize>>20)
	}
	p := parser{scanner: newScanner(file, string(text))}
	p.heading()
	for p.entry(); p.sees("query"); {
		p.entry()
	}
	p.end()
	if p.err != nil {
		return Record{}, p.err
	}
	return p.record, nil
}

// A parser follows the fixed order of a record's fields.
type parser struct {
	*scanner
	record Record
}

func (p *parser) heading() {
	fileVersion := p.version()
	r := &p.record
	r.Kind = Kind(plain(p.take("kind")))
	if kinds := []Kind{Found, Planted, Reported}; !slices.Contains(kinds, r.Kind) {
		p.fail(fmt.Errorf("kind is %.40q, and must be one of %q", r.Kind, kinds))
	}
	r.Problem = plain(p.take("problem"))
	r.problemAt = p.here()
	if p.sees("rules") {
		p.rules()
	}
	if p.sees("pieces") {
		if r.Pieces = strings.ToUpper(p.take("pieces")); r.Pieces == "" || strings.Trim(r.Pieces, "QRBN") != "" {
			p.fail(errors.New("pieces must be letters out of QRBN"))
		}
	}
	for fileVersion >= settingsVersion && p.sees("setting") {
		r.Settings = append(r.Settings, p.take("setting"))
		r.settingsAt = append(r.settingsAt, p.here())
	}
	var note []string
	for p.sees("note") {
		note = append(note, p.take("note"))
	}
	r.Note = strings.TrimSpace(strings.Join(note, "\n"))
	if p.sees("rerun") {
		r.Rerun = p.take("rerun")
	}
}

func (p *parser) version() int {
	number, ok := strings.CutPrefix(p.key, magic+" ")
	p.advance()
	n, err := strconv.Atoi(number)
	switch {
	case !ok || err != nil || n < 1:
		p.fail(fmt.Errorf("not a record, which starts with \"%s %d\"", magic, version))
	case n > version:
		p.fail(fmt.Errorf("the record is of version %d, and this crosscheck reads up to version %d", n, version))
	}
	return n
}

func (p *parser) rules() {
	r := &p.record
	r.Rules.Name = p.take("rules")
	r.rulesAt = p.here()
	for p.sees("define") {
		r.Rules.Definition += p.take("define") + "\n"
		r.definitionAt = append(r.definitionAt, p.here())
	}
}

func (p *parser) entry() {
	e := Entry{Query: p.take("query")}
	e.queryAt = p.here()
	for p.sees("history") {
		e.History = append(e.History, p.take("history"))
		e.historyAt = append(e.historyAt, p.here())
	}
	e.Right = p.take("right")
	e.rightAt = p.here()
	for p.sees("solver") {
		e.Answers = append(e.Answers, Answer{Solver: p.take("solver"), Text: p.take("answer")})
	}
	p.record.Entries = append(p.record.Entries, e)
}

func (p *parser) end() {
	p.take(lastLine)
	if p.key != "" {
		p.advance()
		p.fail(fmt.Errorf("text follows %q", lastLine))
	}
}
