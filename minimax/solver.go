package minimax

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// Options are the budgets of each call of [Solver.Solve]. Zero or less means the
// default, and the defaults decide every position of three men.
type Options struct {
	// MaxPlies is the depth of the search, and so the longest distance that it
	// reports. The default is 1,000, and more than 10,000 counts as 10,000.
	MaxPlies int

	// MaxNodes limits how often the search generates or visits a position. The
	// default is no limit for three men, and DefaultMaxNodes for more.
	MaxNodes int
}

// DefaultMaxNodes is the default of [Options.MaxNodes] for four and five men.
const DefaultMaxNodes = 8_000_000

const (
	defaultPlies = 1000
	limitPlies   = 10_000 // keeps the recursion to a few megabytes of stack

	// A search gives up when its memo outgrows maxMemoBytes. Between queries a
	// memo is kept up to keptMemoBytes, or about what one query can add if that
	// is more, but always with half of the room free.
	maxMemoBytes  = 1 << 30
	keptMemoBytes = 256 << 20
	bytesPerNode  = 32
)

// A Solver searches positions under one set of rules, and remembers what it
// learns. It is for one goroutine at a time.
type Solver struct {
	rules     *game.Rules
	options   Options
	keptBytes int
	board     board

	free     *tree // for queries whose history bars nothing
	historic *tree // for the last history that did, if any
}

// New returns a solver with an empty memo.
func New(rules *game.Rules, options Options) *Solver {
	a := newArmy(rules)
	s := &Solver{
		rules:     rules,
		keptBytes: keptMemoBytes,
		board:     board{army: a},
		free:      newTree(a, scoreOf(rules.Stalemate())),
	}
	s.SetOptions(options)
	return s
}

// SetOptions changes the budgets of later queries, and keeps the memo.
func (s *Solver) SetOptions(options Options) {
	if options.MaxPlies <= 0 {
		options.MaxPlies = defaultPlies
	}
	options.MaxPlies = min(options.MaxPlies, limitPlies)
	s.options = options
	s.keptBytes = max(s.keptBytes, bytesPerNode*min(max(options.MaxNodes, 0), maxMemoBytes/2/bytesPerNode))
}

// Solve returns the value of p for the side to move, or the result
// [game.Unknown] if a budget runs out first.
//
// The history lists the positions that stood before p. A position that stands
// for the third time is a draw, be it p or a later one. Two positions differ by
// an en passant right only if it allows a legal capture.
//
// The error is that of ctx, or wraps [game.ErrIllegal]. The solver remains
// usable after either.
func (s *Solver) Solve(ctx context.Context, p game.Position, history ...game.Position) (game.Value, error) {
	if err := ctx.Err(); err != nil {
		return game.Value{}, err
	}
	barred, err := s.stoodTwice(history)
	if err != nil {
		return game.Value{}, err
	}
	k, err := s.admit(p)
	if err != nil {
		return game.Value{}, err
	}
	if slices.Contains(barred, k) {
		return draw.value(), nil
	}

	// A draw stays one under any history. Otherwise, what is learnt without the
	// history guides the search with it.
	value := s.search(ctx, s.free, k, p.Len())
	if barred != nil && value.Result != game.Draw {
		if s.historic == nil || !slices.Equal(s.historic.barred, barred) {
			s.historic = s.free.under(barred)
		}
		value = s.search(ctx, s.historic, k, p.Len())
	}
	if value.Result == game.Unknown {
		return value, ctx.Err()
	}
	return value, nil
}

// Moves returns the legal moves of p, in no particular order. The error wraps
// [game.ErrIllegal].
func (s *Solver) Moves(p game.Position) ([]game.Move, error) {
	if _, err := s.admit(p); err != nil {
		return nil, err
	}
	found := s.board.appendMoves(s.free.moves[:0])
	s.free.moves = found
	moves := make([]game.Move, len(found))
	for i, m := range found {
		moves[i] = game.Move{From: m.from.public(), To: m.to.public()}
		if m.promotion != 0 {
			moves[i].Promotion = s.board.army[m.promotion].kind
		}
	}
	return moves, nil
}

// admit returns the key of a legal position, and leaves it on the board.
func (s *Solver) admit(p game.Position) (key, error) {
	if err := s.rules.Validate(p); err != nil {
		return 0, err
	}
	k := keyOf(p)
	s.board.load(k)
	if waiting := p.Turn().Other(); s.board.inCheck(waiting) {
		return 0, fmt.Errorf("%w: %v is in check with %v to move", game.ErrIllegal, waiting, p.Turn())
	}
	return s.board.army.settlePass(k), nil
}

// stoodTwice returns, in order, the positions that are a draw on entry. Those
// that have stood once need no care: the quickest win never enters a position
// twice, nor returns to where it began.
func (s *Solver) stoodTwice(history []game.Position) ([]key, error) {
	keys := make([]key, len(history))
	for i, p := range history {
		var err error
		if keys[i], err = s.admit(p); err != nil {
			return nil, fmt.Errorf("position %d of the history: %w", i+1, err)
		}
	}
	slices.Sort(keys)
	var twice []key
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			twice = append(twice, keys[i])
		}
	}
	return slices.Compact(twice), nil
}

// search solves the position on the board, whose key is k, in one tree.
func (s *Solver) search(ctx context.Context, t *tree, k key, men int) game.Value {
	if t.size() > s.keptBytes {
		t.memo, t.enclosed = newMemo(), nil
	}
	run := search{tree: t, ctx: ctx, maxPlies: s.options.MaxPlies, maxNodes: s.options.MaxNodes}
	if run.maxNodes <= 0 {
		run.maxNodes = math.MaxInt
		if men > 3 {
			run.maxNodes = DefaultMaxNodes
		}
	}
	b := run.solve(t.nodeOf(t.canonical(k), s.board.inCheck(k.turn())))
	if value := b.lower.value(); b.lower == b.upper && value.Plies <= run.maxPlies {
		return value
	}
	return game.Value{}
}
