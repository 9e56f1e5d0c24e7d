package attacks

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// Input returns the queries in the exact format.
func (*Problem) Input(queries []Query) []byte {
	var text bytes.Buffer
	_ = contest.WritePairs(&text, pairsOf(queries)) // a Buffer takes everything
	return text.Bytes()
}

// OutputLimit returns the most bytes that n boards may take.
func (*Problem) OutputLimit(n int) int { return contest.BoardsLimit(n) }

// ReadOutput reads n boards.
func (*Problem) ReadOutput(r io.Reader, n int) (harness.Output[Answer], error) {
	return contest.ReadBoards(r, n)
}

// ReadInput reads an input forgivingly, and decides the pairs that lie outside the
// contest's limits.
func (p *Problem) ReadInput(ctx context.Context, file string, r io.Reader) ([]Query, error) {
	pairs, err := contest.ReadPairs(file, r)
	if err != nil {
		return nil, err
	}
	within := harness.SetOf(contest.Pairs())
	_, err = p.boardsFor(ctx, slices.DeleteFunc(slices.Clone(pairs), func(pair game.Attacked) bool { return within[pair] })...)
	return harness.Map(pairs, func(pair game.Attacked) Query { return Query{pair, p.built[pair].Impossible} }), err
}

// Validate accepts only the exact format, within the contest's limits.
func (*Problem) Validate(file string, r io.Reader) (int, error) {
	return contest.ValidatePairs(file, r)
}

// Solution builds a board for each query.
func (p *Problem) Solution(ctx context.Context, queries []Query) ([]byte, error) {
	found, err := p.boardsFor(ctx, pairsOf(queries)...)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = contest.WriteBoards(&text, found, contest.Knight)
	return text.Bytes(), err
}
