package agreement

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// The properties of the fuzz targets. Records have their names, which therefore stay.
var (
	SameMoves  = Property{Name: "moves", Holds: movesAgree, MovesOnly: true}
	SameValues = Property{Name: "values", Holds: valuesAgree, Budget: minimax.Options{MaxNodes: 500}}
	SameClocks = Property{Name: "clock", Holds: clocksAgree, Budget: minimax.Options{MaxNodes: 1000}}

	HistoryCounts = Property{Name: "history", Holds: historyCounts, Budget: minimax.Options{MaxNodes: 5000}}

	longSearch = Property{Name: "long-search", Holds: searchesAgree, Budget: minimax.Options{MaxNodes: 50_000}}
	fullSearch = Property{Name: "full-search", Holds: valuesAgree}

	sweeps        = Property{Name: "sweep", Holds: sweepAgrees(false)}
	sweepsClock   = Property{Name: "sweep-clock", Holds: sweepAgrees(true)}
	storedTables  = Property{Name: "stored", Holds: storedAgrees(false)}
	storedDTZ     = Property{Name: "stored-dtz", Holds: storedAgrees(true)}
	proved        = Property{Name: "proof", Holds: checkerProves(false)}
	provedDTZ     = Property{Name: "proof-dtz", Holds: checkerProves(true)}
	provedPlainly = Property{Name: "plain-proof", Holds: plainCheckerProves}

	properties = []Property{
		SameMoves, SameValues, SameClocks, HistoryCounts, longSearch, fullSearch,
		sweeps, sweepsClock, storedTables, storedDTZ, proved, provedDTZ, provedPlainly,
	}
)

func movesAgree(_ context.Context, s *Solvers, q Query) error {
	lists := s.listMoves(q.Position)
	if err := s.compareLists(q.Position, lists); err != nil {
		return err
	}
	_, err := s.askLibrary(q.Position, lists)
	return cmp.Or(err, s.compareRefusals(q.Position), s.compareUnmoves(q.Position))
}

// compareRefusals passes the move, which is legal unless the side to move is in check.
func (s *Solvers) compareRefusals(p game.Position) error {
	passed, err := game.NewPosition(p.Turn().Other(), slices.Collect(p.Men())...)
	if err != nil {
		return err
	}
	lists, inCheck := s.listMoves(passed), s.Referee.InCheck(p)
	lists[len(lists)-1].err = s.Referee.Legal(passed)
	if slices.ContainsFunc(lists, func(l moveList) bool { return errors.Is(l.err, game.ErrIllegal) != inCheck }) {
		return s.disagreement(Moves, passed, lists.answers()...)
	}
	return nil
}

// compareUnmoves requires that retro takes back the referee's first and last moves from p,
// if they are quiet, and takes back only legal moves to p.
func (s *Solvers) compareUnmoves(p game.Position) error {
	p = p.WithEnPassant(game.Move{}).WithCastling(0) // an un-move restores no right
	play := func(p game.Position, move game.Move) game.Position {
		next, _ := s.Referee.Play(p, move) // zero after an illegal move
		return next.WithEnPassant(game.Move{})
	}
	moves := s.Referee.Moves(p)
	for i, move := range moves {
		if 0 < i && i < len(moves)-1 || play(p, move).Material() != p.Material() {
			continue
		}
		if earlier, err := s.Tables.Predecessors(play(p, move)); err != nil || !slices.Contains(earlier, p) {
			return errors.Join(fmt.Errorf("no un-move takes back %v", move), err)
		}
	}
	earlier, err := s.Tables.Predecessors(p)
	for _, before := range earlier {
		if play(before, game.Move{From: vacated(before, p), To: vacated(p, before)}) != p {
			return fmt.Errorf("no move leads here from the un-move %s", s.Rules.FEN(before))
		}
	}
	return err
}

// vacated returns a square that has a man in p and none in next.
func vacated(p, next game.Position) game.Square {
	for man := range p.Men() {
		if _, stays := next.At(man.Square); !stays {
			return man.Square
		}
	}
	return 0
}

func valuesAgree(ctx context.Context, s *Solvers, q Query) error {
	if err := cmp.Or(s.CompareMoves(q.Position), s.CompareSuccessors(ctx, q.Position)); err != nil {
		return err
	}
	_, err := s.CompareValues(ctx, q.Position)
	return err
}

func clocksAgree(ctx context.Context, s *Solvers, q Query) error {
	if !s.hasDTZ(ctx, q.Position) {
		return nil
	}
	_, err := s.CompareClocks(ctx, q.Position)
	return err
}

func searchesAgree(ctx context.Context, s *Solvers, q Query) error {
	return cmp.Or(valuesAgree(ctx, s, q), clocksAgree(ctx, s, q))
}

// hasDTZ is false under rules whose clock can be reset for ever.
func (s *Solvers) hasDTZ(ctx context.Context, p game.Position) bool {
	_, err := s.Tables.DTZ().Probe(ctx, p)
	return !errors.Is(err, retro.ErrNoDTZ)
}

func historyCounts(ctx context.Context, s *Solvers, q Query) error {
	_, err := s.CompareHistory(ctx, q.Position, q.History)
	return err
}
