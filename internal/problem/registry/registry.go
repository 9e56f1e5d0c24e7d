// Package registry lists the problems, and the kind of subject that answers each.
// It hides their types, so that a command can work with any of them.
package registry

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/attacks"
	"github.com/crosscheck/crosscheck/internal/problem/bestmove"
	"github.com/crosscheck/crosscheck/internal/problem/dtz"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/problem/kpk"
	"github.com/crosscheck/crosscheck/internal/problem/movegen"
	"github.com/crosscheck/crosscheck/internal/uci"
	"github.com/crosscheck/crosscheck/retro"
)

// Families are all the families of problems. A line here gives a problem to stress,
// regress and records and, if it has test data, to the setters' commands.
var Families = []Family{
	Register(kpk.Family, harness.NewProgram),
	Register(attacks.Family, harness.NewProgram),
	Register(ending.Family, harness.NewProgram),
	Register(dtz.Family, harness.NewProgram),
	Register(bestmove.Family, uci.NewEngine),
	Register(movegen.Family, (*movegen.Problem).Subject),
}

// A Family is a [problem.Family] of any type.
type Family problem.Family[Problem]

// ErrNoRules is wrapped by the error for rules given to a problem that has none.
var ErrNoRules = errors.New("--rules does not apply")

// Names returns the names of the problems that are not one of many.
func Names() (names []string) {
	for _, f := range Families {
		if f.Member == nil {
			names = append(names, f.Name)
		}
	}
	return names
}

// Named returns the family of that name, in either case.
func Named(name string) (Family, bool) {
	i := slices.IndexFunc(Families, func(f Family) bool { return strings.EqualFold(f.Name, name) })
	if i < 0 {
		return Family{}, false
	}
	return Families[i], true
}

// Of returns the first family that has a problem of that name.
func Of(name string) (Family, error) {
	var cause error
	for _, f := range Families {
		if f.Member == nil {
			if strings.EqualFold(f.Name, name) {
				return f, nil
			}
		} else if cause = f.Member(name); cause == nil {
			return f, nil
		}
	}
	return Family{}, fmt.Errorf("the problem must be %s or a material: %w", strings.Join(Names(), ", "), cause)
}

// Open returns the problem that spec names. Nil rules stand for its usual ones.
func Open(spec problem.Spec) (Problem, error) {
	f, err := Of(spec.Name)
	if err != nil {
		return nil, err
	}
	return f.Open(spec)
}

// OpenRecord returns the problem of a record, once that has read all its queries.
func OpenRecord(ctx context.Context, r record.Record, tables retro.Options) (Problem, error) {
	f, ok := Named(r.Problem)
	switch {
	case !ok:
		return nil, r.Blame(fmt.Errorf("problem is %.40q, and must be one of %q", r.Problem, harness.Map(Families, func(f Family) string { return f.Name })))
	case f.Rules != nil && r.Rules == nil:
		return nil, r.Blame(fmt.Errorf(`a line "rules:" must follow for the problem %s`, f.Name))
	case f.Rules == nil && r.Rules != nil:
		return nil, r.Blame(fmt.Errorf("the problem %s has no rules", f.Name))
	}
	p, err := f.Open(problem.Spec{Name: f.Name, Rules: r.Rules, Tables: tables})
	if err != nil {
		return nil, r.Blame(err)
	}
	_, err = p.Obstacle(ctx, r)
	return p, err
}
