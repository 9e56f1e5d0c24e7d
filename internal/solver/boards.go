package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// BoardOptions configure [BuildBoards]. The zero value suits the contest.
type BoardOptions struct {
	construct.Options
	Timeout  time.Duration         // for each pair; zero means none
	Progress func(done, total int) // counts distinct pairs; may be nil
}

// An BoardAnswer is a board that the oracle has passed, or word that none exists.
type BoardAnswer struct {
	Board      game.Board
	Impossible bool // proved; Board is then empty
}

// A RejectedBoardError reports a board that does not have the counts it was built for.
type RejectedBoardError struct {
	Board     game.Board
	Want, Got game.Attacked
}

func (e *RejectedBoardError) Error() string {
	return fmt.Sprintf("%v: the referee counts %d %d on the board built for %d %d:\n%s",
		ErrFault, e.Got.White, e.Got.Black, e.Want.White, e.Want.Black, e.Board)
}

func (e *RejectedBoardError) Unwrap() error { return ErrFault }

// A BoardTimeoutError reports a pair that was neither built nor refuted in time.
type BoardTimeoutError struct {
	Pair    game.Attacked
	Timeout time.Duration
}

func (e *BoardTimeoutError) Error() string {
	return fmt.Sprintf("pair %d %d: neither a board nor a proof that there is none after %v",
		e.Pair.White, e.Pair.Black, e.Timeout)
}

// AllPairs returns the pairs that ask for no more men than there are squares, in
// ascending order.
func AllPairs() []game.Attacked {
	const squares = len(game.Board{})
	var pairs []game.Attacked
	for white := range squares + 1 {
		for black := range squares - white + 1 {
			pairs = append(pairs, game.Attacked{White: white, Black: black})
		}
	}
	return pairs
}

// BuildBoards answers every pair, solving each distinct one once. It stops at the first
// error, which for valid options and pairs is a [*RejectedError], a
// [*TimeoutError] or the context's.
func BuildBoards(ctx context.Context, pairs []game.Attacked, options BoardOptions) (map[game.Attacked]BoardAnswer, error) {
	builder, err := construct.New(options.Options)
	if err != nil {
		return nil, err
	}
	return buildBoards(ctx, pairs, options, builder.Board)
}

// A boardSearch is [construct.Builder.Board], or a faulty one in a test.
type boardSearch func(context.Context, game.Attacked) (game.Board, error)

func buildBoards(ctx context.Context, pairs []game.Attacked, options BoardOptions, find boardSearch) (map[game.Attacked]BoardAnswer, error) {
	pairs = distinct(pairs)
	var mu sync.Mutex
	answers := make(map[game.Attacked]BoardAnswer, len(pairs))

	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, pair := range pairs {
		if groupCtx.Err() != nil {
			break
		}
		group.Go(func() error {
			answer, err := buildBoard(groupCtx, pair, options.Timeout, find)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			answers[pair] = answer
			if options.Progress != nil {
				options.Progress(len(answers), len(pairs))
			}
			return nil
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	return answers, nil
}

func distinct(pairs []game.Attacked) []game.Attacked {
	var unique []game.Attacked
	seen := make(map[game.Attacked]bool)
	for _, pair := range pairs {
		if !seen[pair] {
			seen[pair] = true
			unique = append(unique, pair)
		}
	}
	return unique
}

func buildBoard(ctx context.Context, pair game.Attacked, timeout time.Duration, find boardSearch) (BoardAnswer, error) {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, &BoardTimeoutError{pair, timeout})
		defer cancel()
	}
	board, err := find(ctx, pair)
	switch {
	case errors.Is(err, construct.ErrImpossible):
		return BoardAnswer{Impossible: true}, nil
	case errors.Is(err, context.DeadlineExceeded):
		return BoardAnswer{}, context.Cause(ctx)
	case err != nil:
		return BoardAnswer{}, err
	}
	if got := oracle.Attacked(board); got != pair {
		return BoardAnswer{}, &RejectedBoardError{Board: board, Want: pair, Got: got}
	}
	return BoardAnswer{Board: board}, nil
}
