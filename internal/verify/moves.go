package verify

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
)

// movesDrawn is the number of placements drawn for a sample of an ending, and
// again for all its sub-endings together.
const movesDrawn = 40_000

// compareMoves compares the move generators in the ending and its sub-endings.
func (r *run) compareMoves(ctx context.Context, report *EndingReport) error {
	endings := r.referee.Endings(r.material)
	judges := make([]moveJudge, len(endings))
	progress := r.progress.task(moving)
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, m := range endings {
		group.Go(func() error {
			defer func() { progress(int(done.Add(1)), len(endings)) }()
			positions, err := r.movePositions(m, len(endings)-1)
			if err != nil {
				return err
			}
			judges[i] = moveJudge{run: r, search: r.newSearch(minimax.Options{})}
			for p := range positions {
				if err := cmp.Or(ctx.Err(), judges[i].judge(p)); err != nil {
					return err
				}
			}
			judges[i].search = nil
			return nil
		})
	}
	err := group.Wait()
	for _, j := range judges {
		report.Moves.add(j.byReferee)
		report.Library.add(j.byLibrary)
	}
	return err
}

// movePositions returns the positions of m, which is the run's ending or one of
// so many sub-endings, whose moves are to be compared.
func (r *run) movePositions(m game.Material, subEndings int) (iter.Seq[game.Position], error) {
	if r.exhaustive {
		return r.referee.Positions(m), nil
	}
	draws := movesDrawn
	if m != r.material {
		draws /= subEndings
	}
	positions, err := withEnPassant(r.referee, sample(r.referee, m, draws))
	return slices.Values(positions), err
}

// A moveJudge compares the moves of one position after another.
type moveJudge struct {
	*run
	search               search
	byReferee, byLibrary Comparison
}

func (j *moveJudge) judge(p game.Position) error {
	opinion, err := j.referee.LibraryMoves(p)
	if err != nil {
		return err
	}
	referee := sorted(j.referee.Moves(p))
	retro, retroErr := j.retroMoves(p)
	search, searchErr := j.search.Moves(p)
	refused := retroErr != nil || searchErr != nil
	answers := func() []Answer {
		return []Answer{answer("retro", sorted(retro), retroErr), answer("minimax", sorted(search), searchErr), answer("referee", referee, nil)}
	}

	j.byReferee.Compared++
	if refused || !slices.Equal(sorted(retro), referee) || !slices.Equal(sorted(search), referee) {
		j.byReferee.disagree(j.referee.Rules(), p, answers()...)
	}

	library := "library"
	switch opinion.Scope {
	case oracle.NoMoves:
		j.byLibrary.Skipped = withReasons(j.byLibrary.Skipped, Reason{opinion.Reason, 1})
		return nil
	case oracle.KingMoves:
		j.byLibrary.Partial = withReasons(j.byLibrary.Partial, Reason{opinion.Reason, 1})
		library = "library, for the king"
	}
	j.byLibrary.Compared++
	if refused || !opinion.Agrees(retro) || !opinion.Agrees(search) || !opinion.Agrees(referee) {
		j.byLibrary.disagree(j.referee.Rules(), p, append(answers(), answer(library, sorted(opinion.Moves), nil))...)
	}
	return nil
}

// A moveList is sorted, so that equal sets of moves are equal lists.
type moveList []game.Move

// sorted sorts moves in place.
func sorted(moves []game.Move) moveList {
	key := func(m game.Move) int { return int(m.From)<<16 | int(m.To)<<8 | int(m.Promotion) }
	slices.SortFunc(moves, func(a, b game.Move) int { return key(a) - key(b) })
	return moves
}

func (moves moveList) String() string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = m.String()
	}
	return cmp.Or(strings.Join(words, " "), "no moves")
}
