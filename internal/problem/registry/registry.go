// Package registry lists the problems, opens them, and replays their records.
// It hides their types, so that a command can work with any of them.
package registry

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/problem/anygame"
	"github.com/crosscheck/crosscheck/internal/problem/attacks"
	"github.com/crosscheck/crosscheck/internal/problem/bestmove"
	"github.com/crosscheck/crosscheck/internal/problem/dtz"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/problem/graph"
	"github.com/crosscheck/crosscheck/internal/problem/kpk"
	"github.com/crosscheck/crosscheck/internal/problem/movegen"
)

// Families are all the families of problems. A line here gives a problem to stress,
// regress and records and, if it has test data, to the setters' commands.
var Families = []Family{
	Register(kpk.Family),
	Register(attacks.Family),
	Register(graph.Family),
	Register(agreement.Family),
	Register(anygame.Family),
	Register(ending.Family),
	Register(dtz.Family),
	Register(bestmove.Family),
	Register(movegen.Family),
}

// A Family is a [problem.Family] of any type.
type Family problem.Family[Problem]

// errNoRules is wrapped by the error for rules given to a problem that has none.
var errNoRules = errors.New("--rules does not apply")

// Names returns the names of the problems that are not one of many.
func Names() (names []string) {
	for _, f := range Families {
		if f.Member == nil {
			names = append(names, f.Name)
		}
	}
	return names
}

// named returns the family of that name, in either case.
func named(name string) (Family, bool) {
	i := slices.IndexFunc(Families, func(f Family) bool { return strings.EqualFold(f.Name, name) })
	if i < 0 {
		return Family{}, false
	}
	return Families[i], true
}

// familyOf returns the family of that name or, without one, the first that has the problem.
func familyOf(family, name string) (Family, error) {
	var cause error
	for _, f := range Families {
		switch {
		case family != "" && f.Name != family:
		case f.Member != nil:
			if cause = f.Member(name); cause == nil {
				return f, nil
			}
		case strings.EqualFold(f.Name, name):
			return f, nil
		}
	}
	if family != "" {
		return Family{}, fmt.Errorf("--%s needs a material: %w", family, cause)
	}
	return Family{}, fmt.Errorf("the problem must be %s, a game's .jsonl file or a material: %w", strings.Join(Names(), ", "), cause)
}

// Open returns the problem that spec names. Nil rules stand for its usual ones.
func Open(spec problem.Spec) (Problem, error) {
	f, err := familyOf(spec.Family, spec.Name)
	if err != nil {
		return nil, err
	}
	return f.Open(spec)
}
