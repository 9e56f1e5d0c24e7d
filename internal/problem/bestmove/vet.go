package bestmove

import (
	"cmp"
	"context"
	"errors"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/uci"
)

// vetSample is how many positions show whether an engine plays a variant.
const vetSample = 200

// vet sees that an engine plays a variant as the referee does, in telling positions and
// where their games end. One that plays another game is not to blame for its claims.
func (p *Problem) vet(ctx context.Context, command []string, options harness.Options) error {
	if p.Setup().IsChess() {
		return nil
	}
	chosen, err := positions.Sample(ctx, p.values.Tables.Tablebase, p.referee, p.values.Material, positions.SampleOptions{Count: vetSample, Telling: true})
	if err != nil {
		return err
	}
	var asked []game.Position
	for _, c := range chosen {
		line, err := solver.BestLine(p.referee, c.Position, solver.ProbeOf(ctx, p.values.Tables))
		if err != nil {
			return err
		}
		if asked = append(asked, c.Position); line != nil {
			asked = append(asked, line[len(line)-1].Next)
		}
	}
	engine, err := uci.Start(ctx, command, cmp.Or(options.Timeout, replyTimeout))
	if err != nil {
		return err
	}
	defer engine.Close()
	if _, err = engine.SetUp(p.Setup()); err == nil {
		err = engine.Vet(p.Setup(), p.referee, asked)
	}
	// An engine need not know go perft, and the test itself shows any other fault.
	if _, broke := errors.AsType[*uci.Fault](err); broke {
		return nil
	}
	return err
}
