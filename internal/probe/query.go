// Package probe answers questions about single positions: it reads them, plays
// any moves that follow, and reports the result, the moves and the best line.
package probe

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/domain"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// A Query is a legal position under some rules, and the game that led to it.
type Query struct {
	referee  *oracle.Referee
	position game.Position
	history  []game.Position // the positions before it, oldest first

	// Refusal is set, and nothing else, for a bad line under [Parser.KeepGoing].
	Refusal *Refusal
}

// occurrences returns how often the position has stood, this time included.
func (q Query) occurrences() int {
	n := 1
	for _, p := range q.history {
		if p == q.position {
			n++
		}
	}
	return n
}

// Repeats reports whether any position of the game has stood more than once.
func (q Query) Repeats() bool { return solver.Repeats(q.position, q.history) }

// A Parser turns text into queries.
type Parser struct {
	// KeepGoing has [Parser.Read] keep a bad line in its place, as a [Refusal].
	KeepGoing bool

	fen, contest *oracle.Referee
	moves        []string
}

// NewParser returns a parser that plays the given moves from each position. With
// nil rules, a FEN means chess and contest notation means forward.
func NewParser(rules *game.Rules, moves string) *Parser {
	p := &Parser{moves: splitMoves(moves)}
	if rules == nil {
		p.fen, p.contest = oracle.New(game.Chess()), oracle.New(game.Forward())
	} else {
		p.fen = oracle.New(rules)
		p.contest = p.fen
	}
	return p
}

var moveNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b\d+[.…]+|\.\.+|…`) })

// splitMoves splits a list of moves, and passes over their numbers.
func splitMoves(text string) []string {
	text = moveNumber().ReplaceAllString(text, " ")
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// movesWord finds "moves" ahead of any quoted text or comment of EPD.
var movesWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([^";]*?)\smoves(?:\s|$)(.*)`) })

// cutMoves splits a position from the moves that follow it.
func cutMoves(text string) (position string, moves []string) {
	if groups := movesWord().FindStringSubmatch(text); groups != nil {
		return groups[1], splitMoves(groups[2])
	}
	return text, nil
}

// Parse reads one position, as FEN or in contest notation. The word "moves" and
// some moves may follow it.
func (p *Parser) Parse(text string) (Query, error) {
	text, moves := cutMoves(text)
	q, err := p.start(text)
	if err != nil {
		return Query{}, err
	}
	if err := q.referee.Legal(q.position); err != nil {
		return Query{}, err
	}
	for i, text := range moves {
		if q, err = q.play(text); err != nil {
			return Query{}, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	for i, text := range p.moves {
		if q, err = q.play(text); err != nil {
			return Query{}, fmt.Errorf("move %d of --moves: %w", i+1, err)
		}
	}
	return q, nil
}

func (p *Parser) start(text string) (Query, error) {
	if strings.Contains(text, "/") {
		position, err := p.fen.Rules().ParseFEN(text)
		return Query{referee: p.fen, position: position}, err
	}
	position, err := contest.ParsePosition(text)
	if err != nil {
		return Query{}, fmt.Errorf("%.40q is neither a FEN nor a position such as \"a2 d7 e7 w\": %w", text, err)
	}
	return Query{referee: p.contest, position: position}, nil
}

// play returns the query after one more move.
func (q Query) play(text string) (Query, error) {
	move, err := report.ParseMove(q.referee, q.position, text)
	if err != nil {
		return Query{}, err
	}
	next, err := q.referee.Play(q.position, move)
	if err != nil {
		return Query{}, err
	}
	// A FEN may give an en passant right that allows no move, and so does not
	// tell two positions apart.
	before := q.position
	if !domain.RightCounts(q.referee, before) {
		before = before.WithEnPassant(game.Move{})
	}
	return Query{referee: q.referee, position: next, history: append(q.history, before)}, nil
}
