package trial

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/invent"
	"github.com/crosscheck/crosscheck/internal/panel"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/minimax"
)

// A Target is a property, and the way in which any bytes become a case of it.
type Target struct {
	Name string // of its fuzz function
	Property
	decode       func(context.Context, *invent.Source) Case
	inventsRules bool
}

// Decode returns the case that data stands for.
func (t Target) Decode(ctx context.Context, data []byte) Case {
	return t.decode(ctx, invent.NewSource(data))
}

// The targets.
var (
	// SolversAgree compares retro and minimax on one position of three men.
	SolversAgree = Target{Name: "FuzzSolversAgree", Property: Property{Holds: solversAgree}, decode: onePosition}

	// OneMemo does so on a series of positions, most of them neighbours.
	OneMemo = Target{Name: "FuzzOneMemo", Property: Property{Holds: solversAgree}, decode: series}

	// Histories compares minimax with the literal search at the end of a game.
	Histories = Target{Name: "FuzzHistories", Property: Property{Holds: historyCounts}, decode: history}

	// Library compares the move generators with the chess library.
	Library = Target{Name: "FuzzLibraryAgrees", Property: Property{Holds: libraryAgrees, MovesOnly: true}, decode: tangledPosition}

	// InventedRules compares retro, minimax and oracle on three invented men.
	InventedRules = Target{Name: "FuzzInventedRules", Property: Property{Holds: allAgree, Budget: brief}, decode: inventedEnding, inventsRules: true}

	// InventedMoves compares the move generators on four and five invented men.
	InventedMoves = Target{Name: "FuzzInventedMoves", Property: Property{Holds: movesAgree, MovesOnly: true}, decode: inventedTangles, inventsRules: true}

	targets = []*Target{&SolversAgree, &OneMemo, &Histories, &Library, &InventedRules, &InventedMoves}
)

// brief leaves the deepest positions unknown: trying more rules finds more.
var brief = minimax.Options{MaxNodes: 20_000}

func solversAgree(ctx context.Context, solvers *panel.Panel, q record.Query) error {
	_, err := solvers.CompareSolvers(ctx, q.Position)
	return err
}

func historyCounts(ctx context.Context, solvers *panel.Panel, q record.Query) error {
	_, err := solvers.CompareHistory(ctx, q.Position, q.History)
	return err
}

func libraryAgrees(_ context.Context, solvers *panel.Panel, q record.Query) error {
	_, err := solvers.CompareLibrary(q.Position)
	return err
}

func movesAgree(_ context.Context, solvers *panel.Panel, q record.Query) error {
	return solvers.CompareMoves(q.Position)
}

func allAgree(ctx context.Context, solvers *panel.Panel, q record.Query) error {
	return cmp.Or(solvers.CompareMoves(q.Position), solvers.CompareSuccessors(ctx, q.Position), solversAgree(ctx, solvers, q))
}

// BuiltIn holds the solvers of the built-in rules, whose tables every case shares.
var BuiltIn = sync.OnceValue(func() []*panel.Panel {
	berolina, err := game.LoadRules("berolina")
	if err != nil {
		panic(err)
	}
	return []*panel.Panel{panel.New(game.Forward()), panel.New(game.Chess()), panel.New(berolina)}
})

// Seeds returns an input for each position of a record, as every target that
// does not invent its rules reads it. To a target of three men, a larger position
// is noise.
func Seeds(r record.Record) (seeds [][]byte) {
	rules := slices.IndexFunc(BuiltIn(), func(solvers *panel.Panel) bool {
		return r.Rules != nil && solvers.Rules.Definition() == r.Rules.Definition()
	})
	for _, q := range r.Queries {
		if rules >= 0 && q.Position.Len() >= 3 {
			seeds = append(seeds, slices.Concat(
				[]byte{byte(rules)}, invent.MaterialBytes(r.Rules, q.Position.Material()), invent.PositionBytes(q.Position)))
		}
	}
	return seeds
}

// builtInPosition returns a position of three to most men under built-in rules.
func builtInPosition(s *invent.Source, most int) (*panel.Panel, game.Position) {
	solvers := invent.Pick(s, BuiltIn()...)
	position, ok := invent.Position(s, solvers.Referee, invent.Material(s, solvers.Rules, 3, most))
	if !ok {
		panic("the oracle calls every position illegal")
	}
	return solvers, position
}

func caseOf(solvers *panel.Panel, positions ...game.Position) Case {
	c := Case{solvers, make([]record.Query, len(positions))}
	for i, position := range positions {
		c.Queries[i].Position = position
	}
	return c
}

func onePosition(_ context.Context, s *invent.Source) Case {
	solvers, position := builtInPosition(s, 3)
	return caseOf(solvers, position)
}

func series(_ context.Context, s *invent.Source) Case {
	const longest = 12
	solvers, first := builtInPosition(s, 3)
	positions := []game.Position{first}
	for len(positions) < longest && !s.Spent() {
		positions = append(positions, invent.Nearby(s, solvers.Referee, invent.Pick(s, positions...)))
	}
	return caseOf(solvers, positions...)
}

// history starts its game a few plies before the end of the best line, within
// sight of the literal search, and asks about its last two positions in turn.
func history(ctx context.Context, s *invent.Source) Case {
	solvers, start := builtInPosition(s, 3)
	line := solvers.BestLine(ctx, start)
	for tries := s.Choose(8); len(line) == 1 && tries > 0; tries-- { // no history changes a draw
		solvers, start = builtInPosition(s, 3)
		line = solvers.BestLine(ctx, start)
	}
	start = line[max(len(line)-1-invent.Pick(s, 1, 1, 3, 3, 5, 5, 2, 4, 7), 0)]
	line = invent.Game(s, solvers.Referee, start, func(position game.Position) game.Move {
		_, best, _ := solvers.Implied(ctx, position) // the zero move ends the game
		return best
	})
	c := Case{Panel: solvers}
	for ply := max(len(line)-2, 0); ply < len(line); ply++ {
		c.Queries = append(c.Queries, record.Query{Position: line[ply], History: line[:ply:ply]})
	}
	return c
}

func tangledPosition(_ context.Context, s *invent.Source) Case {
	solvers, position := builtInPosition(s, game.MaxMen)
	return caseOf(solvers, invent.Tangled(s, solvers.Referee, position))
}

// inventedEnding takes a few positions at random, and the last plies of their
// best lines, which the search can decide within its budget.
func inventedEnding(ctx context.Context, s *invent.Source) Case {
	const lines, lastPlies = 8, 8
	solvers := panel.New(invent.Rules(s))
	material := invent.Material(s, solvers.Rules, 3, 3)
	s = s.Stretch(lines * 4)
	var positions []game.Position
	for range lines {
		if position, ok := invent.Position(s, solvers.Referee, material); ok {
			line := solvers.BestLine(ctx, position)
			positions = append(append(positions, position), line[max(len(line)-lastPlies, 1):]...)
		}
	}
	return caseOf(solvers, positions...)
}

func inventedTangles(_ context.Context, s *invent.Source) Case {
	const count, bytesEach = 100, 16
	solvers := panel.New(invent.Rules(s))
	s = s.Stretch(count * bytesEach)
	var positions []game.Position
	for range count {
		if position, ok := invent.Position(s, solvers.Referee, invent.Material(s, solvers.Rules, 4, game.MaxMen)); ok {
			positions = append(positions, invent.Tangled(s, solvers.Referee, position))
		}
	}
	return caseOf(solvers, positions...)
}
