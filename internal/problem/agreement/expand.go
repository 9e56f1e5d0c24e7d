package agreement

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// An Expansion returns the queries to ask about a position.
type Expansion func(ctx context.Context, s *positions.Source, solvers *Solvers, start game.Position) []Query

func asked(list ...game.Position) []Query {
	return harness.Map(list, func(p game.Position) Query { return Query{Position: p} })
}

// neighbours asks about the start, and a few positions that are a move or a step away.
func neighbours(_ context.Context, s *positions.Source, solvers *Solvers, start game.Position) []Query {
	list := []game.Position{start}
	for range 2 {
		p := list[len(list)-1]
		if moves := solvers.Referee.Moves(p); len(moves) > 0 {
			if next, err := solvers.Referee.Play(p, positions.Pick(s, moves...)); err == nil {
				list = append(list, next)
			}
		}
	}
	return asked(append(list, positions.Nearby(s, solvers.Referee, start))...)
}

// NearTheEnd first asks about the last plies of best play, which a search decides within a
// small budget and which leave their bounds in its memo, and then about the neighbours.
func NearTheEnd(ctx context.Context, s *positions.Source, solvers *Solvers, start game.Position) []Query {
	line := solvers.decisiveLine(ctx, start)
	line = line[max(len(line)-2-s.Choose(6), 0):]
	if s.Choose(2) == 0 {
		slices.Reverse(line)
	}
	return append(asked(line...), neighbours(ctx, s, solvers, start)...)
}

// deepest asks about the longest win or loss with the same side to move as the start. Then it
// asks about the wins and losses beside best play, which show what that has left in the memo.
func deepest(ctx context.Context, _ *positions.Source, solvers *Solvers, start game.Position) []Query {
	var list []game.Position
	for _, p := range solvers.BestLine(ctx, solvers.deepestLike(ctx, start)) {
		choices, _ := solver.Rank(solvers.Referee, p, solver.ProbeOf(ctx, solvers.Tables)) // p brings out any error
		list = append(list, p)
		for _, c := range choices {
			if c.Value.Result != game.Draw && c.Next.Material() == p.Material() {
				list = append(list, c.Next)
			}
		}
	}
	return asked(append(list, start)...)
}

// Repeating starts a game a few plies before the end of best play, within reach of the
// recount. It asks about the last two positions, and about the last with less history.
func Repeating(ctx context.Context, s *positions.Source, solvers *Solvers, start game.Position) []Query {
	line := solvers.decisiveLine(ctx, start)
	start = line[max(len(line)-1-positions.Pick(s, 1, 1, 3, 3, 5, 5, 2, 4, 7), 0)]
	line = positions.InventGame(s, solvers.Referee, start, func(p game.Position) game.Move {
		_, best, _ := solvers.Implied(ctx, p) // after an error, the zero move ends the game
		return best
	})
	var queries []Query
	for ply := max(len(line)-2, 0); ply < len(line); ply++ {
		queries = append(queries, Query{Position: line[ply], History: line[:ply:ply]})
	}
	last := queries[len(queries)-1]
	return append(queries, Query{Position: last.Position, History: last.History[len(last.History)/3:]})
}

// decisiveLine returns best play from p or, since a draw has none, from the deepest position.
func (s *Solvers) decisiveLine(ctx context.Context, p game.Position) []game.Position {
	if line := s.BestLine(ctx, p); len(line) > 1 {
		return line
	}
	return s.BestLine(ctx, s.deepestLike(ctx, p))
}

// deepestLike returns the deepest position with the material and the turn of p, or else p.
func (s *Solvers) deepestLike(ctx context.Context, p game.Position) game.Position {
	table, err := s.Tables.Table(ctx, p.Material())
	if err != nil || s.Referee.Legal(table.Summary(p.Turn()).Deepest) != nil {
		return p
	}
	return table.Summary(p.Turn()).Deepest
}
