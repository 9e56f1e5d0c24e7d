package agreement

import (
	"context"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// BuiltIn returns the solvers of the built-in rules, which all cases share.
var BuiltIn = sync.OnceValue(func() []*Solvers {
	berolina, err := game.LoadRules("berolina")
	if err != nil {
		panic(err)
	}
	return []*Solvers{NewSolvers(game.Forward()), NewSolvers(game.Chess()), NewSolvers(berolina)}
})

// kpkRules is how many of the built-in rules decodeKPK chooses from.
const kpkRules = 2

var kpk = sync.OnceValue(contest.Material)

func decodeKPK(_ context.Context, s *positions.Source) Series {
	solvers := BuiltIn()[s.Choose(kpkRules)]
	return seriesOf(solvers, mustPlace(s, solvers, kpk()))
}

func encodeKPK(rules int, p game.Position) ([]byte, bool) {
	return append([]byte{byte(rules)}, positions.PositionBytes(p)...), rules < kpkRules && p.Material() == kpk()
}

// decodeUpTo returns a position of three to most men under built-in rules.
func decodeUpTo(s *positions.Source, most int) (*Solvers, game.Position) {
	solvers := positions.Pick(s, BuiltIn()...)
	return solvers, mustPlace(s, solvers, positions.InventMaterial(s, solvers.Rules, 3, most))
}

func encodeUpTo(most int) func(int, game.Position) ([]byte, bool) {
	return func(rules int, p game.Position) ([]byte, bool) {
		material := positions.MaterialBytes(BuiltIn()[rules].Rules, p.Material())
		return slices.Concat([]byte{byte(rules)}, material, positions.PositionBytes(p)), 3 <= p.Len() && p.Len() <= most
	}
}

// mustPlace is for built-in rules, under which most placements are legal.
func mustPlace(s *positions.Source, solvers *Solvers, m game.Material) game.Position {
	position, ok := positions.Invent(s, solvers.Referee, m)
	if !ok {
		panic("the referee calls every position illegal")
	}
	return position
}

func seriesOf(solvers *Solvers, positions ...game.Position) Series {
	c := Series{solvers, make([]Query, len(positions))}
	for i, position := range positions {
		c.Queries[i].Position = position
	}
	return c
}

func decodeSeries(_ context.Context, s *positions.Source) Series {
	const longest = 12
	solvers, first := decodeUpTo(s, 3)
	list := []game.Position{first}
	for len(list) < longest && !s.Spent() {
		list = append(list, positions.Nearby(s, solvers.Referee, positions.Pick(s, list...)))
	}
	return seriesOf(solvers, list...)
}

// decodeGame starts a game a few plies before the end of the best line, within
// reach of the recount, and asks about its last two positions in turn.
func decodeGame(ctx context.Context, s *positions.Source) Series {
	solvers, start := decodeUpTo(s, 3)
	line := solvers.BestLine(ctx, start)
	for tries := s.Choose(8); len(line) == 1 && tries > 0; tries-- { // no history changes a draw
		solvers, start = decodeUpTo(s, 3)
		line = solvers.BestLine(ctx, start)
	}
	start = line[max(len(line)-1-positions.Pick(s, 1, 1, 3, 3, 5, 5, 2, 4, 7), 0)]
	line = positions.InventGame(s, solvers.Referee, start, func(position game.Position) game.Move {
		_, best, _ := solvers.Implied(ctx, position) // after an error, the zero move ends the game
		return best
	})
	c := Series{Solvers: solvers}
	for ply := max(len(line)-2, 0); ply < len(line); ply++ {
		c.Queries = append(c.Queries, Query{Position: line[ply], History: line[:ply:ply]})
	}
	return c
}

func decodeInteracting(_ context.Context, s *positions.Source) Series {
	solvers, position := decodeUpTo(s, 5)
	return seriesOf(solvers, positions.WithCastling(s, solvers.Referee, positions.Interacting(s, solvers.Referee, position)))
}

// decodeCastling returns a position that may have rights to castle, and those one
// ply on, in which a right has been used, lost or kept.
func decodeCastling(_ context.Context, s *positions.Source) Series {
	solvers, position := decodeUpTo(s, 4)
	list := []game.Position{positions.WithCastling(s, solvers.Referee, position)}
	for _, move := range solvers.Referee.Moves(list[0]) {
		if next, err := solvers.Referee.Play(list[0], move); err == nil {
			list = append(list, next)
		}
	}
	return seriesOf(solvers, list...)
}

// inventLines takes a few positions at random, and the last plies of their best
// lines, which a search can decide within a small budget.
func inventLines(ctx context.Context, s *positions.Source) Series {
	const lines, lastPlies = 8, 8
	solvers := NewSolvers(positions.InventRules(s))
	material := positions.InventMaterial(s, solvers.Rules, 3, 3)
	c := InteractingSeries(s, solvers, lines, func(*positions.Source) game.Material { return material })
	for _, q := range c.Queries {
		line := solvers.BestLine(ctx, q.Position)
		c.Queries = append(c.Queries, seriesOf(solvers, line[max(len(line)-lastPlies, 1):]...).Queries...)
	}
	return c
}

func inventTable(_ context.Context, s *positions.Source) Series {
	solvers := NewSolvers(positions.InventRules(s))
	material := positions.InventMaterial(s, solvers.Rules, 4, 4)
	return InteractingSeries(s, solvers, 1000, func(*positions.Source) game.Material { return material })
}

func inventInteracting(_ context.Context, s *positions.Source) Series {
	solvers := NewSolvers(positions.InventRules(s))
	return InteractingSeries(s, solvers, 100, func(s *positions.Source) game.Material {
		return positions.InventMaterial(s, solvers.Rules, 4, 5)
	})
}

// InteractingSeries returns a series of many positions, each through [positions.Interacting]. Some have
// rights to castle, where the material has the men for them.
func InteractingSeries(s *positions.Source, solvers *Solvers, count int, material func(*positions.Source) game.Material) Series {
	const bytesEach = 24
	s = s.Stretch(count * bytesEach)
	var list []game.Position
	for range count {
		if position, ok := positions.Invent(s, solvers.Referee, material(s)); ok {
			position = positions.Interacting(s, solvers.Referee, position)
			if castling := positions.WithCastling(s, solvers.Referee, position); s.Choose(2) == 1 && castling.Material() == position.Material() {
				position = castling
			}
			list = append(list, position)
		}
	}
	return seriesOf(solvers, list...)
}
