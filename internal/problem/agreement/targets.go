package agreement

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/minimax"
)

// A Target is a property, and the way in which any bytes become a series of it.
type Target struct {
	Name string // of its fuzz function
	Property

	decode func(context.Context, *positions.Source) Series

	// encode returns the input that starts with a position under BuiltIn()[rules],
	// if there is one. It is nil for a target that invents its rules.
	encode func(rules int, p game.Position) (data []byte, ok bool)
}

// The targets.
var (
	// SolversAgree compares retro and minimax on a position of king and pawn
	// against king. The domain is small so that one memo soon holds it all.
	SolversAgree = Target{"FuzzSolversAgree", Property{Holds: solversAgree}, decodeKPK, encodeKPK}

	// OneMemo does so on a series of neighbouring positions of any three men.
	OneMemo = Target{"FuzzOneMemo", Property{Holds: solversAgree}, decodeSeries, encodeUpTo(3)}

	// Histories compares minimax with a plain recount at the end of a game.
	Histories = Target{"FuzzHistories", Property{Holds: historyCounts}, decodeGame, encodeUpTo(3)}

	// LibraryAgrees compares the move generators with the chess library.
	LibraryAgrees = Target{"FuzzLibraryAgrees", Property{Holds: libraryAgrees, MovesOnly: true}, decodeInteracting, encodeUpTo(5)}

	// Castling compares retro, minimax and oracle on up to four men with rights to castle.
	Castling = Target{"FuzzCastling", Property{Holds: allAgree, Budget: minimax.Options{MaxNodes: 2_000}}, decodeCastling, encodeUpTo(3)}

	// InventedRules compares retro, minimax and oracle on three invented men. Its
	// budget leaves the deepest positions unknown, as more rules find more faults.
	InventedRules = Target{"FuzzInventedRules", Property{Holds: allAgree, Budget: minimax.Options{MaxNodes: 20_000}}, inventLines, nil}

	// InventedTables compares retro and oracle on the values of four invented men.
	InventedTables = Target{"FuzzInventedTables", Property{Holds: valueFollows}, inventTable, nil}

	// InventedMoves compares the move generators on four and five invented men.
	InventedMoves = Target{"FuzzInventedMoves", Property{Holds: movesAgree, MovesOnly: true}, inventInteracting, nil}

	targets = []*Target{&SolversAgree, &OneMemo, &Histories, &LibraryAgrees, &Castling, &InventedRules, &InventedTables, &InventedMoves}
)

// Decode returns the series that data stands for.
func (t Target) Decode(ctx context.Context, data []byte) Series {
	return t.decode(ctx, positions.NewSource(data))
}

func (t Target) inventsRules() bool { return t.encode == nil }

// Seeds returns an input for each position of a record that t can start from.
func (t Target) Seeds(r record.Record) (seeds [][]byte) {
	rules := slices.IndexFunc(BuiltIn(), func(solvers *Solvers) bool { return r.Rules == notation.RecordRules(solvers.Rules) })
	if rules < 0 || t.inventsRules() {
		return nil
	}
	queries, _ := Recall(BuiltIn()[rules].Referee, r) // a record about other things has no positions
	for _, q := range queries {
		if data, ok := t.encode(rules, q.Position); ok {
			seeds = append(seeds, data)
		}
	}
	return seeds
}

func solversAgree(ctx context.Context, solvers *Solvers, q Query) error {
	_, err := solvers.CompareValues(ctx, q.Position)
	return err
}

func historyCounts(ctx context.Context, solvers *Solvers, q Query) error {
	_, err := solvers.CompareHistory(ctx, q.Position, q.History)
	return err
}

func libraryAgrees(_ context.Context, solvers *Solvers, q Query) error {
	_, err := solvers.CompareLibrary(q.Position)
	return err
}

func movesAgree(_ context.Context, solvers *Solvers, q Query) error {
	return solvers.CompareMoves(q.Position)
}

func valueFollows(ctx context.Context, solvers *Solvers, q Query) error {
	return solvers.CompareSuccessors(ctx, q.Position)
}

func allAgree(ctx context.Context, solvers *Solvers, q Query) error {
	return cmp.Or(movesAgree(ctx, solvers, q), valueFollows(ctx, solvers, q), solversAgree(ctx, solvers, q))
}
