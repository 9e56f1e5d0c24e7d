package fuzz_test

import (
	"context"
	"errors"
	"fmt"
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
func moveProperty(draw func(context.Context, []byte) agreement.Series, runs, least int, holds func(*agreement.Solvers, game.Position) error) solverProperty {
	p := solverProperty{
		draw: draw, runs: runs,
		saw: caseTally{}, needed: caseTally{"check": least, "capture": least, "promotion": least, "en passant": least},
	}
	p.MovesOnly = true
	p.Holds = func(_ context.Context, solvers *agreement.Solvers, q agreement.Query) error {
		moves := solvers.Referee.Moves(q.Position)
		board := q.Position.Board()
		p.saw.countIf("check", solvers.Referee.InCheck(q.Position))
		p.saw.countIf("capture", slices.ContainsFunc(moves, func(m game.Move) bool { return board[m.To] != 0 }))
		p.saw.countIf("promotion", slices.ContainsFunc(moves, func(m game.Move) bool { return m.Promotion != 0 }))
		p.saw.countIf("en passant", positions.RightCounts(solvers.Referee, q.Position))
		return holds(solvers, q.Position)
	}
	return p
}

func TestPropertyMoveGeneratorsAgree(t *testing.T) {
	moveProperty(agreement.InventedMoves.Decode, 100, 200, (*agreement.Solvers).CompareMoves).test(t)
}

func TestPropertyLibraryAgrees(t *testing.T) {
	var p solverProperty
	p = moveProperty(drawPositions(100, 5), 40, 100, func(solvers *agreement.Solvers, position game.Position) error {
		scope, err := solvers.CompareLibrary(position)
		p.saw.countIf("all moves judged", scope == oracle.AllMoves)
		p.saw.countIf("king's moves judged", scope == oracle.KingMoves)
		return err
	})
	p.needed["all moves judged"], p.needed["king's moves judged"] = 500, 500
	p.test(t)
}

func TestPropertyLibraryAgreesOnCastling(t *testing.T) {
	var p solverProperty
	p = moveProperty(drawCastlings(100, game.MaxMen), 40, 0, func(solvers *agreement.Solvers, position game.Position) error {
		moves := solvers.Referee.Moves(position)
		scope, err := solvers.CompareLibrary(position)
		for _, way := range solvers.Rules.Castlings(position.Turn()) {
			if position.Castling().Has(way.RookFrom) && scope == oracle.AllMoves {
				castles := slices.Contains(moves, game.Move{From: way.KingFrom, To: way.KingTo})
				p.saw.countIf("castling allowed", castles)
				p.saw.countIf("castling prevented", !castles)
			}
		}
		return err
	})
	p.needed["castling allowed"], p.needed["castling prevented"] = 200, 100
	p.test(t)
}

// drawCastlings is [drawPositions], with rights to castle where there is room for them.
func drawCastlings(n, most int) func(context.Context, []byte) agreement.Series {
	return func(ctx context.Context, data []byte) agreement.Series {
		c, s := drawPositions(n, most)(ctx, data), positions.NewSource(data).Stretch(4*n)
		for i, q := range c.Queries {
			c.Queries[i].Position = positions.WithCastling(s, c.Solvers.Referee, q.Position)
		}
		return c
	}
}

// Passing the move leaves a position legal unless the side to move is in check.
func TestPropertyEnginesRefuseTheSamePositions(t *testing.T) {
	moveProperty(agreement.InventedMoves.Decode, 30, 50, func(solvers *agreement.Solvers, p game.Position) error {
		passed := imageOf(p, p.Turn().Other(), func(m game.Man) game.Man { return m })
		_, errRetro := solvers.Tables.Moves(passed)
		_, errMinimax := searchOf(solvers).Moves(passed)
		refusals := []error{errRetro, errMinimax, solvers.Referee.Legal(passed)}
		inCheck := solvers.Referee.InCheck(p)
		if slices.ContainsFunc(refusals, func(err error) bool { return errors.Is(err, game.ErrIllegal) != inCheck }) {
			return fmt.Errorf("with the other side to move, retro, minimax and oracle say %v", refusals)
		}
		return nil
	}).test(t)
}

func TestPropertyUnmovesInvertMoves(t *testing.T) {
	t.Run("built in", moveProperty(drawPositions(50, 5), 10, 10, unmovesInvertMoves).test)
	t.Run("invented", moveProperty(agreement.InventedMoves.Decode, 10, 10, unmovesInvertMoves).test)
}

func unmovesInvertMoves(solvers *agreement.Solvers, p game.Position) error {
	p = p.WithEnPassant(game.Move{}).WithCastling(0) // an un-move restores no right
	for _, next := range quietSuccessors(solvers.Referee, p) {
		if earlier, err := solvers.Tables.Predecessors(next); err != nil || !slices.Contains(earlier, p) {
			return fmt.Errorf("no un-move leads back from %s (%v)", solvers.Rules.FEN(next), err)
		}
	}
	earlier, err := solvers.Tables.Predecessors(p)
	for _, before := range earlier {
		if solvers.Referee.Legal(before) != nil || !slices.Contains(quietSuccessors(solvers.Referee, before), p) {
			return fmt.Errorf("no move leads here from the un-move %s", solvers.Rules.FEN(before))
		}
	}
	return err
}

// quietSuccessors keep the material, and have no en passant right.
func quietSuccessors(referee *oracle.Referee, p game.Position) (successors []game.Position) {
	for _, move := range referee.Moves(p) {
		if next, err := referee.Play(p, move); err == nil && next.Material() == p.Material() {
			successors = append(successors, next.WithEnPassant(game.Move{}))
		}
	}
	return successors
}

func TestPropertyNotationRoundTrips(t *testing.T) {
	t.Run("built in", moveProperty(drawPositions(50, 5), 10, 10, notationRoundTrips).test)
	t.Run("invented", moveProperty(agreement.InventedMoves.Decode, 5, 5, notationRoundTrips).test)
}

func notationRoundTrips(solvers *agreement.Solvers, p game.Position) error {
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
