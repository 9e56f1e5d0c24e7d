package minimax

import (
	"cmp"
	"context"

	"github.com/crosscheck/crosscheck/game"
)

// A GameSolver searches any game as a [Solver] does chess, and remembers what it learns.
// It is for one goroutine at a time.
type GameSolver[S comparable] struct {
	game    game.Game[S]
	options Options
	tree    *tree
	visits  int

	// A key holds a state's number where it would hold the men. It has the side to move
	// too, since a closed set must know whose turn it is.
	states  []S
	numbers map[S]men
}

// NewGameSolver returns a solver with an empty memo. The default of MaxNodes is
// [DefaultMaxNodes].
func NewGameSolver[S comparable](g game.Game[S], options Options) *GameSolver[S] {
	s := &GameSolver[S]{game: g, options: Options{
		MaxPlies: min(cmp.Or(max(options.MaxPlies, 0), defaultPlies), limitPlies),
		MaxNodes: cmp.Or(max(options.MaxNodes, 0), DefaultMaxNodes),
		Memory:   cmp.Or(max(options.Memory, 0), maxMemoBytes),
	}}
	s.forget()
	return s
}

func (s *GameSolver[S]) forget() {
	s.tree, s.states, s.numbers = &tree{memo: newMemo(), otherGame: s.expand}, nil, make(map[S]men)
}

// Solve returns the value of a state for the player to move, or the result
// [game.Unknown] if a budget runs out first. The error is that of ctx.
func (s *GameSolver[S]) Solve(ctx context.Context, state S) (game.Value, error) {
	// The states take about as much as the memo, and both triple for a moment as they grow.
	maxBytes := int(min(s.options.Memory/6, maxMemoBytes))
	if s.tree.size() > maxBytes/2 {
		s.forget()
	}
	run := search{tree: s.tree, ctx: ctx, maxPlies: s.options.MaxPlies, maxNodes: s.options.MaxNodes, maxBytes: maxBytes}
	b := run.solve(s.nodeOf(state, 0), run.maxPlies)
	s.visits += run.spent
	if value := b.lower.value(); b.lower == b.upper && value.Plies <= run.maxPlies {
		return value, nil
	}
	return game.Value{}, ctx.Err()
}

// Visits returns the nodes that all queries have spent, as [Options.MaxNodes] counts them.
func (s *GameSolver[S]) Visits() int { return s.visits }

func (s *GameSolver[S]) nodeOf(state S, turn men) node {
	number, met := s.numbers[state]
	if !met {
		number = men(len(s.states))
		s.states, s.numbers[state] = append(s.states, state), number
	}
	n, known := s.tree.intern(key{men: number | turn})
	if known {
		return n
	}
	s.tree.bounds[n] = bounds{lost, winIn(1)}
	if s.game.Over != nil {
		if result := s.game.Over(state); result != game.Unknown {
			s.tree.bounds[n] = exactly(scoreOf(result))
		}
	}
	return n
}

// expand is [tree.expand] for the game.
func (s *GameSolver[S]) expand(n node) []node {
	t, at := s.tree, s.tree.keys[n].men
	t.nodes = t.nodes[:0]
	for _, next := range s.game.Moves(s.states[at&^turnMask]) {
		t.nodes = append(t.nodes, s.nodeOf(next, ^at&turnMask))
	}
	if len(t.nodes) == 0 {
		t.bounds[n] = exactly(lost)
		return nil
	}
	t.link(n, t.nodes)
	return t.next(n)
}
