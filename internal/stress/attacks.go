package stress

import (
	"bytes"
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/boards"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/oracle"
)

type attacks struct {
	attacksFormat
	domain  []query
	printed map[game.Attacked]game.Board // for each pair a wrong board, if any was
}

// Attacks returns the problem attacks, with the contest's pairs.
func Attacks() Problem {
	return &attacks{
		domain:  simplestFirst(mapped(contest.Pairs(), pairQuery)),
		printed: make(map[game.Attacked]game.Board),
	}
}

func pairQuery(pair game.Attacked) query { return query{pair: pair} }

func pairsOf(queries []query) []game.Attacked {
	return mapped(queries, func(q query) game.Attacked { return q.pair })
}

func (a *attacks) outline() outline {
	return outline{
		name: string(contest.Attacks), kind: record.Attacks,
		size:     len(a.domain),
		whole:    inBatches(a.domain, contest.ContestMaxPairs),
		sample:   func() []query { return a.domain },
		examples: mapped(contest.SamplePairs(), pairQuery),
		maxBatch: contest.ContestMaxPairs,
	}
}

// observe also learns from the runs that shrink, since a program that hangs on
// one pair shows its boards in no other.
func (a *attacks) observe(t trial, _ bool) {
	for i, given := range t.answers {
		q := t.queries[i]
		if _, seen := a.printed[q.pair]; given.board != nil && (!seen || !a.accepts(q, given)) {
			a.printed[q.pair] = *given.board
		}
	}
}

func (a *attacks) diagnose(ctx context.Context, first trial) ([]string, error) {
	if first.kind == Malformed {
		if sentences := diagnose.DiagnoseLetters(pairsOf(first.queries), first.run.Stdout); sentences != nil {
			return sentences, nil
		}
	}
	return diagnose.DiagnoseAttacks(ctx, a.printed)
}

func (a *attacks) explain(ctx context.Context, q query, c *Case) error {
	answers, err := boards.Build(ctx, []game.Attacked{q.pair}, boards.Options{})
	c.RightBoard = drawn(new(answers[q.pair].Board))
	return err
}

// drawn returns a board in the contest's letters, and "" for none.
func drawn(board *game.Board) string {
	if board == nil {
		return ""
	}
	return contest.FormatBoard(board, contest.Knight)
}

type attacksFormat struct{}

func (attacksFormat) input(queries []query) []byte {
	var text bytes.Buffer
	_ = contest.WritePairs(&text, pairsOf(queries)) // a Buffer takes everything
	return text.Bytes()
}

func (attacksFormat) outputLimit(n int) int { return contest.OutputLimit(contest.Attacks, n) }

func (attacksFormat) read(output []byte, n int) ([]answer, error) {
	read, err := contest.ReadBoards(bytes.NewReader(output), n)
	return mapped(read.Results, func(board *game.Board) answer { return answer{board: board} }), err
}

func (attacksFormat) accepts(q query, a answer) bool {
	if a.board == nil {
		return q.impossible
	}
	return oracle.Attacked(*a.board) == q.pair
}

func (attacksFormat) line(q query) string { return contest.FormatPair(q.pair) }

func (attacksFormat) expected(q query) string {
	if q.impossible {
		return record.Possibility(true)
	}
	return boardWith(q.pair)
}

func (attacksFormat) given(a answer) string {
	if a.board == nil {
		return record.Possibility(true)
	}
	return boardWith(oracle.Attacked(*a.board))
}

func boardWith(counts game.Attacked) string {
	return fmt.Sprintf("a board with %d white and %d black men attacked", counts.White, counts.Black)
}
