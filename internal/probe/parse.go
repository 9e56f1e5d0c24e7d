package probe

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// A Parser turns text into queries.
type Parser struct {
	// KeepGoing has [Parser.Read] keep a bad line in its place, as a [Refusal], and hand on
	// a position without waiting to see whether moves follow on the next line.
	KeepGoing bool

	// TablesOnly refuses a query for which [Query.Repeats] holds.
	TablesOnly bool

	fen, contest *oracle.Referee
	chosen       bool // whether the user chose the rules
	moves        []notation.Move
}

// NewParser returns a parser that plays the given moves from each position. With
// nil rules, a FEN means chess and contest notation means forward.
func NewParser(rules *game.Rules, moves ...notation.Move) *Parser {
	if rules == nil {
		return &Parser{fen: oracle.New(game.Chess()), contest: oracle.New(game.Forward()), moves: moves}
	}
	referee := oracle.New(rules)
	return &Parser{fen: referee, contest: referee, chosen: true, moves: moves}
}

// Parse reads one line: a FEN or contest notation, in any of the forms of package
// notation.
func (p *Parser) Parse(text string) (Query, error) {
	g, err := notation.NewEntry(0, text).Game()
	if err != nil {
		return Query{}, err
	}
	return p.play(g)
}

// play plays a game, and then the parser's own moves.
func (p *Parser) play(g notation.Game) (Query, error) {
	if g.Variant != "" && !p.chosen {
		return Query{}, fmt.Errorf("this is of the variant %.40q: name its rules with --rules", g.Variant)
	}
	q, err := p.start(g.Start)
	if err != nil {
		return Query{}, err
	}
	moves := slices.Concat(g.Moves, p.moves)
	for i, move := range moves {
		if q, err = q.play(move.Text); err != nil && i >= len(g.Moves) {
			return Query{}, fmt.Errorf("move %d of --moves: %w", i-len(g.Moves)+1, err)
		} else if err != nil {
			return Query{}, &notation.LineError{Line: move.Line, Cause: fmt.Errorf("move %d: %w", i+1, err)}
		}
	}
	switch err := q.Position.WithinEnding(); {
	case err != nil && len(moves) > 0:
		return Query{}, fmt.Errorf("after %s, in %v: %w", moves[len(moves)-1].Text, q.Position, err)
	case err != nil:
		return Query{}, err
	case p.TablesOnly && q.Repeats():
		return Query{}, errors.New("a position would draw if it stood once more, and only --solver minimax honours repetition")
	}
	return q, nil
}

// start reads a legal position.
func (p *Parser) start(text string) (q Query, err error) {
	q.referee = p.fen
	switch rules := p.fen.Rules(); {
	case text == notation.StartPosition:
		q.Position, err = rules.Start()
	case strings.Contains(text, "/"):
		q.Moment, err = solver.ParseMoment(rules, text)
	default:
		q.referee = p.contest
		if q.Position, err = contest.ParsePosition(text); err != nil {
			err = fmt.Errorf("%.40q is neither a FEN nor a position such as \"a2 d7 e7 w\": %w", text, err)
		}
	}
	if err != nil {
		return Query{}, err
	}
	return q, q.referee.Legal(q.Position)
}
