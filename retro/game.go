package retro

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"runtime/debug"
	"runtime/metrics"

	"github.com/crosscheck/crosscheck/game"
)

// ErrTooLarge is wrapped by the error for a game that does not fit in memory, as no
// endless one does.
var ErrTooLarge = errors.New("the game is too large, or endless")

// A GameTable holds the value of every state that play can reach from some starts. It is
// safe for concurrent use.
type GameTable[S comparable] struct {
	states stateSet[S]
	marks  pagedList[mark] // by state
}

// A mark counts, while it is positive, the moves of a state that are not known to lose.
// What is still positive at the end is a draw. Other marks hold a win or a loss.
type mark int32

func lossMark(plies int) mark { return mark(-2 * plies) }

func winMark(plies int) mark { return lossMark(plies) - 1 }

func (m mark) value() game.Value {
	switch {
	case m > 0:
		return game.Value{Result: game.Draw}
	case m%2 == 0:
		return game.Value{Result: game.Loss, Plies: int(-m / 2)}
	}
	return game.Value{Result: game.Win, Plies: int(-m / 2)}
}

// SolveGame lists the states that follow from the starts, and solves them backward from
// those where the game is over. Of the options it minds only Memory, which by default is as
// for chess if GOMEMLIMIT is set. Otherwise it is half of that, since the garbage of the
// game's own functions may double the heap.
func SolveGame[S comparable](ctx context.Context, g game.Game[S], options Options, starts ...S) (*GameTable[S], error) {
	b := gameBuild[S]{GameTable: &GameTable[S]{states: newStateSet[S]()}, limit: options.Memory}
	for _, s := range starts {
		b.add(s)
	}
	ends, err := b.explore(ctx, g)
	if err != nil {
		return nil, err
	}
	return b.GameTable, b.unwind(ctx, ends)
}

// Len returns the number of states.
func (t *GameTable[S]) Len() int { return t.states.len }

// Value returns the value of a state, which is [game.Unknown] if the table lacks it.
func (t *GameTable[S]) Value(s S) game.Value {
	if n, ok := t.states.find(s); ok {
		return t.marks.at(n).value()
	}
	return game.Value{}
}

// States yields the starts, and then the other states, the nearest to them first.
func (t *GameTable[S]) States() iter.Seq[S] {
	return func(yield func(S) bool) {
		t.states.prefetched(t.states.pages...)(func(_ int, s S) bool { return yield(s) })
	}
}

// All yields each of the states with its value.
func (t *GameTable[S]) All() iter.Seq2[S, game.Value] {
	return func(yield func(S, game.Value) bool) {
		for n := 0; n < t.Len() && yield(*t.states.at(n), t.marks.at(n).value()); n++ {
		}
	}
}

// A gameBuild is a table, and what it needs only while it is solved.
type gameBuild[S comparable] struct {
	*GameTable[S]
	arrivals pagedList[arrival]
	latest   pagedList[uint32] // by state, the number of its last arrival

	limit      int64 // in bytes
	heapBefore int64
}

// An arrival is a move, in the chain of those to one state. They are numbered from 1.
type arrival struct{ from, earlier uint32 }

const (
	maxStates = 1 << 29 // so that any distance fits in a mark
	maxMoves  = math.MaxInt32

	// workPerPoll is how many states and moves pass between looks at the context and the memory.
	workPerPoll   = 1 << 12
	movesPerBatch = 1 << 8
)

func (b *gameBuild[S]) add(s S) int {
	n, isNew := b.states.add(s)
	if isNew {
		b.latest.append(0)
	}
	return n
}

// explore follows every move, and returns the states that are won or lost already.
func (b *gameBuild[S]) explore(ctx context.Context, g game.Game[S]) (ends []uint32, err error) {
	var from []uint32 // with to, the moves that wait to be linked
	var to []S
	for n, polled := 0, 0; n < b.Len(); n++ {
		if work := n + b.arrivals.len; work > polled+workPerPoll {
			if err := cmp.Or(ctx.Err(), b.checkRoom(polled == 0)); err != nil {
				return nil, err
			}
			polled = work
		}
		s, result := *b.states.at(n), game.Unknown
		if g.Over != nil {
			result = g.Over(s)
		}
		m := lossMark(0)
		switch result {
		case game.Win:
			m = winMark(0)
		case game.Draw:
			m = 1 // a move that is never refuted
		case game.Unknown:
			for _, next := range g.Moves(s) {
				from, to, m = append(from, uint32(n)), append(to, next), m+1
			}
		}
		if b.marks.append(m); m <= 0 {
			ends = append(ends, uint32(n))
		}
		if len(to) >= movesPerBatch || n == b.Len()-1 {
			b.link(from, to)
			from, to = from[:0], to[:0]
		}
	}
	return ends, nil
}

func (b *gameBuild[S]) link(from []uint32, to []S) {
	for i, s := range b.states.prefetched(to) {
		latest := b.latest.at(b.add(s))
		b.arrivals.append(arrival{from[i], *latest})
		*latest = uint32(b.arrivals.len)
	}
}

// unwind takes back one ply at a time. A move to a loss wins, and a state loses when the
// last of its moves is found to lead to a win.
func (b *gameBuild[S]) unwind(ctx context.Context, decided []uint32) error {
	var earlier []uint32
	for plies := 1; len(decided) > 0; plies++ {
		for _, n := range decided {
			lost := b.marks.at(int(n)).value().Result == game.Loss
			for i := *b.latest.at(int(n)); i != 0; {
				move := *b.arrivals.at(int(i - 1))
				i = move.earlier
				switch m := b.marks.at(int(move.from)); {
				case *m <= 0:
				case lost:
					*m, earlier = winMark(plies), append(earlier, move.from)
				case *m == 1:
					*m, earlier = lossMark(plies), append(earlier, move.from)
				default:
					*m--
				}
			}
		}
		decided, earlier = earlier, decided[:0]
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func defaultGameMemory() int64 {
	if debug.SetMemoryLimit(-1) <= processMemory() {
		return DefaultMemory()
	}
	return DefaultMemory() / 2
}

// checkRoom also watches the heap, since a state may point to more than it holds.
func (b *gameBuild[S]) checkRoom(first bool) error {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	heap := int64(live[0].Value.Uint64())
	if first {
		b.heapBefore, b.limit = heap, cmp.Or(b.limit, defaultGameMemory())
	}
	used := b.states.bytes() + b.marks.bytes() + b.arrivals.bytes() + b.latest.bytes()
	switch {
	case max(used, heap-b.heapBefore) > b.limit:
		return fmt.Errorf("%w: its first %d states fill the %d MiB that its table may take", ErrTooLarge, b.Len(), mebibytes(b.limit))
	case b.Len() > maxStates || b.arrivals.len > maxMoves:
		return fmt.Errorf("%w: it has over %d states or %d moves", ErrTooLarge, maxStates, maxMoves)
	}
	return nil
}
