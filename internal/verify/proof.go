package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// proveTables runs the table checker, and compares its counts with retro's.
func (r *run) proveTables(ctx context.Context, report *EndingReport) error {
	rules := r.referee.Rules()
	own := r.tables[r.material]
	probe := func(p game.Position) (game.Value, error) {
		if p.Material() == r.material {
			return own.Probe(p)
		}
		return r.tables[p.Material()].Probe(p)
	}
	proof, err := r.referee.Check(ctx, r.material, probe, oracle.CheckOptions{Progress: r.progress.task(proving)})
	if flaw, ok := errors.AsType[*oracle.Flaw](err); ok {
		implied := "no table may hold that"
		if flaw.Implied.Result != game.Unknown {
			implied = fmt.Sprintf("%v, by the table's own values after each move", flaw.Implied)
		}
		report.Table.disagree(rules, flaw.Position, answer("retro", flaw.Stored, flaw.Err), Answer{"checker", implied})
		return nil
	}
	if err != nil {
		return err
	}

	report.Table.Compared = proof.Positions
	var proved [2]Counts
	for _, turn := range []game.Color{game.White, game.Black} {
		t, s := proof.Sides[turn], own.Summary(turn)
		proved[turn] = Counts{t.Wins, t.Draws, t.Losses, t.Longest}
		if stated := (Counts{s.Wins, s.Draws, s.Losses, s.Longest}); stated != proved[turn] {
			report.Table.disagree(rules, game.Position{},
				Answer{"retro", fmt.Sprintf("%v to move: %v", turn, stated)},
				Answer{"checker", fmt.Sprintf("%v to move: %v", turn, proved[turn])})
		}
	}
	report.White, report.Black = &proved[game.White], &proved[game.Black]
	return nil
}
