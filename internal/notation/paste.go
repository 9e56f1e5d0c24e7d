// Package notation reads and writes moves and games. It reads positions and games in the forms in which people copy them:
// a FEN with moves, a UCI command, the address of an analysis board, and PGN. It
// knows their syntax only, and leaves the position and the moves as text.
package notation

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// StartFEN is the position in which a game of chess starts.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// A Game is a position and the moves that are played from it.
type Game struct {
	Start   string // a FEN, or whatever else stood in its place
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

// Game returns the entry's game. A line in no form that it knows is the Start of a
// game without moves.
func (e *Entry) Game() (Game, error) {
	if startsPGN(e.Text) {
		return e.pgn.game()
	}
	g, err := parseLine(e.Text)
	if err != nil || e.pgn == nil {
		return g, err
	}
	below, err := e.pgn.game()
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
	start, moves := cutMoves(text[len(patterns().label.FindString(text)):])
	switch start {
	case "startpos":
		start = StartFEN
	case "":
		return Game{}, errors.New("there is no position")
	}
	list, err := ParseMoves(moves)
	return Game{Start: start, Moves: list}, err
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

// cutMoves splits a position from the moves after it, which start with the word
// "moves" or with a move number. The operations of EPD may hold either, so they
// count only straight after the position's own fields.
func cutMoves(text string) (start, moves string) {
	groups := patterns().withMoves.FindStringSubmatch(text)
	if groups == nil {
		return text, ""
	}
	return groups[1], groups[2] + groups[3]
}

// variantNamed returns the Variant of a Game for the name that a site gives it.
func variantNamed(name string) string {
	switch strings.ToLower(strings.ReplaceAll(name, " ", "")) {
	case "standard", "chess", "normal", "fromposition":
		return ""
	}
	return name
}

// patterns are compiled on first use, which spares the other commands' start.
var patterns = sync.OnceValue(func() (p struct{ label, withMoves *regexp.Regexp }) {
	const (
		fen = `\S+/\S+?[\s_]+[wbWB](?:[\s_]+(?:-|[A-HKQa-hkq]+)(?:[\s_]+(?:-|(?:[a-h][1-8])+))?)?(?:[\s_]+\d+){0,2}`
		// contest is three squares and the side to move.
		contest = `(?:[A-Ha-h][1-8]\s+){3}[wbWB]`
	)
	p.label = regexp.MustCompile(`(?i)^(?:position(?:\s+|$))?(?:fen(?::\s*|\s+|$))?`)
	p.withMoves = regexp.MustCompile(`(?s)^(startpos|` + fen + `|` + contest + `)\s+(?:moves\b:?(.*)|(\d+[.…].*))$`)
	return p
})
