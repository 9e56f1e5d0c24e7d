package verify

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
)

const (
	movesDrawn = 40_000  // placements for a sample of an ending, and again of all its sub-endings
	movesBatch = 1 << 14 // positions that a goroutine judges at a time
)

// compareMoves compares the move generators in the ending and its sub-endings.
func (r *run) compareMoves(ctx context.Context, report *EndingReport) error {
	positions, err := r.movePositions()
	if err != nil {
		return err
	}
	batches := slices.Collect(slices.Chunk(positions, movesBatch))
	verdicts := make([]moveVerdict, len(batches))
	progress := r.progress.task(moving)
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, batch := range batches {
		group.Go(func() error {
			solvers := r.newSolvers(minimax.Options{})
			for _, p := range batch {
				if err := cmp.Or(ctx.Err(), verdicts[i].add(solvers, p)); err != nil {
					return err
				}
			}
			progress(int(done.Add(1)), len(batches))
			return nil
		})
	}
	err = group.Wait()
	for _, v := range verdicts {
		report.Moves.add(v.byReferee)
		report.Library.add(v.byLibrary)
	}
	return err
}

// movePositions returns the positions whose moves are to be compared.
func (r *run) movePositions() ([]game.Position, error) {
	var positions []game.Position
	endings := r.referee.Endings(r.material)
	for _, m := range endings {
		switch {
		case r.exhaustive:
			positions = slices.AppendSeq(positions, r.referee.Positions(m))
		case m == r.material:
			positions = append(positions, sample(r.referee, m, movesDrawn)...)
		default:
			positions = append(positions, sample(r.referee, m, movesDrawn/(len(endings)-1))...)
		}
	}
	if r.exhaustive {
		return positions, nil // en passant takes four men
	}
	return withEnPassant(r.referee, positions)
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
		v.byLibrary.Skipped = withReasons(v.byLibrary.Skipped, Reason{opinion.Reason, 1})
		return nil
	case opinion.Scope == oracle.KingMoves:
		v.byLibrary.Partial = withReasons(v.byLibrary.Partial, Reason{opinion.Reason, 1})
	}
	return v.byLibrary.count(err)
}
