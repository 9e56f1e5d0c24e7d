package regress

import (
	"cmp"
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/retro"
)

// A File is a record whose problem has read it.
type File struct {
	record.File
	family registry.Family
}

// Load is [record.Load], and also fails if a record's problem cannot read it.
func Load(ctx context.Context, path string) ([]File, error) {
	records, err := record.Load(path)
	if err != nil {
		return nil, err
	}
	files := make([]File, len(records))
	for i, file := range records {
		if _, err := registry.OpenRecord(ctx, file.Record, retro.Options{}); err != nil {
			return nil, err
		}
		family, _ := registry.Named(file.Problem)
		files[i] = File{file, family}
	}
	return files, nil
}

// Options configure a replay.
type Options struct {
	Tables   retro.Options
	Progress func(done, total int) // counts records; may be nil
}

// replayEach gives each record a problem of its own, so that its solvers start cold.
func replayEach(ctx context.Context, files []File, options Options, replay func(File, registry.Problem, *Result) error) (Report, error) {
	var report Report
	for i, file := range files {
		result := newResult(file.File)
		p, err := file.family.Open(problem.Spec{Name: file.Problem, Rules: file.Rules, Tables: options.Tables})
		if err == nil {
			err = replay(file, p, result)
		}
		if err != nil {
			return Report{}, cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", file.Path, err))
		}
		report.add(result)
		if options.Progress != nil {
			options.Progress(i+1, len(files))
		}
	}
	return report, nil
}

// Solvers replays each record against every solver.
func Solvers(ctx context.Context, files []File, options Options) (Report, error) {
	return replayEach(ctx, files, options, func(file File, p registry.Problem, r *Result) error {
		opinions, err := p.Opinions(ctx, file.Record)
		for _, o := range opinions {
			switch o.Given {
			case o.Right:
				r.agree(o.Solver)
			case "":
				r.giveUp(o.Solver)
			default:
				r.Wrong = append(r.Wrong, Mistake{Answer: record.Answer{Solver: o.Solver, Text: o.Given}, Query: o.Query, Right: o.Right})
			}
		}
		if len(opinions) == 0 {
			r.Reason = "Crosscheck has no solvers of its own for it; see --problem"
		}
		return err
	})
}
