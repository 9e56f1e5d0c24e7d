package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// proveTables runs the table checker, and compares its counts with retro's.
func (r *run) proveTables(ctx context.Context, report *EndingReport) error {
	proof, err := r.tables.Prove(ctx, r.material, r.progress.task(proving))
	if flaw, ok := errors.AsType[*oracle.Flaw](err); ok {
		implied := "no table may hold that"
		if flaw.Implied.Result != game.Unknown {
			implied = fmt.Sprintf("%v, by the table's own values after each move", flaw.Implied)
		}
		answers := []Answer{AnswerOf(solver.Retro, flaw.Stored, flaw.Err), {"checker", implied}}
		report.Table.disagree(&Disagreement{Value, flaw.Position, r.referee.Rules().FEN(flaw.Position), answers})
		return nil
	}
	if e, ok := errors.AsType[*solver.MiscountError](err); ok {
		report.Table.disagree(&Disagreement{Answers: []Answer{
			{solver.Retro, fmt.Sprintf("%v to move: %v", e.Turn, *countsOf(e.Stated))},
			{"checker", fmt.Sprintf("%v to move: %v", e.Turn, *countsOf(e.Proved))},
		}})
		return nil
	}
	if err != nil {
		return err
	}
	report.Table.Compared = proof.Positions
	report.White, report.Black = countsOf(proof.Sides[game.White]), countsOf(proof.Sides[game.Black])
	return nil
}

func countsOf(t oracle.Tally) *Counts { return &Counts{t.Wins, t.Draws, t.Losses, t.Longest} }
