package solver

import (
	"context"
	"errors"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

// Fit is [retro.Tablebase.Fits] for the endings of several sets of rules, each with
// the same options. Its refusal has the greatest need of all.
func Fit(ctx context.Context, options retro.Options, endings map[*game.Rules][]game.Material) error {
	options.Damaged = nil // the build itself will say
	var worst *retro.MemoryError
	for rules, materials := range endings {
		err := retro.New(rules, options).Fits(ctx, materials)
		if refusal, refused := errors.AsType[*retro.MemoryError](err); !refused && err != nil {
			return err
		} else if refused && (worst == nil || refusal.Need > worst.Need) {
			worst = refusal
		}
	}
	if worst == nil {
		return nil
	}
	return worst
}
