package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/dtz"
)

// dtzFlags are the flags of stress for probers that know the fifty-move rule.
type dtzFlags struct{ on, rounded bool }

func addDTZFlags(cmd *cobra.Command) *dtzFlags {
	f := new(dtzFlags)
	cmd.Flags().BoolVar(&f.on, "dtz", false, "COMMAND prints each FEN's category under the fifty-move rule, and may add its DTZ")
	cmd.Flags().BoolVar(&f.rounded, "rounded", false, "with --dtz, let a DTZ be one ply off, as Syzygy's may be")
	return f
}

func (f *dtzFlags) check(engine *engineFlags) error {
	switch {
	case f.rounded && !f.on:
		return errors.New("--rounded needs --dtz")
	case f.on && (engine.uci || engine.movegen):
		return errors.New("--dtz is for a prober, and does not go with --uci or --movegen")
	}
	return nil
}

// open returns the test that --dtz asks for.
func (f *dtzFlags) open(spec problem.Spec) (stressTest, error) {
	if _, err := game.ParseMaterial(spec.Name); err != nil {
		return nil, fmt.Errorf("--dtz needs a material: %w", err)
	}
	spec.Rules = cmp.Or(spec.Rules, dtz.Family.Rules())
	p, err := dtz.Open(spec)
	if err != nil {
		return nil, err
	}
	p.Rounded = f.rounded
	return func(ctx context.Context, command []string, options harness.Options) (stressReport, error) {
		domain, err := p.Domain(ctx)
		if err != nil {
			return nil, err
		}
		result, err := harness.Run(ctx, p, domain, harness.NewProgram(p, command), options)
		return &result.Report, err
	}, nil
}
