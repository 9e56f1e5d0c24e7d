package stress

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// truth is a solved ending. The oracle lists its positions, and retro values them.
type truth struct {
	referee *oracle.Referee
	tables  *retro.Tablebase
	table   *retro.Table
	size    int // its positions without an en passant right
}

func solve(ctx context.Context, rules *game.Rules, m game.Material, options retro.Options) (truth, error) {
	tables := retro.New(rules, options)
	table, err := tables.Table(ctx, m)
	if err != nil {
		return truth{}, err
	}
	size := 0
	for _, turn := range []game.Color{game.White, game.Black} {
		summary := table.Summary(turn)
		size += int(summary.Wins + summary.Draws + summary.Losses)
	}
	return truth{oracle.New(rules), tables, table, size}, nil
}

func (t truth) query(p game.Position) (query, error) {
	right, err := t.table.Probe(p)
	if err != nil {
		return query{}, fmt.Errorf("the table has no value for %s: %w", t.referee.Rules().FEN(p), err)
	}
	return query{position: p, right: right}, nil
}

func (t truth) explain(ctx context.Context, q query, c *Case) (err error) {
	p := q.position
	probe := func(p game.Position) (game.Value, error) { return t.tables.Probe(ctx, p) }
	c.Board, c.FEN = report.Diagram(p), t.referee.Rules().FEN(p)
	if q.right.Result == game.Draw {
		c.Why, err = report.WhyDraw(t.referee, p, probe)
		return err
	}
	if q.right.Plies == 0 {
		c.Why = fmt.Sprintf("%v has no move, and that is a %v.", p.Turn(), q.right.Result)
		return nil
	}
	line, err := report.BestLine(t.referee, p, probe)
	c.Why, c.Line = fmt.Sprintf("%v is to move, and has a %v.", p.Turn(), q.right), report.SANs(line)
	return err
}
