package fuzz_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/oracle"
)

// moveProperty returns a property that needs no values. Its cases must include
// each special kind of move at least so often.
func moveProperty(rules rulesGen, runs, least int, holds func(context.Context, *agreement.Solvers, agreement.Query) error) solverProperty {
	p := solverProperty{
		rules: rules, queries: mixedEndings(100, game.MaxMen), runs: runs,
		saw: caseTally{}, needed: caseTally{"check": least, "capture": least, "promotion": least, "en passant": least},
	}
	p.MovesOnly = true
	p.Holds = func(ctx context.Context, solvers *agreement.Solvers, q agreement.Query) error {
		moves := solvers.Referee.Moves(q.Position)
		board := q.Position.Board()
		p.saw.countIf("check", solvers.Referee.InCheck(q.Position))
		p.saw.countIf("capture", slices.ContainsFunc(moves, func(m game.Move) bool { return board[m.To] != 0 }))
		p.saw.countIf("promotion", slices.ContainsFunc(moves, func(m game.Move) bool { return m.Promotion != 0 }))
		p.saw.countIf("en passant", positions.RightCounts(solvers.Referee, q.Position))
		return holds(ctx, solvers, q)
	}
	return p
}

func TestPropertyMoveGeneratorsAgree(t *testing.T) {
	p := moveProperty(inventedRules, 40, 40, agreement.SameMoves.Holds)
	p.Name = agreement.SameMoves.Name
	p.test(t)
}

func TestPropertyLibraryAgrees(t *testing.T) {
	var p solverProperty
	p = moveProperty(builtInRules, 30, 100, func(ctx context.Context, solvers *agreement.Solvers, q agreement.Query) error {
		opinion, _ := solvers.Referee.LibraryMoves(q.Position) // the property reports this error
		p.saw.countIf("all moves judged", opinion.Scope == oracle.AllMoves)
		p.saw.countIf("king's moves judged", opinion.Scope == oracle.KingMoves)
		for _, way := range solvers.Rules.Castlings(q.Position.Turn()) {
			if q.Position.Castling().Has(way.RookFrom) && opinion.Scope == oracle.AllMoves {
				castles := slices.Contains(opinion.Moves, game.Move{From: way.KingFrom, To: way.KingTo})
				p.saw.countIf("castling allowed", castles)
				p.saw.countIf("castling prevented", !castles)
			}
		}
		return agreement.SameMoves.Holds(ctx, solvers, q)
	})
	p.Name = agreement.SameMoves.Name
	maps.Copy(p.needed, caseTally{"all moves judged": 500, "king's moves judged": 500, "castling allowed": 100, "castling prevented": 15})
	p.test(t)
}

func TestPropertyNotationRoundTrips(t *testing.T) {
	t.Run("built in", moveProperty(builtInRules, 6, 10, notationRoundTrips).test)
	t.Run("invented", moveProperty(inventedRules, 8, 5, notationRoundTrips).test)
}

func notationRoundTrips(_ context.Context, solvers *agreement.Solvers, q agreement.Query) error {
	p := q.Position
	fen := solvers.Rules.FEN(p)
	if back, err := solvers.Rules.ParseFEN(fen); err != nil || back != p {
		return fmt.Errorf("%s reads back as %s (%v)", fen, solvers.Rules.FEN(back), err)
	}
	if back, err := game.ParseMaterial(p.Material().String()); err != nil || back != p.Material() {
		return fmt.Errorf("%v reads back as %v (%v)", p.Material(), back, err)
	}
	if p.Material() == contest.Material() {
		if back, err := contest.ParsePosition(contest.FormatPosition(p)); err != nil || back != p {
			return fmt.Errorf("%s reads back as %s (%v)", contest.FormatPosition(p), solvers.Rules.FEN(back), err)
		}
	}
	for _, move := range solvers.Referee.Moves(p) {
		san, err := notation.SAN(solvers.Referee, p, move)
		if err != nil {
			return err
		}
		for _, text := range []string{san, move.String()} {
			if back, err := notation.ParseMove(solvers.Referee, p, text); err != nil || back != move {
				return fmt.Errorf("%s, for %v, reads back as %v (%v)", text, move, back, err)
			}
		}
	}
	return nil
}
