package verify

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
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
			search := r.newSearch(minimax.Options{})
			for _, p := range batch {
				if err := cmp.Or(ctx.Err(), r.judgeMoves(p, search, &verdicts[i])); err != nil {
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

// judgeMoves adds one position to a verdict.
func (r *run) judgeMoves(p game.Position, search search, v *moveVerdict) error {
	opinion, err := r.referee.LibraryMoves(p)
	if err != nil {
		return err
	}
	byReferee := sorted(r.referee.Moves(p))
	byRetro, retroErr := r.retroMoves(p)
	bySearch, searchErr := search.Moves(p)
	answered := retroErr == nil && searchErr == nil
	alike := answered && slices.Equal(sorted(byRetro), byReferee) && slices.Equal(sorted(bySearch), byReferee)
	answers := func() []Answer {
		return []Answer{answer("retro", sorted(byRetro), retroErr), answer("minimax", sorted(bySearch), searchErr), answer("referee", byReferee, nil)}
	}

	v.byReferee.Compared++
	if !alike {
		v.byReferee.disagree(r.referee.Rules(), p, answers()...)
	}

	library := "library"
	switch opinion.Scope {
	case oracle.NoMoves:
		v.byLibrary.Skipped = withReasons(v.byLibrary.Skipped, Reason{opinion.Reason, 1})
		return nil
	case oracle.KingMoves:
		v.byLibrary.Partial = withReasons(v.byLibrary.Partial, Reason{opinion.Reason, 1})
		library = "library, for the king"
	}
	v.byLibrary.Compared++
	solversPass := alike || answered && opinion.Agrees(byRetro) && opinion.Agrees(bySearch)
	if !solversPass || !opinion.Agrees(byReferee) {
		v.byLibrary.disagree(r.referee.Rules(), p, append(answers(), answer(library, sorted(opinion.Moves), nil))...)
	}
	return nil
}

// A moveList is sorted, so that equal sets of moves are equal lists.
type moveList []game.Move

// sorted sorts moves in place. Plain numbers sort several times as fast as moves.
func sorted(moves []game.Move) moveList {
	keys := make([]uint32, 0, 64)
	for _, m := range moves {
		keys = append(keys, uint32(m.From)<<16|uint32(m.To)<<8|uint32(m.Promotion))
	}
	slices.Sort(keys)
	for i, key := range keys {
		moves[i] = game.Move{From: game.Square(key >> 16), To: game.Square(key >> 8), Promotion: game.Kind(key)}
	}
	return moves
}

func (moves moveList) String() string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = m.String()
	}
	return cmp.Or(strings.Join(words, " "), "no moves")
}
