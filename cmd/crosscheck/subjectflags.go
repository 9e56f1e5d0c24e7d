package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/anygame"
	"github.com/crosscheck/crosscheck/internal/problem/bestmove"
	"github.com/crosscheck/crosscheck/internal/problem/dtz"
	"github.com/crosscheck/crosscheck/internal/problem/movegen"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/internal/uci"
	"github.com/crosscheck/crosscheck/oracle"
)

// familyFlags say what a program answers about a material, if that is not its values.
type familyFlags struct{ dtz, uci, movegen bool }

func (f *familyFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.dtz, "dtz", false, "COMMAND prints each FEN's category under the fifty-move rule, and may add its DTZ")
	cmd.Flags().BoolVar(&f.uci, "uci", false, "COMMAND is a UCI engine: judge its moves, mate scores and lines")
	cmd.Flags().BoolVar(&f.movegen, "movegen", false, "COMMAND prints the legal moves of each FEN on a line; with --uci, ask go perft")
}

// family returns the name of the family that the flags choose, if any.
func (f *familyFlags) family() (string, error) {
	switch {
	case f.dtz && (f.uci || f.movegen):
		return "", errors.New("--dtz is for a prober, and does not go with --uci or --movegen")
	case f.dtz:
		return dtz.Family.Name, nil
	case f.movegen:
		return movegen.Family.Name, nil
	case f.uci:
		return bestmove.Family.Name, nil
	}
	return "", nil
}

// maxJobs keeps a slip of the finger from starting thousands of engines.
const maxJobs = 256

// subjectFlags are the flags of stress that say how a program is asked, and what.
type subjectFlags struct {
	familyFlags
	cmd              *cobra.Command
	chosen           problem.Spec
	limit, positions string
	options          []string
	jobs             int
}

func addSubjectFlags(cmd *cobra.Command) *subjectFlags {
	f, flags := &subjectFlags{cmd: cmd}, cmd.Flags()
	f.add(cmd)
	flags.BoolVar(&f.chosen.Rounded, "rounded", false, "with --dtz, let a DTZ be one ply short, as Syzygy's may be")
	flags.StringVar(&f.limit, "go", bestmove.DefaultLimit, "the `LIMIT` of an engine's searches")
	flags.StringArrayVar(&f.options, "option", nil, "set an engine's option, as `NAME=VALUE`; may be repeated")
	flags.IntVar(&f.jobs, "jobs", 1, "run `N` engines or move generators at once")
	flags.IntVar(&f.chosen.Sample, "sample", 0, fmt.Sprintf("choose `N` positions (default %d for --uci, and %d for --play)", bestmove.DefaultSample, bestmove.DefaultGames))
	flags.Uint64Var(&f.chosen.Seed, "seed", 1, "the seed `N` of that choice")
	flags.StringVar(&f.positions, "positions", "", "take the positions from a `FILE`: FEN or EPD lines for a material, and else an input of the problem")
	flags.BoolVar(&f.chosen.Strict, "strict", false, "fail an engine for a weakness too")
	flags.BoolVar(&f.chosen.Play, "play", false, "have an engine play won positions out against the best defence")
	cmd.MarkFlagsMutuallyExclusive("positions", "sample")
	cmd.MarkFlagsMutuallyExclusive("positions", "seed")
	return f
}

// check refuses a flag that would have no effect, and a count out of range.
func (f *subjectFlags) check() error {
	given := f.cmd.Flags().Changed
	for _, rule := range []struct {
		flags, need string
		met         bool
	}{
		{"rounded", "--dtz", f.dtz},
		{"go strict play", "--uci without --movegen", f.uci && !f.movegen},
		{"option", "--uci", f.uci},
		{"jobs", "--uci or --movegen", f.uci || f.movegen},
		{"seed", "--sample, --uci or --movegen", given("sample") || f.uci || f.movegen},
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
		return checkCount("--sample", f.chosen.Sample)
	}
	return nil
}

// spec returns the choice of the named problem that the flags make.
func (f *subjectFlags) spec(name string, rules *rulesFlag) (spec problem.Spec, err error) {
	spec = f.chosen
	spec.Name, spec.UCI = name, f.uci
	if spec.Family, err = f.family(); err != nil {
		return spec, err
	}
	rules.counted = f.uci
	if spec.Rules, err = rules.load(nil); err != nil {
		return spec, err
	}
	if spec.Limit, err = uci.ParseLimit(f.limit); err != nil {
		return spec, fmt.Errorf("--go: %w", err)
	}
	spec.Engine.RulesFile = rulesFile(rules.spec, cmp.Or(spec.Rules, game.Chess()))
	for _, text := range f.options {
		setting, err := uci.ParseSetting(text)
		if err != nil {
			return spec, fmt.Errorf("--option %q: %w", text, err)
		}
		spec.Engine.Settings = append(spec.Engine.Settings, setting)
	}
	switch {
	case !f.cmd.Flags().Changed("positions"):
	case f.positions == "":
		err = errors.New("--positions needs a file")
	case slices.Contains(registry.Names(), strings.ToLower(name)), anygame.IsFile(name):
		spec.Input = f.positions
	default:
		spec.Positions, _, err = readSuite(f.cmd, []string{f.positions}, oracle.New(cmp.Or(spec.Rules, game.Chess())), false)
	}
	return spec, err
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
