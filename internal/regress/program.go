package regress

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/internal/stress"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

const programName = "the program"

// A Selection is the records of one problem, and the rules that a program plays by.
type Selection struct {
	files []record.File
	rules *game.Rules
}

// Select returns the records of a problem: kpk, attacks, ending, or the one ending
// that a material names. With nil rules, it takes those of the records or, if they
// differ, the problem's usual ones. It fails if no record can be put to a program.
func Select(files []record.File, name string, rules *game.Rules) (Selection, error) {
	belongs, err := problemNamed(name)
	if err != nil {
		return Selection{}, err
	}
	s := Selection{slices.DeleteFunc(slices.Clone(files), func(f record.File) bool { return !belongs(f) }), rules}
	if len(s.files) == 0 {
		return Selection{}, fmt.Errorf("there is no record of the problem %s", name)
	}
	first := s.files[0]
	switch {
	case first.Problem == record.Attacks && rules != nil:
		return Selection{}, fmt.Errorf("--rules does not apply to %s", name)
	case rules != nil:
	case !slices.ContainsFunc(s.files, func(f record.File) bool { return !sameRules(f.Rules, first.Rules) }):
		s.rules = first.Rules
	case first.Problem == record.KPK:
		s.rules = game.Forward()
	default:
		s.rules = game.Chess()
	}
	if !slices.ContainsFunc(s.files, func(f record.File) bool { return s.obstacle(f) == "" }) {
		return Selection{}, fmt.Errorf("no record of the problem %s can be put to a program; %s: %s", name, first.Path, s.obstacle(first))
	}
	return s, nil
}

func problemNamed(name string) (belongs func(record.File) bool, err error) {
	if problem := record.Problem(strings.ToLower(name)); slices.Contains([]record.Problem{record.KPK, record.Attacks, record.Ending}, problem) {
		return func(f record.File) bool { return f.Problem == problem }, nil
	}
	material, err := game.ParseMaterial(name)
	if err != nil {
		return nil, fmt.Errorf("the problem must be kpk, attacks, ending or a material: %w", err)
	}
	other := func(q record.Query) bool { return q.Position.Material() != material }
	return func(f record.File) bool { return f.Problem == record.Ending && !slices.ContainsFunc(f.Queries, other) }, nil
}

// sameRules does not mind their names.
func sameRules(a, b *game.Rules) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.SamePlay(b)
}

// obstacle says why a record cannot be put to the program, if it cannot.
func (s Selection) obstacle(f record.File) string {
	switch {
	case !sameRules(f.Rules, s.rules):
		return fmt.Sprintf("its rules are not the program's (%s); see --rules", s.rules.Name())
	case slices.ContainsFunc(f.Queries, func(q record.Query) bool { return len(q.History) > 0 }):
		return "a program cannot be given a game history"
	case slices.ContainsFunc(f.Queries, func(q record.Query) bool { return q.Moves != "" }):
		return "a program cannot be asked for the legal moves"
	}
	return ""
}

// Program runs the program once for each record. Progress counts records.
func Program(ctx context.Context, s Selection, program child.Program, progress func(done, total int)) (Report, error) {
	var report Report
	for i, file := range s.files {
		r := newResult(file)
		if r.Reason = s.obstacle(file); r.Reason == "" {
			failure, err := stress.Replay(ctx, program, file.Record)
			if err != nil {
				return Report{}, err
			}
			if failure == nil {
				r.agree(programName)
			} else {
				r.Wrong = append(r.Wrong, mistakeOf(failure))
			}
		}
		report.add(r)
		progress(i+1, len(s.files))
	}
	return report, nil
}

func mistakeOf(f *stress.Failure) Mistake {
	m := Mistake{Answer: record.Answer{Solver: programName, Text: fmt.Sprintf("%s: %s", f.Kind, f.Cause)}, Stderr: f.Stderr}
	if f.Case != nil {
		m.Query, m.Right = f.Case.Query, f.Case.Expected
		if f.Kind == stress.WrongAnswer && f.Case.Given != "" {
			m.Text = f.Case.Given
		}
	}
	return m
}
