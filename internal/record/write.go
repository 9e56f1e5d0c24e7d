package record

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
)

// The words of the format that are not keys.
const (
	magic      = "crosscheck record"
	version    = 1
	lastLine   = "end" // so that a file cut short is never taken for a whole one
	anyBoard   = "a board"
	impossible = "Impossible"
	noMoves    = "no moves"
	someMoves  = "moves "
)

// builtInRules are the rules that every reader of this version knows by name.
var builtInRules = []string{"chess", "forward", "berolina"}

// Format returns the text of the record.
func (r Record) Format() []byte {
	var w writer
	fmt.Fprintln(&w, magic, version)
	w.field("kind", string(r.Kind))
	w.field("problem", string(r.Problem))
	w.rules(r.Rules)
	w.lines("pieces", r.Pieces)
	w.lines("note", r.Note)
	if r.Rerun != "" {
		w.field("rerun", r.Rerun)
	}
	for _, q := range r.Queries {
		w.WriteByte('\n')
		w.query(r, q)
		w.field("right", r.Right(q))
		for _, a := range q.Answers {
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
	for _, q := range r.Queries {
		w.query(r, q)
	}
	return w.String()
}

// Input returns q in the notation of the record's problem.
func (r Record) Input(q Query) string {
	switch r.Problem {
	case KPK:
		return contest.FormatPosition(q.Position)
	case Attacks:
		return contest.FormatPair(q.Pair)
	}
	return r.Rules.FEN(q.Position)
}

// Right returns the right answer to q in words.
func (r Record) Right(q Query) string {
	if r.Problem == Attacks {
		return Possibility(q.Impossible)
	}
	return cmp.Or(q.Moves, q.Right.String())
}

// MoveList words a set of moves, such as "moves a1a2 a1b1", whatever their order.
func MoveList(moves []game.Move) string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = m.String()
	}
	return joinMoves(words)
}

func joinMoves(words []string) string {
	if len(words) == 0 {
		return noMoves
	}
	slices.Sort(words)
	return someMoves + strings.Join(words, " ")
}

// Possibility words an answer to the problem Attacks.
func Possibility(isImpossible bool) string {
	if isImpossible {
		return impossible
	}
	return anyBoard
}

type writer struct{ bytes.Buffer }

// field writes one line. The value may be a program's output, so whatever could
// end the line or drive a terminal becomes a space.
func (w *writer) field(key, value string) {
	w.WriteString(strings.TrimSpace(key + ": " + printable(value)))
	w.WriteByte('\n')
}

func (w *writer) lines(key, text string) {
	for line := range strings.Lines(text) {
		w.field(key, line)
	}
}

func (w *writer) rules(rules *game.Rules) {
	if rules == nil {
		return
	}
	w.field("rules", rules.Name())
	if known, ok := builtIn(rules.Name()); !ok || known.Definition() != rules.Definition() {
		w.lines("define", rules.Definition())
	}
}

func (w *writer) query(r Record, q Query) {
	w.field("query", r.Input(q))
	for _, earlier := range q.History {
		w.field("history", r.Rules.FEN(earlier))
	}
}

func printable(text string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		if !unicode.IsGraphic(c) {
			return ' '
		}
		return c
	}, text))
}

// builtIn never takes name for a file, as [game.LoadRules] would: a record is
// complete in itself.
func builtIn(name string) (*game.Rules, bool) {
	if !slices.Contains(builtInRules, name) {
		return nil, false
	}
	rules, err := game.LoadRules(name)
	return rules, err == nil
}
