package kpk

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// Input returns the queries in the exact format.
func (*Problem) Input(queries []Query) []byte {
	text := fmt.Appendln(make([]byte, 0, 11*len(queries)+10), len(queries))
	for _, q := range queries {
		text = append(q.Placement.Append(text), '\n')
	}
	return text
}

// OutputLimit returns the most bytes that n answers may take.
func (*Problem) OutputLimit(n int) int { return harness.AnswersLimit(n) }

// ReadOutput reads n answers.
func (*Problem) ReadOutput(r io.Reader, n int) (harness.Output[contest.Answer], error) {
	return contest.ReadAnswers(r, n)
}

// ReadInput reads an input forgivingly, and looks up its answers.
func (k *Problem) ReadInput(ctx context.Context, file string, r io.Reader) (queries []Query, err error) {
	if k.answerer == nil {
		if k.answerer, err = k.NewAnswerer(ctx, solver.Retro); err != nil {
			return nil, err
		}
	}
	queries = make([]Query, 0, contest.Placements) // growing it would take as long as solving
	err = contest.ReadPositions(file, r, func(p contest.Placement) error {
		right, err := k.answerer.answer(ctx, p)
		queries = append(queries, Query{p, right})
		return err
	})
	return queries, err
}

// Validate accepts only the exact format, with distinct and legal positions.
func (k *Problem) Validate(file string, r io.Reader) (int, error) {
	return contest.ValidatePositions(file, r, k.ending.Tables.Referee.Legal)
}

// Solution returns the right output.
func (*Problem) Solution(_ context.Context, queries []Query) ([]byte, error) {
	var text bytes.Buffer
	err := contest.WriteAnswers(&text, harness.Map(queries, func(q Query) contest.Answer { return q.Right }))
	return text.Bytes(), err
}

// entry returns a query as a record has it, with its distance.
func (k *Problem) entry(ctx context.Context, q Query) (record.Entry, error) {
	return record.Entry{Query: k.Query(q), Right: k.valued(ctx, q).Right.String(), Label: strings.ReplaceAll(k.Query(q), " ", "")}, ctx.Err()
}

// Recall returns the queries of a record.
func (k *Problem) Recall(ctx context.Context, r record.Record) ([]Query, error) {
	queries, err := k.ending.Recall(ctx, r)
	return harness.Map(queries, queryOf), err
}
