// Package verify sets the solvers against each other and against the oracle,
// and reports what was compared. [Solvers] holds the only such comparisons, which
// verify, regress, the properties and the fuzz targets all use.
package verify

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report/label"
	"github.com/crosscheck/crosscheck/internal/solver"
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
	tables := solver.NewTables(rules, options)
	return &run{
		referee:    tables.Referee,
		tables:     tables,
		material:   m,
		exhaustive: m.Len() <= exhaustiveMen,
		progress:   progress,
		newSolvers: func(budget minimax.Options) *Solvers { return SolversOf(tables, budget) },
	}
}

// A run is the verification of one ending.
type run struct {
	referee    *oracle.Referee
	tables     *solver.Tables
	table      *retro.Table // of the material, once it is built
	material   game.Material
	exhaustive bool
	progress   *meter

	newSolvers func(budget minimax.Options) *Solvers // tests give it wrong ones
}

func (r *run) verify(ctx context.Context) (*EndingReport, error) {
	rules := r.referee.Rules()
	if err := rules.ValidateMaterial(r.material); err != nil {
		return nil, err
	}
	report := &EndingReport{Material: r.material.String(), Rules: label.Of(rules), SubEndings: []string{}, Exhaustive: r.exhaustive}
	endings := r.referee.Endings(r.material)
	for _, m := range endings[:len(endings)-1] {
		report.SubEndings = append(report.SubEndings, m.String())
	}
	err := timed(&report.Seconds.Retro, func() (err error) {
		r.table, err = r.tables.Table(ctx, r.material)
		return err
	})
	if err != nil {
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
