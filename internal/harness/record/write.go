package record

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
)

// The words of the format that are not keys.
const (
	magic    = "crosscheck record"
	lastLine = "end" // so that a file cut short is never taken for a whole one
)

const (
	version         = 2 // that which is written
	settingsVersion = 2 // the first with the lines "setting:"
)

// Format returns the text of the record.
func (r Record) Format() []byte {
	var w writer
	fmt.Fprintln(&w, magic, version)
	w.field("kind", string(r.Kind))
	w.field("problem", r.Problem)
	w.rules(r.Rules)
	w.lines("pieces", r.Pieces)
	w.lines("setting", strings.Join(r.Settings, "\n"))
	w.lines("note", r.Note)
	if r.Rerun != "" {
		w.field("rerun", r.Rerun)
	}
	for _, e := range r.Entries {
		w.WriteByte('\n')
		w.query(e)
		w.field("right", e.Right)
		for _, a := range e.Answers {
			w.field("solver", a.Solver)
			w.field("answer", a.Text)
		}
	}
	fmt.Fprintf(&w, "\n%s\n", lastLine)
	return w.Bytes()
}

// Asked returns just those lines of the record that say what is asked.
func (r Record) Asked() string {
	var w writer
	w.rules(r.Rules)
	w.lines("pieces", r.Pieces)
	w.lines("setting", strings.Join(r.Settings, "\n"))
	for _, e := range r.Entries {
		w.query(e)
	}
	return w.String()
}

type writer struct{ bytes.Buffer }

// field writes one line. The value may be a program's output, so whatever could
// end the line or drive a terminal becomes a space.
func (w *writer) field(key, value string) {
	w.WriteString(strings.TrimSpace(key + ": " + Printable(value)))
	w.WriteByte('\n')
}

func (w *writer) lines(key, text string) {
	for line := range strings.Lines(text) {
		w.field(key, line)
	}
}

func (w *writer) rules(rules Rules) {
	w.lines("rules", rules.Name)
	w.lines("define", rules.Definition)
}

func (w *writer) query(e Entry) {
	w.field("query", e.Query)
	for _, earlier := range e.History {
		w.field("history", earlier)
	}
}

// Printable returns text as a field holds it.
func Printable(text string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		if !unicode.IsGraphic(c) {
			return ' '
		}
		return c
	}, text))
}
