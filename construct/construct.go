// Package construct builds boards on which given numbers of men are attacked.
package construct

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/crosscheck/crosscheck/game"
)

// ErrImpossible reports a proof that no board has the wanted counts.
var ErrImpossible = errors.New("no such board exists")

// A Strategy is a way of looking for a board.
type Strategy int

const (
	// Combined anneals for a fixed number of steps, and then turns to SAT.
	Combined Strategy = iota
	// Anneal is simulated annealing. It is fast, but cannot refute a pair.
	Anneal
	// SAT solves an exact encoding. It decides every pair, given the time.
	SAT
)

// Options configure a [Builder]. The zero value is the fastest way to a board of
// all four kinds of men.
type Options struct {
	Strategy Strategy
	Pieces   string // the kinds allowed, as letters of QRBN; empty means all
	Seed     uint64 // steers annealing
}

// A Builder finds boards. It is safe for concurrent use.
type Builder struct {
	options Options
	kinds   []kind
}

// New returns a Builder, or an error if the options are not valid.
func New(options Options) (*Builder, error) {
	kinds, err := parseKinds(options.Pieces)
	if err != nil {
		return nil, err
	}
	return &Builder{options: options, kinds: kinds}, nil
}

// Board returns a board with exactly the wanted counts, [ErrImpossible] once it
// has proved that there is none, or the context's error.
func (b *Builder) Board(ctx context.Context, want game.Attacked) (game.Board, error) {
	if want.White < 0 || want.Black < 0 {
		return game.Board{}, fmt.Errorf("a count of %d attacked men is negative", min(want.White, want.Black))
	}
	if want.White > 64-want.Black {
		return game.Board{}, ErrImpossible
	}
	runs := map[Strategy]int{Combined: 10, Anneal: math.MaxInt}[b.options.Strategy]
	if board, ok := newAnnealer(want, b.kinds, b.options.Seed).search(ctx, runs); ok {
		return board, nil
	}
	e := encode(b.kinds).fix(want)
	holds, err := e.solve(ctx)
	if err != nil {
		return game.Board{}, err
	}
	return e.decode(holds), nil
}
