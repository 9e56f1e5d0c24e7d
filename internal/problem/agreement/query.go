package agreement

import (
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

// RecordFamily names the records whose queries are positions in FEN.
const RecordFamily = "ending"

// A Query is a question about a position.
type Query struct {
	Topic    Topic
	Position game.Position
	History  []game.Position // the positions before it, oldest first
	Clock    int             // for the topic [Clock]

	// The right answer, if it is known.
	Right game.Value // a DTZ for the topic [Clock]
	Moves []game.Move

	Text string // how a report shows it; by default, as its FEN
}

// Entry returns q with its positions in FEN.
func (q Query) Entry(rules *game.Rules) record.Entry {
	e := record.Entry{
		Query: rules.FEN(q.Position), History: harness.Map(q.History, rules.FEN),
		Right: q.Right.String(), Label: q.Position.Material().String(),
	}
	if q.Topic == Moves {
		e.Right, e.Label = notation.MoveList(q.Moves), e.Label+"-moves"
	}
	return e
}

// Recall parses the entries of a record, whose queries are legal positions in FEN or in
// contest notation. An error names the line.
func Recall(referee *oracle.Referee, r record.Record) ([]Query, error) {
	return recall(referee, r, parseRight)
}

func recall(referee *oracle.Referee, r record.Record, parseRight func(string) (Query, error)) ([]Query, error) {
	position := func(text string) (p game.Position, err error) {
		if isFEN(text) {
			p, _, err = referee.Rules().ParseEnding(text)
		} else {
			p, err = contest.ParsePosition(text)
		}
		if err != nil {
			return p, err
		}
		return p, referee.Legal(p)
	}
	queries := make([]Query, len(r.Entries))
	for i, e := range r.Entries {
		p, q, err := record.Parse(e, position, parseRight)
		if err != nil {
			return nil, err
		}
		if q.History, err = record.ParseHistory(e, position); err != nil {
			return nil, err
		}
		if q.Position = p; !isFEN(e.Query) {
			q.Text = e.Query
		}
		queries[i] = q
	}
	return queries, nil
}

func isFEN(text string) bool { return strings.Contains(text, "/") }

func parseRight(text string) (Query, error) {
	if strings.Contains(text, "moves") {
		moves, err := notation.ParseMoveList(text)
		return Query{Topic: Moves, Moves: moves}, err
	}
	value, err := notation.ParseValue(text)
	return Query{Right: value}, err
}
