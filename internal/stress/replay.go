package stress

import (
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/boards"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// ErrHistory refuses a record with a game history, which no input can express.
var ErrHistory = errors.New("a program cannot be given a game history")

// Replay runs the program once on a record's queries, and judges it by the
// record's answers. The failure is nil if the program is right; it is neither
// shrunk nor diagnosed.
func Replay(ctx context.Context, program child.Program, r record.Record) (*Failure, error) {
	var f format
	switch r.Problem {
	case record.KPK:
		f = kpkFormat{}
	case record.Attacks:
		f = attacksFormat{}
	case record.Ending:
		f = fenFormat{r.Rules}
	default:
		return nil, fmt.Errorf("no program can answer the problem %q", r.Problem)
	}
	queries := make([]query, len(r.Queries))
	for i, q := range r.Queries {
		if len(q.History) > 0 {
			return nil, ErrHistory
		}
		if q.Impossible && r.Pieces != "" {
			// The record allows fewer pieces than the program may use.
			answers, err := boards.Build(ctx, []game.Attacked{q.Pair}, boards.Options{})
			if err != nil {
				return nil, err
			}
			q.Impossible = answers[q.Pair].Impossible
		}
		queries[i] = query{q.Position, q.Right, q.Pair, q.Impossible}
	}
	t, err := attempt(ctx, f, program, batch{queries, f.input(queries)})
	if err != nil || !t.failed() {
		return nil, err
	}
	return newFailure(f, program, t), nil
}
