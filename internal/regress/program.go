package regress

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

const programName = "the program"

// A Selection is the records of one problem, and the rules that a program plays by.
type Selection struct {
	files     []File
	rules     *game.Rules
	obstacles map[string]string // by path, those that the records' problem sees
}

// Select returns the records of a family of problems, or of the one problem that
// name stands for. With nil rules, it takes those of the records or, if they differ,
// the family's usual ones. It fails if no record can be put to a program.
func Select(ctx context.Context, files []File, name string, rules *game.Rules) (Selection, error) {
	family, wholeFamily := registry.Named(name)
	if !wholeFamily {
		var err error
		if family, err = registry.Of(name); err != nil {
			return Selection{}, err
		}
	}
	if family = familyOfRecords(files, family); wholeFamily {
		name = family.Name
	}
	s := Selection{rules: rules, obstacles: make(map[string]string)}
	for _, f := range files {
		if p, err := family.Open(problem.Spec{Name: name, Rules: f.Rules}); err == nil && f.Problem == family.Name {
			if s.obstacles[f.Path], err = p.Obstacle(ctx, f.Record); err == nil {
				s.files = append(s.files, f)
			}
		}
	}
	if len(s.files) == 0 {
		return Selection{}, cmp.Or(ctx.Err(), fmt.Errorf("there is no record of the problem %s", name))
	}
	first := s.files[0]
	switch {
	case family.Rules == nil && rules != nil:
		return Selection{}, fmt.Errorf("%w to %s", registry.ErrNoRules, name)
	case rules != nil:
	case !slices.ContainsFunc(s.files, func(f File) bool { return !sameRules(f.Rules, first.Rules) }):
		s.rules = first.Rules
	default:
		s.rules = family.Rules()
	}
	if !slices.ContainsFunc(s.files, func(f File) bool { return s.obstacle(f) == "" }) {
		return Selection{}, fmt.Errorf("no record of the problem %s can be put to a program; %s: %s", name, first.Path, s.obstacle(first))
	}
	return s, nil
}

// familyOfRecords returns the family of the records, if a material was asked for and
// they are all of one other family that has materials, such as an engine's searches.
func familyOfRecords(files []File, asked registry.Family) registry.Family {
	files = slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.family.Member == nil })
	if asked.Name != ending.Family.Name || len(files) == 0 || slices.ContainsFunc(files, func(f File) bool { return f.Problem != files[0].Problem }) {
		return asked
	}
	return files[0].family
}

// sameRules does not mind their names.
func sameRules(a, b *game.Rules) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.SamePlay(b)
}

// obstacle says why a record cannot be put to the program, if it cannot.
func (s Selection) obstacle(f File) string {
	if !sameRules(f.Rules, s.rules) {
		return fmt.Sprintf("its rules are not the program's (%s); see --rules", s.rules)
	}
	return s.obstacles[f.Path]
}

// Program runs the program once for each record.
func Program(ctx context.Context, s Selection, program child.Program, options Options) (Report, error) {
	return replayEach(ctx, s.files, options, func(file File, p registry.Problem, r *Result) error {
		if r.Reason = s.obstacle(file); r.Reason != "" {
			return nil
		}
		replayed, err := p.Replay(ctx, file.Record, program)
		if r.Checks = replayed.Checks; replayed.Failure == nil {
			r.agree(programName)
		} else {
			r.Wrong = append(r.Wrong, mistakeOf(replayed.Failure))
		}
		return err
	})
}

func mistakeOf(f *harness.Failure) Mistake {
	m := Mistake{Answer: record.Answer{Solver: programName, Text: fmt.Sprintf("%s: %s", f.Kind, f.Cause)}, Stderr: f.Stderr}
	if f.Case != nil {
		m.Query, m.Right = f.Case.Query, f.Case.Expected
		if f.Kind == harness.WrongAnswer && f.Case.Given != "" {
			m.Text = f.Case.Given
		}
	}
	return m
}
