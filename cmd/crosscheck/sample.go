package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// linesAtOnce bounds the text in memory, and the wait for an interrupt.
const linesAtOnce = 4096

// A sampleCommand holds the flags of sample.
type sampleCommand struct {
	rules              *rulesFlag
	tables             *tablesFlag
	json               *bool
	options            positions.SampleOptions
	results            []string
	minPlies, maxPlies int
}

func newSampleCommand() *cobra.Command {
	var c sampleCommand
	cmd := &cobra.Command{
		Use:   "sample MATERIAL",
		Short: "Print legal positions of an ending, chosen by result and distance",
		Long: `Sample prints distinct legal positions of an ending, one FEN a line. Wins, draws
and losses get equal shares, and so does each distance to mate, so that short and
very long mates are as likely as the common ones. Results are for the side to
move. The same flags give the same positions.`,
		Example: `  crosscheck sample KQvKR --count 500 --seed 7
  crosscheck sample KBNvK --result win --min-plies 41 --max-plies 59
  crosscheck sample KPvKP --telling --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              c.run,
	}
	c.rules, c.tables, c.json = addRulesFlag(cmd), addTablesFlag(cmd), addJSONFlag(cmd)
	flags := cmd.Flags()
	flags.IntVarP(&c.options.Count, "count", "n", 10, "print `N` positions")
	flags.Uint64Var(&c.options.Seed, "seed", 1, "the seed `N` of the random choices")
	flags.StringSliceVar(&c.results, "result", nil, "only these `RESULTS`, out of win, draw and loss, with commas between")
	flags.IntVar(&c.minPlies, "min-plies", 0, "only wins and losses in at least `N` plies")
	flags.IntVar(&c.maxPlies, "max-plies", 0, "only wins and losses in at most `N` plies")
	flags.BoolVar(&c.options.Telling, "telling", false, "lean to near mates, only moves, zugzwangs, stalemates, underpromotion and en passant")
	return cmd
}

func (c *sampleCommand) run(cmd *cobra.Command, args []string) (err error) {
	if len(args) != 1 {
		return usageError(cmd, "MATERIAL")
	}
	if err := checkCount("--count", c.options.Count); err != nil {
		return err
	}
	if c.options.Wanted, err = c.wanted(cmd); err != nil {
		return err
	}
	material, rules, err := loadEnding(args[0], c.rules)
	if err != nil {
		return err
	}
	c.tables.memory.Held = positions.SampleMemory(material, c.options.Count)
	bar := startProgress("building tables")
	tables := solver.NewTables(rules, c.tables.withoutProofs().options(bar.update))
	chosen, err := positions.Sample(cmd.Context(), tables.Tablebase, tables.Referee, material, c.options)
	bar.stop()
	if err != nil {
		return unfinished(err)
	}
	if len(chosen) < c.options.Count {
		cmd.PrintErrf("crosscheck: %v has %s of the kind asked for\n", material, harness.Count(len(chosen), "position"))
	}
	for some := range slices.Chunk(chosen, linesAtOnce) {
		if err := cmp.Or(cmd.Context().Err(), c.print(cmd, rules, some)); err != nil {
			return err
		}
	}
	return nil
}

// loadEnding reads a material, and loads rules that have its men.
func loadEnding(name string, flag *rulesFlag) (game.Material, *game.Rules, error) {
	material, err := game.ParseMaterial(name)
	if err != nil {
		return material, nil, err
	}
	rules, err := flag.load(game.Chess())
	if err != nil {
		return material, nil, err
	}
	return material, rules, rules.ValidateMaterial(material)
}

// checkCount refuses a number of positions that is too small or large to sample.
func checkCount(flag string, count int) error {
	if count < 1 || count > positions.MaxSample {
		return fmt.Errorf("%s is %d, and must be from 1 to %s", flag, count, harness.Number(positions.MaxSample))
	}
	return nil
}

// wanted returns the filter that the flags describe. A draw has no distance, so a
// range leaves it out unless --result names it.
func (c *sampleCommand) wanted(cmd *cobra.Command) (func(game.Value) bool, error) {
	given := cmd.Flags().Changed
	if !given("max-plies") {
		c.maxPlies = math.MaxInt
	}
	if c.minPlies < 0 || c.maxPlies < c.minPlies {
		return nil, errors.New("--min-plies must be from 0 to --max-plies")
	}
	results := []game.Result{game.Win, game.Loss, game.Draw}
	var wanted []game.Result
	for _, name := range c.results {
		i := slices.IndexFunc(results, func(r game.Result) bool { return strings.EqualFold(r.String(), strings.TrimSpace(name)) })
		if i < 0 {
			return nil, fmt.Errorf("--result has %q, which is not win, draw or loss", name)
		}
		wanted = append(wanted, results[i])
	}
	switch {
	case wanted != nil:
	case given("min-plies") || given("max-plies"):
		wanted = results[:2]
	default:
		wanted = results
	}
	return func(v game.Value) bool {
		return slices.Contains(wanted, v.Result) && (v.Result == game.Draw || c.minPlies <= v.Plies && v.Plies <= c.maxPlies)
	}, nil
}

func (c *sampleCommand) print(cmd *cobra.Command, rules *game.Rules, chosen []positions.Sampled) error {
	if !*c.json {
		return printText(cmd, func(w io.Writer) {
			for _, p := range chosen {
				fmt.Fprintln(w, rules.FEN(p.Position), "0 1")
			}
		})
	}
	type line struct {
		FEN string `json:"fen"`
		harness.Rules
		Result string          `json:"result"`
		Plies  int             `json:"plies"`
		Theme  positions.Theme `json:"theme,omitempty"`
	}
	for _, p := range chosen {
		if err := printJSON(cmd, line{rules.FEN(p.Position), report.Label(rules), p.Value.Result.String(), p.Value.Plies, p.Theme}); err != nil {
			return err
		}
	}
	return nil
}
