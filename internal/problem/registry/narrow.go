package registry

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
)

// narrowed returns the problem's Domain, with only the queries that spec chooses.
func narrowed[Q comparable, A any](p harness.Problem[Q, A], spec problem.Spec) func(context.Context) (harness.Domain[Q], error) {
	return func(ctx context.Context) (harness.Domain[Q], error) {
		whole, err := p.Domain(ctx)
		if err != nil || spec.Input == "" && spec.Sample == 0 {
			return whole, err
		}
		var chosen []Q
		if spec.Input == "" {
			chosen, err = whole.Draw(spec.Sample, spec.Seed)
		} else if chosen, err = readInput(ctx, p, spec.Input); err != nil && ctx.Err() == nil {
			err = fmt.Errorf("%w: %w", problem.ErrNoPosition, err)
		}
		return whole.Only(chosen), err
	}
}

// readInput returns the queries of a file, each once.
func readInput[Q comparable, A any](ctx context.Context, p harness.Problem[Q, A], path string) ([]Q, error) {
	if p.Files == nil {
		return nil, fmt.Errorf("the problem %s has no input files", p.Name)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	queries, err := p.Files.ReadInput(ctx, path, file)
	if err == nil && len(queries) == 0 {
		err = fmt.Errorf("%s has no case", path)
	}
	seen := map[Q]bool{}
	return slices.DeleteFunc(queries, func(q Q) (again bool) {
		again, seen[q] = seen[q], true
		return again
	}), err
}
