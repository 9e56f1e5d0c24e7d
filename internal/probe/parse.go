package probe

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

// A Parser turns text into queries.
type Parser struct {
	// KeepGoing has [Parser.Read] keep a bad line in its place, as a [Refusal].
	KeepGoing bool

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
func (p *Parser) Parse(text string) (Query, error) { return p.parse(notation.NewEntry(0, text)) }

// parse plays an entry's game, and then the parser's own moves.
func (p *Parser) parse(entry *notation.Entry) (Query, error) {
	g, err := entry.Game()
	if err != nil {
		return Query{}, err
	}
	if g.Variant != "" && !p.chosen {
		return Query{}, fmt.Errorf("this is of the variant %.40q: name its rules with --rules", g.Variant)
	}
	moves := slices.Concat(g.Moves, p.moves)
	blame := func(i int, err error) error {
		if i >= len(g.Moves) {
			return fmt.Errorf("move %d of --moves: %w", i-len(g.Moves)+1, err)
		}
		return &notation.LineError{Line: moves[i].Line, Cause: fmt.Errorf("move %d: %w", i+1, err)}
	}

	q, err := p.start(g.Start)
	played := 0
	if errors.Is(err, game.ErrTooManyMen) && len(moves) > 0 {
		var opening *replay
		if opening, err = newReplay(p.fen.Rules(), g.Start); err != nil {
			return Query{}, err
		}
		for ; played < len(moves) && opening.men() > game.MaxMen; played++ {
			if err := opening.play(moves[played].Text); err != nil {
				return Query{}, blame(played, err)
			}
		}
		if q, err = p.start(opening.fen()); err != nil {
			return Query{}, fmt.Errorf("after %s, in %s: %w", moves[played-1].Text, opening.board(), err)
		}
	}
	for ; err == nil && played < len(moves); played++ {
		if q, err = q.play(moves[played].Text); err != nil {
			err = blame(played, err)
		}
	}
	return q, err
}

// start reads a legal position.
func (p *Parser) start(text string) (q Query, err error) {
	if strings.Contains(text, "/") {
		q.referee = p.fen
		q.position, q.clock, err = p.fen.Rules().ParseEnding(text)
	} else {
		q.referee = p.contest
		if q.position, err = contest.ParsePosition(text); err != nil {
			err = fmt.Errorf("%.40q is neither a FEN nor a position such as \"a2 d7 e7 w\": %w", text, err)
		}
	}
	if err != nil {
		return Query{}, err
	}
	return q, q.referee.Legal(q.position)
}
