package problem

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

// A Family makes the problems that share a format: the one problem kpk, or the
// problem of each ending.
type Family[P any] struct {
	Name  string
	Rules func() *game.Rules // the default; nil if its problems have no rules

	// Member returns nil for the name of one of its problems. It is nil in a
	// family of one, whose problem has the family's name.
	Member func(name string) error

	// Open does no long work. Given the family's own name, it returns a problem
	// that can read any of the family's records.
	Open func(Spec) (P, error)
}

// A Spec is a user's choice of a problem.
type Spec struct {
	Name   string
	Rules  *game.Rules
	Tables retro.Options
}
