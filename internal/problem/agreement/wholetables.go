package agreement

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// This file has the properties that take a query for its whole table, or many sheets of it.

type holds = func(context.Context, *Solvers, Query) error

// ofTables returns what checks the tables of distance to mate, or those of DTZ if there are any.
func ofTables(dtz bool, check func(context.Context, *Solvers, *solver.Tables, game.Position) error) holds {
	return func(ctx context.Context, s *Solvers, q Query) error {
		switch {
		case !dtz:
			return check(ctx, s, s.Tables, q.Position)
		case s.hasDTZ(ctx, q.Position):
			return check(ctx, s, s.Tables.DTZ(), q.Position)
		}
		return nil
	}
}

func sweepAgrees(clock bool) holds {
	return ofTables(clock, func(ctx context.Context, s *Solvers, tables *solver.Tables, p game.Position) error {
		if err := s.sweep(clock).compareAround(ctx, tables, p); !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
		return nil
	})
}

// storedAgrees builds the tables again in the least memory, so that they spill to disk,
// and then reads them from their files.
func storedAgrees(dtz bool) holds {
	return ofTables(dtz, func(ctx context.Context, s *Solvers, tables *solver.Tables, p game.Position) error {
		dir, err := os.MkdirTemp("", "crosscheck")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		var damage error // which the tables would mend without a word
		open := func(memory int64) *retro.Tablebase {
			stored := retro.New(s.Rules, retro.Options{Dir: dir, Memory: memory, Threads: 2, Damaged: func(err error) { damage = err }})
			if dtz {
				return stored.DTZ()
			}
			return stored
		}
		_, err = open(1).Probe(ctx, p)
		least, ok := errors.AsType[*retro.MemoryError](err)
		if !ok {
			return errors.Join(errors.New("a build in one byte was not refused"), err)
		}
		for _, name := range []string{"spilled", "stored"} {
			stored := open(least.Need)
			if err := (rival{name, stored.ProbeSheet, stored.Probe, unchanged}).compareAround(ctx, tables, p); err != nil {
				return err
			}
		}
		return damage
	})
}

// checkerProves requires that the table checker passes the tables, and rejects them once
// the value of the query is forged.
func checkerProves(dtz bool) holds {
	return ofTables(dtz, func(ctx context.Context, s *Solvers, tables *solver.Tables, p game.Position) error {
		if err := tables.ProvePosition(ctx, p); err != nil {
			return asDisagreement(s.Rules, err)
		}
		p = s.withoutIdleRight(p)
		_, err := s.Referee.CheckSheets(ctx, p.Material(), func(sheet *game.BitSheet, at game.Layout) error {
			err := tables.ProbeSheet(ctx, sheet, at)
			forgeSheet(sheet, at, p)
			return err
		}, oracle.CheckOptions{DTZ: dtz, Castling: p.Castling() != 0, Threads: 1})
		return wantFlaw(err)
	})
}

// plainCheckerProves is [checkerProves] for the plain checker.
func plainCheckerProves(ctx context.Context, s *Solvers, q Query) error {
	check := func(forged game.Position) error {
		_, err := s.Referee.Check(ctx, q.Position.Material(), func(p game.Position) (game.Value, error) {
			v, err := s.Tables.Probe(ctx, p)
			if p == forged {
				if v.Plies ^= 2; v.Result == game.Draw {
					v.Result = game.Loss
				}
			}
			return v, err
		}, oracle.CheckOptions{Castling: q.Position.Castling() != 0, Threads: 1})
		return err
	}
	if err := check(game.Position{}); err != nil {
		return asDisagreement(s.Rules, err)
	}
	return wantFlaw(check(s.withoutIdleRight(q.Position)))
}

// withoutIdleRight drops a right that allows no capture en passant, as tables do.
func (s *Solvers) withoutIdleRight(p game.Position) game.Position {
	if positions.RightCounts(s.Referee, p) {
		return p
	}
	return p.WithEnPassant(game.Move{})
}

// forgeSheet changes the distance of p by two plies, if the sheet has p. A draw becomes a loss.
func forgeSheet(sheet *game.BitSheet, at game.Layout, p game.Position) {
	var kings [2]game.Square
	for man := range p.Men() {
		if man.Kind == game.King {
			kings[man.Color] = man.Square
		}
	}
	white, black := kings[game.White], kings[game.Black]
	if placed, err := positions.PlaceKings(at, white, black); err != nil || placed != p {
		return
	}
	clear(sheet.Plies[sheet.Bits:])
	sheet.Bits = max(sheet.Bits, 2)
	sheet.Plies[1][white] ^= 1 << black
	sheet.Losses[white] |= sheet.Draws[white] & (1 << black)
	sheet.Draws[white] &^= 1 << black
}

func wantFlaw(err error) error {
	if _, ok := errors.AsType[*oracle.Flaw](err); ok {
		return nil
	}
	return cmp.Or(err, errors.New("the table checker passes a table in which this value is forged"))
}
