// Package notation reads and writes moves and games. It reads positions and games in the forms in which people copy them:
// a FEN with moves, a UCI command, the address of an analysis board, and PGN. It
// knows their syntax only, and leaves the position and the moves as text.
package notation

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// StartPosition stands for the position in which a game starts, as it does in UCI.
const StartPosition = "startpos"

// A Game is a position and the moves that are played from it.
type Game struct {
	Start   string // a FEN, [StartPosition], or whatever else stood in its place
	Variant string // as the text names it; empty for chess
	Moves   []Move
}

// A Move is a move as it was written.
type Move struct {
	Text string
	Line int // in a file of PGN, and otherwise 0
}

// An Entry is the text of one game: a line, a line and the numbered moves below
// it, or a game of PGN.
type Entry struct {
	Line int    // the number of its first line
	Text string // that line

	pgn *pgn // nil unless it has lines of PGN
}

// NewEntry returns the entry that starts with a line.
func NewEntry(number int, line string) *Entry {
	e := &Entry{Line: number, Text: strings.TrimSpace(line)}
	if startsPGN(e.Text) {
		e.pgn = new(pgn)
		e.pgn.add(number, e.Text)
	}
	return e
}

// Continue adds the next line, unless it starts another entry.
func (e *Entry) Continue(number int, line string) bool {
	if e.pgn == nil && startsWithNumber(line) {
		e.pgn = new(pgn)
	}
	if e.pgn == nil || !e.pgn.continues(line) {
		return false
	}
	e.pgn.add(number, line)
	return true
}

// InComment reports whether the entry ends inside a comment, which the next line continues.
func (e *Entry) InComment() bool { return e.pgn != nil && e.pgn.inComment }

// Complete reports whether the entry needs no other line: it is a position, or a game up to
// its result.
func (e *Entry) Complete() bool {
	return e.pgn == nil || e.pgn.result != "" && !e.pgn.inComment && e.pgn.variations == 0
}

// Game returns the entry's game. A line in no form that it knows is the Start of a
// game without moves.
func (e *Entry) Game() (g Game, err error) {
	if !startsPGN(e.Text) {
		if g, err = parseLine(e.Text); err != nil || e.pgn == nil {
			return g, err
		}
	}
	below, err := e.pgn.game()
	if g.Start == "" && err == nil {
		g.Variant = below.Variant
		g, err = g.from(below.Start)
	}
	g.Moves = append(g.Moves, below.Moves...)
	return g, err
}

func parseLine(text string) (Game, error) {
	text = unquote(text)
	if isAddress(text) {
		return parseAddress(text)
	}
	// Web pages and word processors have spaces and dashes of their own.
	text = strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "–", "-")
	if i := strings.IndexFunc(text, unicode.IsControl); i >= 0 {
		return Game{}, fmt.Errorf("there is a control character at %.10q", text[i:])
	}
	return Game{}.from(withoutLabel(text))
}

// from returns g as played from a position, after any moves that follow it.
func (g Game) from(position string) (Game, error) {
	start, moves, err := cutMoves(position)
	if err != nil {
		return Game{}, err
	} else if start == "" {
		return Game{}, errors.New("there is no position")
	}
	first, err := ParseMoves(moves)
	return Game{start, g.Variant, append(first, g.Moves...)}, err
}

// unquote removes the marks around a line that was copied from code or from a message.
func unquote(text string) string {
	for _, marks := range [][2]string{{`"`, `"`}, {"'", "'"}, {"`", "`"}, {"“", "”"}} {
		if strings.HasPrefix(text, marks[0]) && strings.HasSuffix(text, marks[1]) {
			return strings.Trim(text, marks[0]+marks[1]+" ")
		}
	}
	return text
}

// variantNamed returns the Variant of a Game for the name that a site gives it.
func variantNamed(name string) string {
	switch plainName(name) {
	case "standard", "chess", "normal", "fromposition":
		return ""
	}
	return name
}

// plainName returns a variant's name without the case, spaces and dashes in which sites differ.
func plainName(name string) string {
	return strings.ToLower(strings.NewReplacer(" ", "", "-", "", "_", "").Replace(name))
}
