package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/epd"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/bestmove"
	"github.com/crosscheck/crosscheck/internal/problem/movegen"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/internal/uci"
	"github.com/crosscheck/crosscheck/oracle"
)

// maxJobs keeps a slip of the finger from starting thousands of engines.
const maxJobs = 256

// engineFlags are the flags of stress for engines and move generators.
type engineFlags struct {
	cmd                        *cobra.Command
	uci, movegen, strict, play bool
	limit, positions           string
	options                    []string
	sample, jobs               int
	seed                       uint64
}

func addEngineFlags(cmd *cobra.Command) *engineFlags {
	f, flags := &engineFlags{cmd: cmd}, cmd.Flags()
	flags.BoolVar(&f.uci, "uci", false, "COMMAND is a UCI engine: judge its moves, mate scores and lines")
	flags.BoolVar(&f.movegen, "movegen", false, "COMMAND prints the legal moves of each FEN on a line; with --uci, ask go perft 1")
	flags.StringVar(&f.limit, "go", bestmove.DefaultLimit, "the `LIMIT` of an engine's searches")
	flags.StringArrayVar(&f.options, "option", nil, "set an engine's option, as `NAME=VALUE`; may be repeated")
	flags.IntVar(&f.jobs, "jobs", 1, "run `N` engines or move generators at once")
	flags.IntVar(&f.sample, "sample", 0, fmt.Sprintf("choose `N` positions (default %d for --uci, and %d for --play)", bestmove.DefaultSample, bestmove.DefaultGames))
	flags.Uint64Var(&f.seed, "seed", 1, "the seed `N` of that choice")
	flags.StringVar(&f.positions, "positions", "", "take the positions from a `FILE` of FEN or EPD lines")
	flags.BoolVar(&f.strict, "strict", false, "fail an engine for a weakness too")
	flags.BoolVar(&f.play, "play", false, "have an engine play won positions out against the best defence")
	cmd.MarkFlagsMutuallyExclusive("positions", "sample")
	cmd.MarkFlagsMutuallyExclusive("positions", "seed")
	return f
}

// check refuses a flag that would have no effect, and a count out of range.
func (f *engineFlags) check() error {
	given := f.cmd.Flags().Changed
	for _, rule := range []struct {
		flags, need string
		met         bool
	}{
		{"go strict play", "--uci without --movegen", f.uci && !f.movegen},
		{"option", "--uci", f.uci},
		{"jobs sample seed positions", "--uci or --movegen", f.uci || f.movegen},
	} {
		for flag := range strings.FieldsSeq(rule.flags) {
			if given(flag) && !rule.met {
				return fmt.Errorf("--%s needs %s", flag, rule.need)
			}
		}
	}
	if f.jobs < 1 || f.jobs > maxJobs {
		return fmt.Errorf("--jobs is %d, and must be from 1 to %d", f.jobs, maxJobs)
	}
	if given("sample") {
		return checkCount("--sample", f.sample)
	}
	return nil
}

// A stressTest is a test that has been set up. Its report may add to the loop's.
type stressTest func(ctx context.Context, command []string, options harness.Options) (stressReport, error)

// A stressReport is printed as JSON, or by its Print method.
type stressReport interface {
	Print(io.Writer)
	Failed() bool
	Save(dir string, command []string) error
}

// open returns the test that --uci and --movegen ask for.
func (f *engineFlags) open(spec problem.Spec, rulesSpec string) (stressTest, error) {
	if _, err := game.ParseMaterial(spec.Name); err != nil {
		return nil, fmt.Errorf("--uci and --movegen need a material: %w", err)
	}
	if spec.Rules == nil {
		spec.Rules = game.Chess()
	}
	setup := uci.Setup{RulesFile: rulesFile(rulesSpec, spec.Rules)}
	for _, text := range f.options {
		setting, err := uci.ParseSetting(text)
		if err != nil {
			return nil, fmt.Errorf("--option %q: %w", text, err)
		}
		setup.Settings = append(setup.Settings, setting)
	}
	var lines []epd.Line
	if f.cmd.Flags().Changed("positions") {
		var err error
		if lines, _, err = readSuite(f.cmd, []string{f.positions}, oracle.New(spec.Rules), false); err != nil {
			return nil, err
		}
	}
	if f.movegen {
		return f.openMovegen(spec, setup, lines)
	}
	return f.openEngine(spec, setup, lines)
}

func (f *engineFlags) openEngine(spec problem.Spec, setup uci.Setup, lines []epd.Line) (stressTest, error) {
	limit, err := uci.ParseLimit(f.limit)
	if err != nil {
		return nil, fmt.Errorf("--go: %w", err)
	}
	p, err := bestmove.Open(spec)
	if err != nil {
		return nil, err
	}
	p.Options = bestmove.Options{Engine: setup, Limit: limit, Strict: f.strict, Play: f.play}
	return func(ctx context.Context, command []string, options harness.Options) (_ stressReport, err error) {
		var domain harness.Domain[bestmove.Query]
		if lines == nil {
			domain, err = p.Sample(ctx, f.sample, f.seed)
		} else {
			domain, err = p.Listed(ctx, lines)
		}
		if err != nil {
			return nil, err
		}
		report, err := p.Test(ctx, domain, command, options)
		report.Notes = append(report.Notes, skipped(len(lines)-domain.Size, "too many men, or nothing to search or to win")...)
		return &report, err
	}, nil
}

func (f *engineFlags) openMovegen(spec problem.Spec, setup uci.Setup, lines []epd.Line) (stressTest, error) {
	p, err := movegen.Open(spec)
	if err != nil {
		return nil, err
	}
	p.UCI, p.Engine = f.uci, setup
	domain := p.Sample(f.sample, f.seed)
	if lines != nil {
		if domain = p.Listed(lines); domain.Size == 0 {
			return nil, fmt.Errorf("every position of %s has more than %d men", f.positions, game.MaxMen)
		}
	}
	return func(ctx context.Context, command []string, options harness.Options) (stressReport, error) {
		result, err := harness.Run(ctx, p, domain, p.Subject(command), options)
		result.Notes = append(result.Notes, skipped(len(lines)-domain.Size, "too many men")...)
		return &result.Report, err
	}, nil
}

func skipped(count int, why string) []string {
	if count <= 0 {
		return nil
	}
	return []string{fmt.Sprintf("--positions has %s with %s; such are skipped", harness.Count(count, "line"), why)}
}

// rulesFile returns the file that a value of --rules names, or "" for built-in rules.
func rulesFile(spec string, rules *game.Rules) string {
	for _, path := range rulesFiles(spec) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && path != rules.Name() {
			return path
		}
	}
	return ""
}

// isBadUsage reports whether an error of a test is the user's to put right.
func isBadUsage(err error) bool {
	return errors.Is(err, child.ErrStart) || errors.Is(err, bestmove.ErrNoPosition)
}
