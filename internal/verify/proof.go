package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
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
	if err != nil {
		return err
	}
	report.Table.Compared = proof.Positions
	report.White = report.Table.compareCounts(game.White, r.table.Summary(game.White), proof)
	report.Black = report.Table.compareCounts(game.Black, r.table.Summary(game.Black), proof)
	return nil
}

// compareCounts returns the proved counts of one side to move.
func (c *Comparison) compareCounts(turn game.Color, s retro.Summary, proof oracle.Proof) *Counts {
	t := proof.Sides[turn]
	proved := Counts{t.Wins, t.Draws, t.Losses, t.Longest}
	if stated := (Counts{s.Wins, s.Draws, s.Losses, s.Longest}); stated != proved {
		c.disagree(&Disagreement{Answers: []Answer{
			{solver.Retro, fmt.Sprintf("%v to move: %v", turn, stated)},
			{"checker", fmt.Sprintf("%v to move: %v", turn, proved)},
		}})
	}
	return &proved
}
