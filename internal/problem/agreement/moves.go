package agreement

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
)

const (
	movesDrawn = 40_000  // placements for a sample of an ending, and again of all its sub-endings
	movesBatch = 1 << 12 // positions that a goroutine judges at a time
)

// compareMoves compares the move generators in the ending and its sub-endings.
func (r *endingRun) compareMoves(ctx context.Context) error {
	positions, left, err := r.movePositions(ctx)
	if err != nil {
		return err
	}
	sampled := r.material.Len() > exhaustiveMen
	if err := r.compareMovesOf(ctx, positions, sampled, &r.report.Checks); err != nil {
		return err
	}
	if left > 0 {
		const why = "beyond the sample of the sub-endings; --all compares them"
		r.report.Moves.skip(why, left)
		r.report.Library.skip(why, left)
	}
	if r.castling == nil {
		return nil
	}
	return r.compareMovesOf(ctx, r.castling, r.material.Len() > sweptMen, r.report.Castling)
}

func (r *endingRun) compareMovesOf(ctx context.Context, positions []game.Position, sampled bool, checks *Checks) error {
	verdicts, err := inBatches(ctx, positions, movesBatch, r.progress.task(moving), func(ctx context.Context, batch []game.Position, v *moveVerdict) error {
		solvers := r.newSolvers(minimax.Options{})
		for _, p := range batch {
			if err := cmp.Or(ctx.Err(), v.add(solvers, p)); err != nil {
				return err
			}
		}
		return nil
	})
	checks.Moves, checks.Library = &Comparison{Sampled: sampled}, &Comparison{Sampled: sampled}
	for _, v := range verdicts {
		checks.Moves.add(v.byReferee)
		checks.Library.add(v.byLibrary)
	}
	return err
}

// movePositions returns the positions without castling rights whose moves are to be
// compared, and how many more [Options.All] would add.
func (r *endingRun) movePositions(ctx context.Context) (list []game.Position, left int64, err error) {
	endings := r.referee.Endings(r.material)
	small := r.material.Len() <= exhaustiveMen
	for _, m := range endings {
		if small && (m == r.material || m.Len() < exhaustiveMen || r.options.All) {
			list = slices.AppendSeq(list, r.referee.Positions(m))
			continue
		}
		draws := movesDrawn
		if m != r.material {
			draws /= len(endings) - 1
		}
		drawn := positions.Random(r.referee, m, newRandom(), draws)
		list = append(list, drawn...)
		if small {
			table, err := r.tables.Table(ctx, m)
			if err != nil {
				return nil, 0, err
			}
			white, black := table.Summary(game.White), table.Summary(game.Black)
			left += white.Wins + white.Draws + white.Losses + black.Wins + black.Draws + black.Losses - int64(len(drawn))
		}
	}
	if !small { // en passant takes four men
		list, err = positions.AppendPassed(r.referee, list)
	}
	return list, left, err
}

type moveVerdict struct {
	byReferee, byLibrary Comparison
}

// add compares the moves of one more position.
func (v *moveVerdict) add(s *Solvers, p game.Position) error {
	lists := s.listMoves(p)
	if err := v.byReferee.count(s.compareLists(p, lists)); err != nil {
		return err
	}
	opinion, err := s.askLibrary(p, lists)
	switch {
	case opinion.Scope == oracle.NoMoves && err == nil:
		v.byLibrary.skip(opinion.Reason, 1)
		return nil
	case opinion.Scope == oracle.KingMoves:
		v.byLibrary.Partial = withReasons(v.byLibrary.Partial, Reason{opinion.Reason, 1})
	}
	return v.byLibrary.count(err)
}
