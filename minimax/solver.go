package minimax

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// Options are the budgets of each query. Zero or less means the default, and
// the defaults decide every position of three men.
type Options struct {
	// MaxPlies is the depth of the search, and so the longest distance that it
	// reports. The default is 1,000, and more than 10,000 counts as 10,000.
	MaxPlies int

	// MaxNodes limits how often the search generates or visits a position. The
	// default is no limit for three men, and DefaultMaxNodes for more.
	MaxNodes int

	// Memory limits the bytes that the memos take together, their growth included.
	// However large it is, no memo holds more than 1 GiB.
	Memory int64
}

// DefaultMaxNodes is the default of [Options.MaxNodes] for four men or more.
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
	clocked  *tree // for queries under the move limit, if any
}

// New returns a solver with an empty memo.
func New(rules *game.Rules, options Options) *Solver {
	r := newRuleset(rules)
	s := &Solver{
		rules:     rules,
		keptBytes: keptMemoBytes,
		board:     board{rules: r},
		free:      newTree(r),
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
// The history lists the positions that stood before p. A position that reaches
// [game.Rules.RepetitionLimit] is a draw, be it p or a later one. Two positions differ
// by their castling rights, and by an en passant right if it allows a legal capture.
// The move limit plays no part: see [Solver.SolveClock].
//
// The error is that of ctx, or wraps [game.ErrIllegal]. The solver remains
// usable after either.
func (s *Solver) Solve(ctx context.Context, p game.Position, history ...game.Position) (game.Value, error) {
	if err := ctx.Err(); err != nil {
		return game.Value{}, err
	}
	barred, err := s.barredBy(history)
	if err != nil {
		return game.Value{}, err
	}
	k, err := s.board.admit(s.rules, p)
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
	if _, err := s.board.admit(s.rules, p); err != nil {
		return nil, err
	}
	found := s.board.appendMoves(s.free.moves[:0])
	s.free.moves = found
	moves := make([]game.Move, len(found))
	for i, m := range found {
		moves[i] = game.Move{From: m.from.public(), To: m.to.public()}
		if m.promotion != 0 {
			moves[i].Promotion = s.board.rules.pieces[m.promotion].kind
		}
	}
	return moves, nil
}

// admit returns the key of a legal position, and leaves it on the board.
func (b *board) admit(rules *game.Rules, p game.Position) (key, error) {
	if err := cmp.Or(p.WithinEnding(), rules.Validate(p)); err != nil {
		return key{}, err
	}
	k := b.rules.keyOf(p)
	b.load(k)
	if waiting := p.Turn().Other(); b.inCheck(waiting) {
		return key{}, fmt.Errorf("%w: %v is in check with %v to move", game.ErrIllegal, waiting, p.Turn())
	}
	return b.rules.settlePass(k), nil
}

// barredBy returns, in order, the positions that are a draw on entry. Those that
// have stood less often need no care: the quickest win never enters a position
// twice, nor returns to where it began.
func (s *Solver) barredBy(history []game.Position) ([]key, error) {
	keys := make([]key, len(history))
	for i, p := range history {
		var err error
		if keys[i], err = s.board.admit(s.rules, p); err != nil {
			return nil, fmt.Errorf("position %d of the history: %w", i+1, err)
		}
	}
	slices.SortFunc(keys, compareKeys)
	var barred []key
	stood := make(map[key]int, len(keys))
	for _, k := range keys {
		if stood[k]++; stood[k]+1 == s.rules.RepetitionLimit() {
			barred = append(barred, k)
		}
	}
	return barred, nil
}

// search solves the position on the board, whose key is k, in one tree.
func (s *Solver) search(ctx context.Context, t *tree, k key, men int) game.Value {
	run, root := s.start(ctx, t, k, men)
	b := run.solve(root, run.maxPlies)
	if value := b.lower.value(); b.lower == b.upper && value.Plies <= run.maxPlies {
		return value
	}
	return game.Value{}
}

// start prepares a search of the position on the board, whose key is k.
func (s *Solver) start(ctx context.Context, t *tree, k key, men int) (run search, root node) {
	maxBytes := s.roomFor(t)
	if t.size() > min(s.keptBytes, maxBytes/2) {
		t.memo, t.enclosed = newMemo(), nil
	}
	run = search{tree: t, ctx: ctx, maxPlies: s.options.MaxPlies, maxNodes: s.options.MaxNodes, maxBytes: maxBytes}
	if run.maxNodes <= 0 {
		run.maxNodes = math.MaxInt
		if men > 3 {
			run.maxNodes = DefaultMaxNodes
		}
	}
	return run, t.nodeOf(t.canonical(k), s.board.inCheck(k.turn()))
}

// roomFor returns the size that the memo of t may reach. A memo reserves up to
// twice its size, and holds three times that size for a moment when it grows.
func (s *Solver) roomFor(t *tree) int {
	room := s.options.Memory
	if room <= 0 {
		return maxMemoBytes
	}
	for _, other := range []*tree{s.free, s.historic, s.clocked} {
		if other != nil && other != t {
			room -= 2 * int64(other.size())
		}
	}
	return int(min(room/3, maxMemoBytes))
}
