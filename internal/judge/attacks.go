package judge

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/boards"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

// A boardJudge builds boards only when it must, and each only once.
type boardJudge struct {
	ctx   context.Context
	built map[game.Attacked]boards.Answer
}

func newBoardJudge(ctx context.Context) boardJudge {
	return boardJudge{ctx, make(map[game.Attacked]boards.Answer)}
}

func (j boardJudge) load(file string, input io.Reader) (Key, error) {
	pairs, err := contest.ReadPairs(file, input)
	if err != nil {
		return nil, err
	}
	return pairKey{j, pairs}, nil
}

// boardsFor returns a board for each pair, or nil where there is none.
func (j boardJudge) boardsFor(pairs ...game.Attacked) ([]*game.Board, error) {
	fresh := slices.DeleteFunc(slices.Clone(pairs), func(pair game.Attacked) bool {
		_, known := j.built[pair]
		return known
	})
	answers, err := boards.Build(j.ctx, fresh, boards.Options{})
	if err != nil {
		return nil, err
	}
	maps.Copy(j.built, answers)
	found := make([]*game.Board, len(pairs))
	for i, pair := range pairs {
		if answer := j.built[pair]; !answer.Impossible {
			found[i] = &answer.Board
		}
	}
	return found, nil
}

type pairKey struct {
	judge boardJudge
	pairs []game.Attacked
}

func (k pairKey) Check(output io.Reader) (Ruling, error) {
	given, err := contest.ReadBoards(output, len(k.pairs))
	return rule(len(k.pairs), given, err, k.fault)
}

func (k pairKey) fault(i int, board *game.Board) (string, error) {
	want := k.pairs[i]
	if board == nil {
		found, err := k.judge.boardsFor(want)
		if err != nil || found[0] == nil {
			return "", err
		}
		return fmt.Sprintf("%s has a board, and is not Impossible", contest.FormatPair(want)), nil
	}
	if got := oracle.Attacked(*board); got != want {
		return fmt.Sprintf("the board has %d white and %d black men attacked, not %d and %d",
			got.White, got.Black, want.White, want.Black), nil
	}
	return "", nil
}

func (k pairKey) Solution() ([]byte, error) {
	found, err := k.judge.boardsFor(k.pairs...)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = contest.WriteBoards(&text, found, contest.Knight)
	return text.Bytes(), err
}
