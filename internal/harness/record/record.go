// Package record reads and writes recorded disagreements: small text files that
// each hold an input on which some solver was wrong, and the right answer.
// docs/reference.md describes the format. What the queries and answers mean is their
// problem's business.
package record

import (
	"cmp"
	"strings"
)

// A Kind says where a fault came from.
type Kind string

// The kinds of record.
const (
	Found    Kind = "found"    // met in a real solver
	Planted  Kind = "planted"  // put into a solver on purpose
	Reported Kind = "reported" // taken from a public report
)

const (
	// GoProblem stands in a record for a problem that only its author's Go tests know.
	GoProblem = "go"
	// GoTest begins the Rerun of a record that such a test has saved.
	GoTest = "go test"
)

// A Record is one failure.
type Record struct {
	Kind     Kind
	Problem  string   // the name of a family of problems
	Rules    Rules    // zero if the problem has none
	Pieces   string   // the kinds of men that a board may have; "" allows all
	Settings []string // how the subject was asked, in its problem's words
	Note     string   // may have several lines
	Rerun    string   // the command that replays it; Save supplies one if it is ""
	Entries  []Entry  // to be put to one solver, in this order

	problemAt, rulesAt place
	definitionAt       []place
	settingsAt         []place
}

// NeedsGoTest reports whether the record is of a failure in its author's Go code.
func (r Record) NeedsGoTest() bool {
	return r.Problem == GoProblem || strings.HasPrefix(r.Rerun, GoTest)
}

// Rules are the name of a set of rules, and their text unless every reader knows them.
type Rules struct{ Name, Definition string }

// Definition returns the name of the record's file, and the text of its rules with each
// line at its number there, so that an error in them names it.
func (r Record) Definition() (file string, text []byte) {
	if r.definitionAt == nil {
		return "", []byte(r.Rules.Definition)
	}
	at := 1
	for i, line := range strings.Split(strings.TrimSuffix(r.Rules.Definition, "\n"), "\n") {
		text = append(text, strings.Repeat("\n", r.definitionAt[i].line-at)+line...)
		at = r.definitionAt[i].line
	}
	return r.rulesAt.file, text
}

// BlameRules returns err as a fault of the line that names the record's rules.
func (r Record) BlameRules(err error) error { return r.rulesAt.blame(err) }

// Blame returns err as a fault of the line that names the record's problem.
func (r Record) Blame(err error) error { return r.problemAt.blame(err) }

// An Entry is one query with its right answer, in its problem's notation.
type Entry struct {
	Query   string
	History []string // what came before it, oldest first
	Right   string
	Answers []Answer // what solvers said at the time, if it is of interest
	Label   string   // stands for the query in the file's name; by default, its text

	queryAt, rightAt place
	historyAt        []place
}

// Parse converts an entry's query and right answer. An error names the line.
func Parse[Q, A any](e Entry, query func(string) (Q, error), right func(string) (A, error)) (Q, A, error) {
	q, errQuery := query(e.Query)
	a, errRight := right(plain(e.Right))
	return q, a, cmp.Or(e.queryAt.blame(errQuery), e.rightAt.blame(errRight))
}

// ParseHistory converts an entry's history. An error names the line.
func ParseHistory[Q any](e Entry, parse func(string) (Q, error)) (history []Q, err error) {
	for i, text := range e.History {
		earlier, err := parse(text)
		if err != nil {
			return nil, e.historyAt[i].blame(err)
		}
		history = append(history, earlier)
	}
	return history, nil
}

// An Answer is what one solver said, or how it failed, in a line of free text.
type Answer struct {
	Solver string `json:"solver"`
	Text   string `json:"answer"`
}

// A File is a record and the path that it was read from.
type File struct {
	Path string
	Record
}
