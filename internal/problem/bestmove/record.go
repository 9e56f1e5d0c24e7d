package bestmove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/uci"
)

// The words of a record's settings, and of its queries.
const (
	strictWord, playWord = "strict", "play"
	movesWord            = " moves"
)

func hasMoves(text string) bool { return strings.Contains(text, movesWord) }

func (p *Problem) settings() []string {
	lines := append([]string{p.Limit.Command()}, p.Engine.Lines()...)
	if p.Strict {
		lines = append(lines, strictWord)
	}
	if p.Play {
		lines = append(lines, playWord)
	}
	return lines
}

func readSetting(o *problem.Settings, setting string) (err error) {
	switch {
	case setting == strictWord:
		o.Strict = true
	case setting == playWord:
		o.Play = true
	case strings.HasPrefix(setting, "go "):
		o.Limit, err = uci.ParseLimit(setting)
	default:
		err = o.Engine.ReadLine(setting)
	}
	return err
}

// entry returns a query as a record has it.
func (*Problem) entry(_ context.Context, q Query) (record.Entry, error) {
	return record.Entry{Query: q.text, Right: q.Right.String(), Label: q.Position.Material().String()}, nil
}

// Recall returns the queries of a record.
func (p *Problem) Recall(_ context.Context, r record.Record) ([]Query, error) {
	queries := make([]Query, len(r.Entries))
	for i, entry := range r.Entries {
		q, right, err := record.Parse(entry, p.parseQuery, parseValue)
		if err != nil {
			return nil, err
		}
		q.Right = right
		queries[i] = q
		if p.Play && (right.Result != game.Win || right.Plies == 0) {
			return nil, r.Blame(fmt.Errorf("query %d is not won, and so cannot be played out", i+1))
		}
	}
	return queries, nil
}

func parseValue(text string) (game.Value, error) {
	if text == game.Unknown.String() {
		return game.Value{}, nil
	}
	return notation.ParseValue(text)
}

func (p *Problem) parseQuery(text string) (Query, error) {
	fen, moves, _ := strings.Cut(text, movesWord)
	start, err := solver.ParseMoment(p.Rules, fen)
	if err != nil {
		return Query{}, err
	}
	if m := p.values.Material; m != (game.Material{}) && start.Position.Material() != m {
		return Query{}, fmt.Errorf("the position is of %v, not %v", start.Position.Material(), m)
	}
	q := p.newQuery(start, game.Value{})
	err = p.referee.Legal(start.Position)
	for word := range strings.FieldsSeq(moves) {
		move, bad := game.ParseMove(word)
		if err = cmp.Or(err, bad); err == nil {
			q, err = p.after(q, p.Setup().ReadMove(q.Position, move))
		}
	}
	if err == nil && p.referee.Outcome(q.Position).Over() {
		err = errors.New("the game is over, so there is nothing to search")
	}
	return q, err
}

// Opinions puts the record's positions to Crosscheck's own solvers.
func (p *Problem) Opinions(ctx context.Context, r record.Record) ([]harness.Opinion, error) {
	queries, err := p.Recall(ctx, r)
	if err != nil {
		return nil, err
	}
	return p.values.Solvers().Opinions(ctx, harness.Map(provedOf(queries), func(q Query) agreement.Query {
		return agreement.Query{Position: q.Position, Right: q.Right}
	}))
}
