package graph

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

// A Game is a graph, in which some states may be over with a result. Only a Go solver can
// be asked about one that has such ends.
type Game struct {
	contest.Graph
	Ends map[int]game.Result // of states with no move
}

// Rules returns the game as the solvers take it. Each call of Moves gives a new slice,
// which a solver under test is free to sort.
func (g Game) Rules() game.Game[int] {
	next := g.successors()
	return game.Game[int]{
		Moves: func(s int) []int { return slices.Clone(next[s]) },
		Over:  func(s int) game.Result { return g.Ends[s] },
	}
}

// successors returns the moves of each state, in the order in which they are listed.
func (g Game) successors() [][]int {
	next := make([][]int, g.States+1)
	for _, move := range g.Moves {
		next[move[0]] = append(next[move[0]], move[1])
	}
	return next
}

// solve returns the proved value of each state.
func (g Game) solve(ctx context.Context) ([]game.Value, error) {
	states := make([]int, g.States)
	for i := range states {
		states[i] = i + 1
	}
	table, err := solver.ProveGame(ctx, g.Rules(), retro.Options{}, states...)
	if err != nil {
		return nil, err
	}
	values := make([]game.Value, g.States)
	for i, s := range states {
		values[i] = table.Value(s)
	}
	return values, nil
}

// String returns the game on one line, such as "3 states: 1>2 2>1 2>3 3=draw".
func (g Game) String() string {
	text := fmt.Appendf(nil, "%d states:", g.States)
	for _, move := range g.Moves {
		text = fmt.Appendf(text, " %d>%d", move[0], move[1])
	}
	for s := 1; s <= g.States; s++ {
		if result, over := g.Ends[s]; over {
			text = fmt.Appendf(text, " %d=%v", s, result)
		}
	}
	return string(text)
}

// parseGame reads what [Game.String] writes.
func parseGame(text string) (Game, error) {
	g := Game{Ends: make(map[int]game.Result)}
	count, rest, _ := strings.Cut(text, "states:")
	_, _ = fmt.Sscan(count, &g.States) // whatever is misread fails the comparison below
	has := func(s int) bool { return 1 <= s && s <= g.States }
	for word := range strings.FieldsSeq(rest) {
		var from, to int
		var end string
		if _, err := fmt.Sscanf(word, "%d>%d", &from, &to); err == nil && has(from) && has(to) {
			g.Moves = append(g.Moves, [2]int{from, to})
		} else if _, err := fmt.Sscanf(word, "%d=%s", &from, &end); err == nil {
			if result, ok := contest.ParseResult(end); ok {
				g.Ends[from] = result
			}
		}
	}
	if !has(1) || has(contest.MaxGraphStates+1) || g.String() != strings.Join(strings.Fields(text), " ") {
		return Game{}, fmt.Errorf(`%.40q is not a game such as "3 states: 1>2 2>1 2>3"`, text)
	}
	return g, nil
}

// graphviz draws the game with its values, and the states that were answered wrongly in red.
func (q *Query) graphviz(given *Answer) string {
	text := []byte("digraph {\n")
	for i, right := range q.Right {
		if given != nil && i < len(given.Values) && !given.agrees(i, right) {
			text = fmt.Appendf(text, "  %d [label=\"%[1]d: %v, not %s\", color=red]\n", i+1, right, given.word(i))
		} else {
			text = fmt.Appendf(text, "  %d [label=\"%[1]d: %v\"]\n", i+1, right)
		}
	}
	for _, move := range q.Moves {
		text = fmt.Appendf(text, "  %d -> %d\n", move[0], move[1])
	}
	return string(text) + "}\n"
}

// smaller yields games with fewer states, moves or ends, the boldest cuts first.
func (g Game) smaller() iter.Seq[Game] {
	return func(yield func(Game) bool) {
		for size := g.States / 2; size > 0; size /= 2 {
			for first := 1; first+size-1 <= g.States; first += size {
				if !yield(g.without(first, size)) {
					return
				}
			}
		}
		for size := (len(g.Moves) + 1) / 2; size > 0; size /= 2 {
			for first := 0; first+size <= len(g.Moves); first += size {
				if !yield(Game{contest.Graph{States: g.States, Moves: slices.Concat(g.Moves[:first], g.Moves[first+size:])}, g.Ends}) {
					return
				}
			}
		}
		// Skipping two plies keeps the result of a forced line, which skipping one reverses.
		for s, next := range g.successors() {
			if len(next) != 1 || next[0] == s {
				continue
			}
			if !yield(g.diverted(s, next[0]).without(s, 1)) {
				return
			}
			if i := slices.IndexFunc(g.Moves, func(move [2]int) bool { return move[0] == next[0] }); !yield(g.diverted(s, g.Moves[max(i, 0)][1]).without(s, 1)) {
				return
			}
		}
		if len(g.Ends) > 0 {
			yield(Game{Graph: g.Graph})
		}
	}
}

// without returns the game less so many states, and their moves.
func (g Game) without(first, count int) Game {
	return g.renumbered(g.States-count, func(s int) int {
		switch {
		case s < first:
			return s
		case s < first+count:
			return 0
		}
		return s - count
	})
}

// renumbered gives each state a new number, and drops those that get 0.
func (g Game) renumbered(states int, number func(int) int) Game {
	h := Game{contest.Graph{States: states}, make(map[int]game.Result)}
	for _, move := range g.Moves {
		if from, to := number(move[0]), number(move[1]); from != 0 && to != 0 {
			h.Moves = append(h.Moves, [2]int{from, to})
		}
	}
	for s, result := range g.Ends {
		if s = number(s); s != 0 {
			h.Ends[s] = result
		}
	}
	return h
}

// diverted returns the game in which the moves to one state lead to another.
func (g Game) diverted(from, to int) Game {
	g.Moves = slices.Clone(g.Moves)
	for i, move := range g.Moves {
		if move[1] == from {
			g.Moves[i][1] = to
		}
	}
	return g
}
