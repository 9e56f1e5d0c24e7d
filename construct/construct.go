// Package construct builds boards on which given numbers of men are attacked, or
// proves that there is none.
//
// The men are queens, rooks, bishops and knights, any number of each, with the
// letters QRBN for White and qrbn for Black. Sliders stop at the first man, and
// only attacks on enemies count.
//
// There are two strategies, which share no attack logic: simulated annealing on
// bitboards, and an exact SAT encoding. Neither is told which pairs of counts are
// possible.
package construct

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// ErrImpossible reports a proof that no board has the wanted counts.
var ErrImpossible = errors.New("no such board exists")

// runsBeforeSAT lets Combined anneal for about as long as SAT takes on an easy pair.
const runsBeforeSAT = 4

// Options configure a [Builder]. The zero value is the fastest way to a board of
// all four kinds of men.
type Options struct {
	Strategy Strategy
	Pieces   string // the kinds allowed, as letters of QRBN in either case; empty means all
	Seed     uint64 // steers annealing; SAT makes no random choices
}

// A Builder finds boards, and remembers the pairs that it has decided. It is safe
// for concurrent use.
type Builder struct {
	options  Options
	kinds    []kind
	encoding func() *encoding // lazy, as most pairs never need it

	mu      sync.Mutex
	decided map[game.Attacked]outcome
}

// An outcome is a board or ErrImpossible.
type outcome struct {
	board game.Board
	err   error
}

// New returns a Builder, or an error if the options are not valid.
func New(options Options) (*Builder, error) {
	if options.Strategy < Combined || options.Strategy > SAT {
		return nil, fmt.Errorf("unknown strategy %d", options.Strategy)
	}
	kinds, err := parseKinds(options.Pieces)
	if err != nil {
		return nil, err
	}
	encoding := sync.OnceValue(func() *encoding {
		e := encode(kinds)
		e.breakSymmetry()
		return e
	})
	return &Builder{options: options, kinds: kinds, encoding: encoding, decided: map[game.Attacked]outcome{}}, nil
}

// Board returns a board with exactly the wanted counts, [ErrImpossible] once it
// has proved that there is none, or the context's error.
//
// Which board it returns depends only on the counts and the options: not on the
// clock, the number of cores or other calls. It may change between releases.
func (b *Builder) Board(ctx context.Context, want game.Attacked) (game.Board, error) {
	if err := checkSigns(want); err != nil {
		return game.Board{}, err
	}
	// Each attacked man needs a square of its own.
	if want.White > len(game.Board{})-want.Black {
		return game.Board{}, ErrImpossible
	}
	// One search serves a pair and its reverse, with White's count the larger.
	if want.White < want.Black {
		board, err := b.recall(ctx, game.Attacked{White: want.Black, Black: want.White})
		return swapColours(board), err
	}
	return b.recall(ctx, want)
}

func checkSigns(want game.Attacked) error {
	if want.White < 0 || want.Black < 0 {
		return fmt.Errorf("pair %d %d: a count cannot be negative", want.White, want.Black)
	}
	return nil
}

// recall returns the outcome of an earlier search for the pair, or of a new one.
func (b *Builder) recall(ctx context.Context, want game.Attacked) (game.Board, error) {
	b.mu.Lock()
	known, ok := b.decided[want]
	b.mu.Unlock()
	if ok {
		return known.board, known.err
	}
	board, err := b.search(ctx, want)
	if err == nil || errors.Is(err, ErrImpossible) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.decided[want] = outcome{board, err}
	}
	return board, err
}

func (b *Builder) search(ctx context.Context, want game.Attacked) (game.Board, error) {
	runs := [...]int{Combined: runsBeforeSAT, Anneal: math.MaxInt, SAT: 0}[b.options.Strategy]
	if board, ok := anneal(ctx, want, b.kinds, b.options.Seed, runs); ok {
		return board, nil
	}
	if err := ctx.Err(); err != nil {
		return game.Board{}, err
	}
	e := b.encoding()
	holds, err := e.solve(ctx, e.counts(want))
	if err != nil {
		return game.Board{}, err
	}
	return e.decode(holds), nil
}
