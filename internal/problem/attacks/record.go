package attacks

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// The right answers, as a record words them.
const (
	anyBoard   = "a board"
	impossible = "Impossible"
)

func possibility(isImpossible bool) string {
	if isImpossible {
		return impossible
	}
	return anyBoard
}

// entry returns a query as a record has it.
func (p *Problem) entry(_ context.Context, q Query) (record.Entry, error) {
	return record.Entry{Query: p.Query(q), Right: possibility(q.Impossible)}, nil
}

// Recall returns the queries of a record, for a program that may use every piece.
func (p *Problem) Recall(ctx context.Context, r record.Record) ([]Query, error) {
	queries, err := parse(r)
	for i, q := range queries {
		if q.Impossible && r.Pieces != "" {
			right, err := p.boardsFor(ctx, q.Pair)
			if err != nil {
				return nil, err
			}
			queries[i].Impossible = right[0] == nil
		}
	}
	return queries, err
}

func parse(r record.Record) (queries []Query, err error) {
	queries = make([]Query, len(r.Entries))
	for i, entry := range r.Entries {
		if queries[i].Pair, queries[i].Impossible, err = record.Parse(entry, parsePair, parsePossibility); err != nil {
			return nil, err
		}
	}
	return queries, nil
}

func parsePair(text string) (game.Attacked, error) {
	pairs, err := contest.ReadPairs("", strings.NewReader(text))
	if err != nil || len(strings.Fields(text)) != 2 || max(pairs[0].White, pairs[0].Black) > 64 {
		return game.Attacked{}, fmt.Errorf("%.40q is not two counts from 0 to 64", text)
	}
	return pairs[0], nil
}

func parsePossibility(text string) (isImpossible bool, err error) {
	if text != anyBoard && !strings.EqualFold(text, impossible) {
		return false, fmt.Errorf("right is %.40q, and must be %q or %q", text, anyBoard, impossible)
	}
	return text != anyBoard, nil
}

// builders are the ways to a board. Annealing never ends on a pair that has none,
// and so gets little time.
var builders = []struct {
	name     string
	strategy construct.Strategy
	timeout  time.Duration
}{
	{"anneal", construct.Anneal, 500 * time.Millisecond},
	{"sat", construct.SAT, time.Minute},
}

// Opinions puts a record to each way of building a board.
func (p *Problem) Opinions(ctx context.Context, r record.Record) ([]harness.Opinion, error) {
	queries, err := parse(r)
	var opinions []harness.Opinion
	for _, q := range queries {
		for _, b := range builders {
			opinion := harness.Opinion{Solver: b.name, Query: p.Query(q), Right: possibility(q.Impossible), Status: harness.Disagree}
			options := solver.BoardOptions{Options: construct.Options{Strategy: b.strategy, Pieces: r.Pieces}, Timeout: b.timeout}
			answers, err := solver.BuildBoards(ctx, []game.Attacked{q.Pair}, options)
			if rejected, ok := errors.AsType[*solver.RejectedBoardError](err); ok {
				opinion.Given = "a board with the counts " + contest.FormatPair(rejected.Got)
			} else if err == nil {
				opinion.Given = possibility(answers[q.Pair].Impossible)
				if answers[q.Pair].Impossible == q.Impossible {
					opinion.Status = harness.Agree
				}
			} else if _, late := errors.AsType[*solver.BoardTimeoutError](err); late {
				opinion.Status = harness.Unknown
			} else {
				return nil, err
			}
			opinions = append(opinions, opinion)
		}
	}
	return opinions, err
}
