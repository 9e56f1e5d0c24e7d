package movegen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem"
)

// The settings of a record that say how the subject is asked.
const linesWord, uciWord = "protocol lines", "protocol uci"

func (p *Problem) settings() []string {
	if p.UCI || p.Plays {
		return append([]string{uciWord}, p.Engine.Lines()...)
	}
	return []string{linesWord}
}

func readSetting(s *problem.Settings, line string) error {
	if line != linesWord && line != uciWord {
		return s.Engine.ReadLine(line)
	}
	s.UCI = line == uciWord
	return nil
}

// entry returns a query with its right answer.
func (p *Problem) entry(_ context.Context, q Query) (record.Entry, error) {
	label := cmp.Or(q.Start.Material().String(), fmt.Sprint(q.Start.Len(), "-men")) + "-moves"
	return record.Entry{Query: p.Query(q), Right: p.Expected(q), Label: label}, nil
}

// Recall returns the queries of a record.
func (p *Problem) Recall(_ context.Context, r record.Record) (queries []Query, _ error) {
	for i, e := range r.Entries {
		q, _, err := record.Parse(e, p.parseQuery, parseAnswer)
		switch {
		case err != nil:
			return nil, err
		case p.hasMaterial() && p.values.Material != q.Start.Material():
			return nil, r.Blame(fmt.Errorf("query %d is not of %v", i+1, p.values.Material))
		case q != Plain(q.End) && !slices.Contains(r.Settings, uciWord):
			return nil, r.Blame(fmt.Errorf("query %d has moves to be played, which needs the setting %q", i+1, uciWord))
		}
		queries = append(queries, q)
	}
	return queries, nil
}

// parseQuery reads what [Problem.Query] writes, or a position in contest notation.
func (p *Problem) parseQuery(text string) (q Query, err error) {
	text, plies, counts := strings.Cut(text, " perft ")
	text, line, _ := strings.Cut(text, " moves ")
	parse := contest.ParsePosition
	if strings.Contains(text, "/") {
		parse = p.Rules.ParseFEN
	}
	start, err := parse(text)
	if err = cmp.Or(err, p.referee.Legal(start)); err != nil {
		return q, err
	}
	if q = Plain(start); counts {
		if q.Plies, err = strconv.Atoi(strings.TrimSpace(plies)); err != nil || q.Plies < 1 || q.Plies > maxPlies {
			return q, fmt.Errorf("perft is followed by %.40q, and must be from 1 to %d", plies, maxPlies)
		}
	}
	for word := range strings.FieldsSeq(line) {
		move, err := game.ParseMove(word)
		if err == nil {
			q, err = p.play(q, move)
		}
		if err != nil {
			return q, err
		}
	}
	return q, nil
}

// parseAnswer reads what [Answer.String] writes.
func parseAnswer(text string) (a Answer, err error) {
	list, counts := strings.CutPrefix(text, countsWord)
	if !counts {
		a.Moves, err = notation.ParseMoveList(text)
		return a, err
	}
	for word := range strings.FieldsSeq(list) {
		name, digits, _ := strings.Cut(word, ":")
		move, errMove := game.ParseMove(name)
		count, errCount := strconv.ParseInt(digits, 10, 64)
		if errMove != nil || errCount != nil {
			return a, fmt.Errorf("%.40q is not a move with its count, such as e2e4:20", word)
		}
		a.Moves, a.Counts = append(a.Moves, move), append(a.Counts, count)
	}
	return a, nil
}
