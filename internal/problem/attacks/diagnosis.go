package attacks

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// NewObserver returns an observer that keeps a board for each pair.
func (*Problem) NewObserver() harness.Observer[Query, Answer] {
	return &observer{printed: make(map[game.Attacked]game.Board)}
}

type observer struct {
	printed map[game.Attacked]game.Board // a wrong one, if any was
	traits  diagnose.PairTraits
}

// Observe also learns from the runs that shrink, since a program that hangs on one
// pair shows its boards in no other.
func (o *observer) Observe(r harness.Observation[Query, Answer]) {
	for i, board := range r.Answers {
		pair := r.Queries[i].Pair
		_, wrong := slices.BinarySearch(r.Wrong, i)
		if _, seen := o.printed[pair]; board != nil && (wrong || !seen) {
			o.printed[pair] = *board
		}
		if wrong && r.Phase != harness.Shrinking {
			o.traits.Add(pair, board)
		}
	}
}

func (o *observer) Diagnose(ctx context.Context, failed harness.Observation[Query, Answer], _ harness.Ask[Query, Answer]) (d harness.Diagnosis, err error) {
	d.Common = o.traits.Sentences()
	if failed.Kind == harness.Malformed {
		d.Findings = diagnose.DiagnoseLetters(pairsOf(failed.Queries), failed.Output)
	}
	if d.Findings == nil {
		d.Findings, err = diagnose.DiagnoseAttacks(ctx, o.printed)
	}
	return d, err
}
