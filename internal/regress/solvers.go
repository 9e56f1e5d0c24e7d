package regress

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/boards"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/verify"
	"github.com/crosscheck/crosscheck/oracle"
)

// Solvers replays each record against every solver, all of them started cold.
// Progress counts records.
func Solvers(ctx context.Context, files []record.File, progress func(done, total int)) (Report, error) {
	var report Report
	for i, file := range files {
		r := replay{Result: newResult(file), record: file.Record}
		ask := r.askForBoard
		if file.Problem != record.Attacks {
			r.solvers = verify.NewSolvers(file.Rules)
			ask = r.askAboutPosition
		}
		for _, q := range file.Queries {
			if err := ask(ctx, q); err != nil {
				return Report{}, fmt.Errorf("%s: %w", file.Path, err)
			}
			if ctx.Err() != nil {
				return Report{}, ctx.Err()
			}
		}
		report.add(r.Result)
		progress(i+1, len(files))
	}
	return report, nil
}

// A replay is one record being put to the solvers.
type replay struct {
	*Result
	record  record.Record
	solvers *verify.Solvers
}

func (r *replay) judge(q record.Query, answer verify.Answer) {
	if right := r.record.Right(q); answer.Text != right {
		r.Wrong = append(r.Wrong, Mistake{Answer: record.Answer(answer), Query: r.record.Input(q), Right: right})
		return
	}
	r.agree(answer.Solver)
}

func (r *replay) judgeValue(q record.Query, name string, mayGiveUp bool, value game.Value, err error) {
	if mayGiveUp && err == nil && value.Result == game.Unknown {
		r.giveUp(name)
		return
	}
	r.judge(q, verify.AnswerOf(name, value, err))
}

func (r *replay) askAboutPosition(ctx context.Context, q record.Query) error {
	if q.Moves != "" {
		r.askForMoves(q)
		return nil
	}
	// A table that cannot be built, as for lack of memory, is no wrong answer.
	if _, err := r.solvers.Tables.Table(ctx, q.Position.Material()); err != nil {
		return err
	}
	if len(q.History) > 0 {
		counted, _, err := r.solvers.Recount(ctx, q.Position, q.History)
		r.judgeValue(q, verify.Recount, true, counted, err)
	} else {
		stored, err := r.solvers.Tables.Probe(ctx, q.Position)
		r.judgeValue(q, solver.Retro, false, stored, err)
		implied, _, err := r.solvers.Implied(ctx, q.Position)
		r.judgeValue(q, verify.Oracle, false, implied, err)
	}
	for _, search := range r.solvers.All[1:] {
		found, err := search.Solve(ctx, q.Position, q.History...)
		r.judgeValue(q, search.Name(), r.solvers.MayGiveUp(q.Position), found, err)
	}
	return nil
}

func (r *replay) askForMoves(q record.Query) {
	for _, list := range r.solvers.MoveLists(q.Position) {
		r.judge(q, list)
	}
	if opinion, err := r.solvers.Referee.LibraryMoves(q.Position); err == nil && opinion.Scope == oracle.AllMoves {
		r.judge(q, verify.Answer{Solver: verify.Library, Text: record.MoveList(opinion.Moves)})
	}
}

// builders are the ways to a board. Annealing never ends on a pair that has none,
// and so gets little time.
var builders = []struct {
	name     string
	strategy construct.Strategy
	timeout  time.Duration
}{
	{"anneal", construct.Anneal, 500 * time.Millisecond},
	{"sat", construct.SAT, time.Minute},
}

func (r *replay) askForBoard(ctx context.Context, q record.Query) error {
	for _, b := range builders {
		options := boards.Options{Options: construct.Options{Strategy: b.strategy, Pieces: r.record.Pieces}, Timeout: b.timeout}
		answers, err := boards.Build(ctx, []game.Attacked{q.Pair}, options)
		if _, late := errors.AsType[*boards.TimeoutError](err); late {
			r.giveUp(b.name)
		} else if rejected, ok := errors.AsType[*boards.RejectedError](err); ok {
			r.judge(q, verify.Answer{Solver: b.name, Text: fmt.Sprintf("a board with the counts %d %d", rejected.Got.White, rejected.Got.Black)})
		} else if err != nil {
			return err
		} else {
			r.judge(q, verify.Answer{Solver: b.name, Text: record.Possibility(answers[q.Pair].Impossible)})
		}
	}
	return nil
}
