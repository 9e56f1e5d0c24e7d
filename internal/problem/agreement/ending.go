// Package agreement sets our own solvers against each other, the referee and the chess
// library. [Solvers] holds the comparisons. A [Property] makes them a problem of the one
// loop, for the fuzz targets and the properties; a [Verifier] counts them over whole endings.
package agreement

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

const (
	// exhaustiveMen is the most men with which every position can be searched, and
	// shown to the chess library, in seconds.
	exhaustiveMen = 3

	// sweptMen is the most men with which [Options.All] searches every position.
	sweptMen = 4
)

// Options say how much to compare.
type Options struct {
	// All compares values at every position of four men, and moves at every position
	// of the sub-endings of three men. For attacks, it gives SAT every pair.
	All bool

	// DTZ also verifies the distances to zeroing.
	DTZ bool

	// Memory limits the bytes that minimax takes; zero means no limit.
	Memory int64
}

// A Verifier verifies the endings of one set of rules, one at a time. They share
// its tables, its proofs and the memos of its sweeps.
type Verifier struct {
	tables   *solver.Tables
	options  Options
	sweeps   [2]rival // without the clock and with it
	progress *meter   // of the ending in hand

	newSolvers func(budget minimax.Options) *Solvers // tests give it wrong ones
}

// NewVerifier returns a verifier whose tables have the given options, except that
// each call of [Verifier.Ending] is told of their progress.
func NewVerifier(rules *game.Rules, tables retro.Options, options Options) *Verifier {
	v := &Verifier{options: options, progress: &meter{}}
	tables.Progress = func(done, total int) { v.progress.task(building)(done, total) }
	v.tables = solver.NewTables(rules, tables)
	v.tables.Reprove = true
	v.forgetSweeps()
	v.newSolvers = func(budget minimax.Options) *Solvers { return SolversOf(v.tables, budget) }
	return v
}

func (v *Verifier) forgetSweeps() {
	memory := v.options.Memory
	if v.options.DTZ {
		memory = (memory + 1) / 2
	}
	for i := range v.sweeps {
		v.sweeps[i] = sweepOf(v.tables.Referee.Rules(), minimax.SweepOptions{Clock: i == withClock, Memory: memory})
	}
}

// withClock is the place in [Verifier.sweeps] of the sweep under the move limit.
const withClock = 1

// Ending proves retro's table of m and of its sub-endings, and compares values
// with minimax and moves with the referee and the chess library. The report says
// which of these saw only a sample, which is the same in every run. progress may
// be nil.
//
// A disagreement is in the report. The error says why there is no report.
func (v *Verifier) Ending(ctx context.Context, m game.Material, progress func(done, total int)) (*EndingReport, error) {
	if err := v.tables.Referee.Rules().ValidateMaterial(m); err != nil {
		return nil, err
	}
	v.progress = &meter{report: progress}
	var built float64
	if err := timed(&built, func() error { return v.build(ctx, m) }); err != nil {
		return nil, err
	}
	r := v.newRun(m)
	r.report.Seconds.Retro = built
	// One comparison's failure does not stop the others: a wrong table can make
	// the choice of a sample fail, and the checker's word on it is the better one.
	var group errgroup.Group
	start := func(task int, seconds *float64, compare func(context.Context) error) {
		group.Go(func() error {
			defer v.progress.task(task)(1, 1)
			return timed(seconds, func() error { return compare(ctx) })
		})
	}
	start(searching, &r.report.Seconds.Minimax, r.compareValues)
	start(proving, &r.report.Seconds.Checker, r.proveTables)
	start(moving, &r.report.Seconds.Moves, r.compareMoves)
	if err := group.Wait(); ctx.Err() != nil || err != nil && r.report.Agree() {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return r.report, nil
}

// A endingRun is the verification of one ending.
type endingRun struct {
	*Verifier
	referee  *oracle.Referee
	material game.Material
	report   *EndingReport
	metrics  []metric

	// castling holds the positions with a right to castle: all of them up to four
	// men, and else a sample.
	castling []game.Position
}

// A metric is one kind of distance, with the ways to verify it.
type metric struct {
	tables  *solver.Tables
	sweep   int // its place in [Verifier.sweeps]
	compare func(*Solvers, context.Context, game.Position) (game.Value, error)

	checks, castling *Checks
}

func (v *Verifier) newRun(m game.Material) *endingRun {
	rules := v.tables.Referee.Rules()
	r := &endingRun{Verifier: v, referee: v.tables.Referee, material: m, castling: castlingPositions(v.tables.Referee, m)}
	r.report = &EndingReport{
		Material: m.String(), Rules: report.Label(rules), SubEndings: []string{},
		Exhaustive: m.Len() <= exhaustiveMen || v.options.All && m.Len() <= sweptMen,
	}
	endings := r.referee.Endings(m)
	for _, sub := range endings[:len(endings)-1] {
		r.report.SubEndings = append(r.report.SubEndings, sub.String())
	}
	if r.castling != nil {
		r.report.Castling = &Checks{}
	}
	r.metrics = []metric{{v.tables, 0, (*Solvers).CompareValues, &r.report.Checks, r.report.Castling}}
	if v.options.DTZ {
		if r.report.DTZ = (&Checks{}); r.castling != nil {
			r.report.CastlingDTZ = &Checks{}
		}
		r.metrics = append(r.metrics, metric{v.tables.DTZ(), withClock, (*Solvers).CompareClocks, r.report.DTZ, r.report.CastlingDTZ})
	}
	return r
}

// build comes before all other work, so that an ending too large is refused at once.
func (v *Verifier) build(ctx context.Context, m game.Material) error {
	_, err := v.tables.Table(ctx, m)
	if err == nil && v.options.DTZ {
		_, err = v.tables.DTZ().Table(ctx, m)
	}
	v.progress.task(building)(1, 1)
	return err
}
