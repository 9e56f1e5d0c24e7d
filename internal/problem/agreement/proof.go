package agreement

import (
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// proveTables runs the table checker, which also compares its counts with retro's.
func (r *endingRun) proveTables(ctx context.Context) error {
	for i, m := range r.metrics {
		proof, err := m.tables.Prove(ctx, r.material, r.progress.part(proving, i, len(r.metrics)))
		if m.checks.Table.Compared = proof.Positions; err != nil {
			return r.noteFault(&m.checks.Table, err)
		}
		if m.checks == &r.report.Checks {
			r.report.White, r.report.Black = countsOf(proof.Sides[game.White]), countsOf(proof.Sides[game.Black])
		}
		if m.castling != nil {
			if m.castling.Table.Compared, err = m.tables.ProveCastling(ctx, r.material); err != nil {
				return r.noteFault(&m.castling.Table, err)
			}
		}
	}
	return nil
}

// noteFault returns the error of a proof, unless it is a disagreement.
func (r *endingRun) noteFault(c *Comparison, err error) error {
	err = asDisagreement(r.referee.Rules(), err)
	if d, ok := errors.AsType[*Disagreement](err); ok {
		c.disagree(d)
		return nil
	}
	return err
}

// asDisagreement returns the error of a proof, as a [*Disagreement] if it is one.
func asDisagreement(rules *game.Rules, err error) error {
	if flaw, ok := errors.AsType[*oracle.Flaw](err); ok {
		implied := "no table may hold that"
		if flaw.Illegal {
			implied = notLegal
		} else if flaw.Mirror != (game.Position{}) {
			implied = fmt.Sprintf("%v, as in the mirror image %s", flaw.Implied, rules.FEN(flaw.Mirror))
		} else if flaw.Implied.Result != game.Unknown {
			implied = fmt.Sprintf("%v, by the table's own values after each move", flaw.Implied)
		}
		return disagreementAt(rules, flaw.Position, AnswerOf(solver.Retro, flaw.Stored, flaw.Err), Answer{"checker", implied})
	}
	if e, ok := errors.AsType[*solver.MiscountError](err); ok {
		return &Disagreement{Answers: []Answer{
			{solver.Retro, fmt.Sprintf("%v, %v to move: %v", e.Material, e.Turn, *countsOf(e.Stated))},
			{"checker", fmt.Sprintf("%v, %v to move: %v", e.Material, e.Turn, *countsOf(e.Proved))},
		}}
	}
	return err
}

func countsOf(t oracle.Tally) *Counts { return &Counts{t.Wins, t.Draws, t.Losses, t.Longest} }
