// Package verify sets the solvers against each other and against the oracle,
// and reports what was compared.
package verify

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// exhaustiveMen is the most men with which every position can be searched, and
// shown to the chess library, in seconds.
const exhaustiveMen = 3

// Ending proves retro's table of m and of its sub-endings, and compares values
// with minimax and moves with the referee and the chess library: at every
// position up to three men, and at a fixed sample beyond. It reports the
// progress of all that to options.Progress.
//
// A disagreement is in the report. The error says why there is no report.
func Ending(ctx context.Context, rules *game.Rules, m game.Material, options retro.Options) (*EndingReport, error) {
	return newRun(rules, m, options).verify(ctx)
}

func newRun(rules *game.Rules, m game.Material, options retro.Options) *run {
	progress := &meter{report: options.Progress}
	options.Progress, options.KeepAll = progress.task(building), true
	tablebase := retro.New(rules, options)
	return &run{
		referee:    oracle.New(rules),
		material:   m,
		exhaustive: m.Len() <= exhaustiveMen,
		progress:   progress,
		build:      func(ctx context.Context, m game.Material) (table, error) { return tablebase.Table(ctx, m) },
		retroMoves: tablebase.Moves,
		newSearch:  func(options minimax.Options) search { return minimax.New(rules, options) },
	}
}

// A run is the verification of one ending. It takes the solvers as functions,
// so that tests can give it wrong ones.
type run struct {
	referee    *oracle.Referee
	material   game.Material
	exhaustive bool
	progress   *meter

	build      func(context.Context, game.Material) (table, error)
	retroMoves func(game.Position) ([]game.Move, error)
	newSearch  func(minimax.Options) search

	tables map[game.Material]table
}

type table interface {
	Probe(game.Position) (game.Value, error)
	Summary(turn game.Color) retro.Summary
}

type search interface {
	Solve(ctx context.Context, p game.Position, history ...game.Position) (game.Value, error)
	Moves(game.Position) ([]game.Move, error)
}

func (r *run) verify(ctx context.Context) (*EndingReport, error) {
	rules := r.referee.Rules()
	if err := rules.ValidateMaterial(r.material); err != nil {
		return nil, err
	}
	report := &EndingReport{Material: r.material.String(), Rules: rules.Name(), SubEndings: []string{}, Exhaustive: r.exhaustive}
	endings := r.referee.Endings(r.material)
	for _, m := range endings[:len(endings)-1] {
		report.SubEndings = append(report.SubEndings, m.String())
	}
	if err := timed(&report.Seconds.Retro, func() error { return r.buildTables(ctx, endings) }); err != nil {
		return nil, err
	}

	group, ctx := errgroup.WithContext(ctx)
	start := func(seconds *float64, compare func(context.Context, *EndingReport) error) {
		group.Go(func() error { return timed(seconds, func() error { return compare(ctx, report) }) })
	}
	start(&report.Seconds.Minimax, r.compareValues)
	start(&report.Seconds.Checker, r.proveTables)
	start(&report.Seconds.Moves, r.compareMoves)
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return report, nil
}

// buildTables starts with the largest ending, so that a build too large for
// memory is refused before any work.
func (r *run) buildTables(ctx context.Context, endings []game.Material) (err error) {
	r.tables = make(map[game.Material]table)
	for i := len(endings) - 1; i >= 0 && err == nil; i-- {
		r.tables[endings[i]], err = r.build(ctx, endings[i])
	}
	return err
}

func timed(seconds *float64, work func() error) error {
	start := time.Now()
	err := work()
	*seconds = time.Since(start).Round(100 * time.Microsecond).Seconds()
	return err
}

// The tasks of a run.
const (
	building = iota
	proving
	searching
	moving
	tasks
)

// A meter reports the progress of all tasks as one.
type meter struct {
	report func(done, total int)

	mu      sync.Mutex
	percent [tasks]int
}

// task returns the function to which a task reports its own progress.
func (m *meter) task(task int) func(done, total int) {
	return func(done, total int) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.percent[task] = max(m.percent[task], int(100*int64(done)/int64(max(total, 1))))
		sum := 0
		for _, percent := range m.percent {
			sum += percent
		}
		if m.report != nil {
			m.report(sum, 100*tasks)
		}
	}
}
