package testset

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
)

// judgeHeader is pasted into each validator, so that it builds alone. The programs are in
// C because Kattis takes output validators only in C, C++ and Python.
//
//go:embed package/judge.h
var judgeHeader string

// shortName is what the format allows as the name of a package's folder.
var shortName = regexp.MustCompile(`^[a-z0-9]+$`)

// GenerateKattis is like [Job.Generate], but makes a whole package in the legacy version of
// the Kattis problem package format.
func (job Job) GenerateKattis(ctx context.Context, dir string, seed uint64, reject ...[]string) (*Set, error) {
	files, err := job.Judge.kattisFiles()
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if dir != "" && !shortName.MatchString(filepath.Base(absolute)) {
		return nil, fmt.Errorf("%s: Kattis allows only a to z and 0 to 9 in the name of a package's folder", dir)
	}
	set, err := job.generate(ctx, dir, "data", seed, reject)
	if err != nil {
		return nil, err
	}
	set.files = append(set.files, files...)
	return set, nil
}

// kattisFiles returns all of a package but its data.
func (j judge[Q, A]) kattisFiles() ([]file, error) {
	if j.Package == nil {
		return nil, fmt.Errorf("there is no package for %s: only a contest problem has one, under its own rules", j.Problem.Rules.Title(j.Name))
	}
	var errs []error
	source := func(name string) string {
		text, err := fs.ReadFile(j.Package.Sources, "package/"+name)
		errs = append(errs, err)
		return strings.Replace(string(text), `#include "judge.h"`, strings.TrimSpace(judgeHeader), 1)
	}
	solution := source("solve.c")
	files := []file{
		{"problem.yaml", fmt.Appendf(nil, "name: %s\nvalidation: custom\n", j.Package.Title)},
		{"problem_statement/problem.en.tex", fmt.Appendf(nil, "\\problemname{%s}\n\n%s", j.Package.Title, source("problem.tex"))},
		{"input_validators/validate.c", []byte(source("validate.c"))},
		{"output_validators/check/check.c", []byte(source("check.c"))},
		{"submissions/accepted/solve.c", []byte(solution)},
	}
	for _, slip := range j.Package.Slips {
		wrong := fmt.Appendf(nil, "// Wrong on purpose: it %s.\n\n%s", slip.Habit, strings.Replace(solution, slip.Right, slip.Wrong, 1))
		files = append(files, file{"submissions/wrong_answer/" + slip.Name + ".c", wrong})
	}
	return files, errors.Join(errs...)
}
