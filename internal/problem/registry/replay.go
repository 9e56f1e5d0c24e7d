package registry

import (
	"cmp"
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/retro"
)

// A File is a record whose problem has read it.
type File struct {
	record.File
	family   Family
	spec     problem.Spec
	obstacle string // why it cannot be put to a program
}

// Load is [record.Load], and also fails if a record's problem cannot read it.
func Load(ctx context.Context, path string) ([]File, error) {
	records, err := record.Load(path)
	if err != nil {
		return nil, err
	}
	files := make([]File, len(records))
	for i, file := range records {
		if files[i], err = Read(ctx, file); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Read has the problem that a record names read its rules, settings and queries.
func Read(ctx context.Context, r record.File) (file File, err error) {
	file.File = r
	if file.spec.Rules, err = notation.RulesOf(r.Record); err != nil {
		return file, err
	}
	if r.Problem == record.GoProblem {
		return file, nil
	}
	f, ok := named(r.Problem)
	switch file.family = f; {
	case !ok:
		return file, r.Blame(fmt.Errorf("problem is %.40q, and must be one of %q", r.Problem, harness.Map(Families, func(f Family) string { return f.Name })))
	case f.Rules != nil && file.spec.Rules == nil:
		return file, r.Blame(fmt.Errorf(`a line "rules:" must follow for the problem %s`, f.Name))
	case f.Rules == nil && file.spec.Rules != nil:
		return file, r.Blame(fmt.Errorf("the problem %s has no rules", f.Name))
	}
	err = r.ReadSettings(func(line string) error {
		if f.ReadSetting == nil {
			return fmt.Errorf("the problem %s has no settings", f.Name)
		}
		return f.ReadSetting(&file.spec.Settings, line)
	})
	if err == nil {
		file.obstacle, err = file.obstacleAs(ctx, "")
	}
	return file, err
}

// obstacleAs reads the record as one of the named problem of its family, or of any.
func (f File) obstacleAs(ctx context.Context, name string) (string, error) {
	f.spec.Name = name
	p, err := f.family.Open(f.spec)
	if err != nil {
		return "", f.Blame(err)
	}
	return p.obstacle(ctx, f.Record)
}

// ReplayOptions configure a replay.
type ReplayOptions struct {
	Tables   retro.Options
	Progress func(done, total int) // counts records; may be nil
}

// ReplaySolvers puts each record to every solver.
func ReplaySolvers(ctx context.Context, files []File, options ReplayOptions) (harness.ReplayReport, error) {
	return replayEach(ctx, files, options, func(file File, r *harness.RecordResult) error {
		// That our solvers agree with it would say nothing of the function that failed.
		if file.NeedsGoTest() {
			r.Reason = "only its Go test can replay it: " + cmp.Or(file.Rerun, record.GoTest)
			return nil
		}
		p, err := file.family.Open(file.spec)
		if err != nil {
			return err
		}
		opinions, err := p.opinions(ctx, file.Record)
		for _, o := range opinions {
			r.Count(o)
		}
		if len(opinions) == 0 {
			r.Reason = "Crosscheck has no solvers of its own for it; see --problem"
		}
		return err
	})
}

// ReplayProgram runs the program once for each record.
func ReplayProgram(ctx context.Context, files []File, program child.Program, options ReplayOptions) (harness.ReplayReport, error) {
	return replayEach(ctx, files, options, func(file File, r *harness.RecordResult) error {
		if r.Reason = file.obstacle; r.Reason != "" {
			return nil
		}
		p, err := file.family.Open(file.spec)
		if err != nil {
			return err
		}
		replayed, err := p.replay(ctx, file.Record, program)
		r.Checks = replayed.Checks
		r.Count(replayed.Opinion("the program"))
		return err
	})
}

// replayEach has replay open a problem for each record, so that its solvers start cold.
func replayEach(ctx context.Context, files []File, options ReplayOptions, replay func(File, *harness.RecordResult) error) (harness.ReplayReport, error) {
	var all harness.ReplayReport
	for i, file := range files {
		result := harness.NewRecordResult(file.File, report.Label(file.spec.Rules))
		file.spec.Tables = options.Tables
		if err := replay(file, result); err != nil {
			return harness.ReplayReport{}, cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", file.Path, err))
		}
		all.Add(result)
		if options.Progress != nil {
			options.Progress(i+1, len(files))
		}
	}
	return all, nil
}
