package graph

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/positions"
)

const (
	wholeStates = 4 // every game of up to so many states is asked
	randomGames = 5000
	maxBatch    = 10_000

	// maxChain is over the depth of 1,000 plies that searches often have.
	maxChain = 1100
)

// Domain returns every small game in two orders of moves, then random games, nests of cycles
// and long chains. Every numbering of a small game is among them, and so every order of
// queries. With ends, it adds games in which states are over with a result.
func Domain(ctx context.Context, ends bool) harness.Domain[*Query] {
	random := rand.New(rand.NewPCG(1, 1))
	games := slices.Collect(everyGame(wholeStates))
	for _, g := range games {
		if slices.ContainsFunc(g.successors(), func(next []int) bool { return len(next) > 1 }) {
			g.Moves = slices.Clone(g.Moves)
			slices.Reverse(g.Moves)
			games = append(games, g)
		}
	}
	for range randomGames {
		games = append(games, randomGame(random, 5+random.IntN(8)))
		if ends {
			games = append(games, randomGame(random, 1+random.IntN(8)).withEnds(random))
		}
	}
	games = slices.Concat(games, nests(random), chains(random))

	var sample []*Query
	return harness.Domain[*Query]{
		Size: len(games), MaxBatch: maxBatch, Complexity: complexity, Simpler: Simpler(ctx),
		Sample: func() []*Query { return harness.SimplestFirst(sample, complexity) },
		Batches: func(yield func([]*Query, error) bool) {
			for batch := range slices.Chunk(games, maxBatch) {
				queries, err := queriesOf(ctx, batch)
				for i := 0; err == nil && i < len(queries); i += 37 {
					sample = append(sample, queries[i])
				}
				if !yield(queries, err) {
					return
				}
			}
		},
	}
}

// complexity counts states first, then moves, then ends.
func complexity(q *Query) uint32 {
	return uint32(min(q.States, 1<<12-1)<<20 | min(len(q.Moves), 1<<16-1)<<4 | min(len(q.Ends), 1<<4-1))
}

// Simpler returns a [harness.Domain.Simpler] for games.
func Simpler(ctx context.Context) func(*Query) iter.Seq[*Query] {
	return func(q *Query) iter.Seq[*Query] {
		return func(yield func(*Query) bool) {
			offer := func(g Game) bool {
				simpler, err := NewQuery(ctx, g)
				return err == nil && yield(simpler)
			}
			// Where only the depth matters, the longest line fails alone.
			longest := slices.MaxFunc(q.Right, func(a, b game.Value) int { return a.Plies - b.Plies }).Plies
			if longest == len(q.Moves) || offer(chain(longest+1)) {
				q.smaller()(offer)
			}
		}
	}
}

// everyGame yields every game of up to so many states, with each move at most once.
func everyGame(most int) iter.Seq[Game] {
	return func(yield func(Game) bool) {
		for n := 1; n <= most; n++ {
			for set := range 1 << (n * n) {
				g := contest.Graph{States: n}
				for i := range n * n {
					if set>>i&1 != 0 {
						g.Moves = append(g.Moves, [2]int{i/n + 1, i%n + 1})
					}
				}
				if !yield(Game{Graph: g}) {
					return
				}
			}
		}
	}
}

// randomGame has few moves, since nearly every dense game is all draws. Some come twice.
func randomGame(random *rand.Rand, states int) Game {
	g := contest.Graph{States: states}
	for range states + random.IntN(states+1) {
		g.Moves = append(g.Moves, [2]int{1 + random.IntN(states), 1 + random.IntN(states)})
	}
	return Game{Graph: g}
}

// Decode turns any bytes into a game. The first gives the number of states, and each later
// pair a move or, now and then, an end.
func Decode(data []byte) Game {
	source := positions.NewSource(data)
	g := Game{contest.Graph{States: 1 + source.Choose(16)}, make(map[int]game.Result)}
	for !source.Spent() && len(g.Moves) < 64 {
		if from, to := 1+source.Choose(g.States), source.Choose(256); to < 240 {
			g.Moves = append(g.Moves, [2]int{from, 1 + to%g.States})
		} else {
			g.Ends[from] = game.Win + game.Result(to%3)
		}
	}
	for _, move := range g.Moves {
		delete(g.Ends, move[0])
	}
	return g
}

// withEnds gives a result to some of the states that have no move.
func (g Game) withEnds(random *rand.Rand) Game {
	g.Ends = make(map[int]game.Result)
	for s, next := range g.successors() {
		if s > 0 && next == nil && random.IntN(4) > 0 {
			g.Ends[s] = game.Win + game.Result(random.IntN(3))
		}
	}
	return g
}

// shuffled returns the same game with other numbers, and its moves in another order.
func (g Game) shuffled(random *rand.Rand) Game {
	numbers := random.Perm(g.States)
	g = g.renumbered(g.States, func(s int) int { return numbers[s-1] + 1 })
	g.Moves = harness.Draw(random, g.Moves, len(g.Moves))
	return g
}

// chain returns the game in which each state but the last has one move, to the next.
func chain(states int) Game {
	g := contest.Graph{States: states}
	for s := 1; s < states; s++ {
		g.Moves = append(g.Moves, [2]int{s, s + 1})
	}
	return Game{Graph: g}
}

func chains(random *rand.Rand) (games []Game) {
	for states := maxChain; states > wholeStates; states /= 2 {
		games = append(games, chain(states), chain(states).shuffled(random))
	}
	slices.Reverse(games)
	return games
}

// nest returns a chain with moves back. The winner gains nothing by them, and the loser has
// them only in the first so many states, where they may save a draw.
func nest(random *rand.Rand, states, loose int) Game {
	g := chain(states)
	for s := 2; s < states; s++ {
		if wins := (states-s)%2 == 1; (wins || s <= loose) && random.IntN(3) > 0 {
			g.Moves = append(g.Moves, [2]int{s, 1 + random.IntN(s)})
		}
	}
	return g
}

func nests(random *rand.Rand) (games []Game) {
	for i := range 500 {
		states := 5 + i/20
		games = append(games, nest(random, states, random.IntN(states)).shuffled(random))
	}
	return games
}
