package registry

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/problem/kpk"
)

// Select returns the records for a program that solves the problem of spec, whose name
// may be that of a whole family. With nil rules, the program plays by those of the records
// or, if they differ, by the family's usual ones. It fails if no record can be put to it.
func Select(ctx context.Context, files []File, spec problem.Spec) ([]File, error) {
	name := cmp.Or(spec.Name, spec.Family)
	files, err := recordsOf(ctx, files, spec.Family, name)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("there is no record of the problem %s", name))
	}
	first, rules := &files[0], spec.Rules
	switch {
	case first.family.Rules == nil && rules != nil:
		return nil, fmt.Errorf("%w to %s", errNoRules, name)
	case rules != nil:
	case !slices.ContainsFunc(files, func(f File) bool { return !f.holdsUnder(first.spec.Rules) }):
		rules = first.spec.Rules
	default:
		rules = first.family.Rules()
	}
	for i, f := range files {
		if !f.holdsUnder(rules) {
			files[i].obstacle = fmt.Sprintf("its rules are not the program's (%s); see --rules", rules)
		}
	}
	if !slices.ContainsFunc(files, func(f File) bool { return f.obstacle == "" }) {
		return nil, fmt.Errorf("no record of the problem %s can be put to a program; %s: %s", name, first.Path, first.obstacle)
	}
	return files, nil
}

// recordsOf returns the records of one problem. Several families have a problem of each
// material. Without a family the name means what it does to stress, unless no record is of
// that, and they all name one other.
func recordsOf(ctx context.Context, files []File, family, name string) ([]File, error) {
	inFamily := func(family string) []File {
		return slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.family.Name != family })
	}
	if f, whole := named(name); whole && (family == "" || family == f.Name) {
		return inFamily(f.Name), nil
	}
	usual, err := familyOf(family, name)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(slices.Clone(files), func(f File) bool {
		if f.family.Member == nil || f.family.Member(name) != nil {
			return true
		}
		_, err := f.obstacleAs(ctx, name)
		return err != nil
	})
	switch chosen := inFamily(usual.Name); {
	case family != "" || len(chosen) > 0 || len(files) == 0:
		return chosen, nil
	case len(inFamily(files[0].family.Name)) < len(files):
		return nil, fmt.Errorf("the records of %s are for several kinds of program; choose with --dtz, --uci or --movegen", name)
	}
	return files, nil
}

// holdsUnder reports whether the record is right for a program that plays by some rules.
// Only a bare distance to mate is the same under any limits on moves and repetition.
func (f File) holdsUnder(rules *game.Rules) bool {
	switch own := f.spec.Rules; {
	case own == nil || rules == nil:
		return own == rules
	case f.family.Name == ending.Family.Name, f.family.Name == kpk.Family.Name:
		return own.SamePlay(rules)
	default:
		return own.SameGame(rules)
	}
}
