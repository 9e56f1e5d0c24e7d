package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/probe"
	"github.com/crosscheck/crosscheck/internal/problem/anygame"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
	"github.com/crosscheck/crosscheck/minimax"
)

// A probeCommand holds the flags of probe, and its progress bar.
type probeCommand struct {
	rules  *rulesFlag
	tables *tablesFlag
	json   *bool
	solver string
	moves  string
	dtz    bool
	budget minimax.Options

	keepGoing bool
	check     checkFlags

	bar *progress // for the position in hand
}

func newProbeCommand() *cobra.Command {
	var c probeCommand
	cmd := &cobra.Command{
		Use:   "probe [POSITION | FILE]",
		Short: "Show a position's result, every move ranked, and the best line",
		Long: `Probe shows a position of up to six men: its board, its result for the side to
move, every legal move from best to worst, and the best line.

POSITION is a FEN, an EPD line, contest notation such as "a2 d7 e7 w", a UCI
"position" command, the address of a Lichess analysis board or editor, or a game in
PGN. Moves may follow a position. A FILE, or else standard input, may hold many of
these. A FEN means the rules chess and contest notation means forward, unless
--rules is given.

The result ignores the fifty-move rule and any countingRule. With --dtz, and
wherever those may spoil a result, probe adds the category, which counts them.

Values come from retro's tables, or with a budget from the minimax search. A
position that stands for the third time (nFoldRule) is a draw, and the search finds
any value that this may change. If it runs out of budget, the result is unknown and
the exit status is 3.`,
		Example: `  crosscheck probe "8/k1P5/8/K7/8/8/8/8 w - -"
  crosscheck probe a4 b7 a6 w --solver minimax
  crosscheck probe "7k/8/5K2/8/8/8/8/6R1 w" --moves "Kf7 Kh7 Kf6 Kh8"
  crosscheck probe "8/8/6k1/3B4/3K4/4N3/8/8 w - - 54 106" --dtz
  crosscheck probe game.pgn
  crosscheck probe examples/nim.jsonl "1 2"
  crosscheck probe --json < positions.epd
  crosscheck probe --check < suite.epd`,
		RunE: c.run,
	}
	c.rules, c.tables, c.json = addRulesFlag(cmd), addTablesFlag(cmd), addJSONFlag(cmd)
	c.rules.counted = true
	flags := cmd.Flags()
	addSolverFlag(cmd, &c.solver, "", "retro or minimax (default retro, or minimax with a budget)")
	flags.StringVar(&c.moves, "moves", "", "play these `MOVES` first, in SAN or UCI")
	flags.BoolVar(&c.dtz, "dtz", false, "add the distance to zeroing and the category under the fifty-move rule, and rank moves by them")
	flags.BoolVar(&c.keepGoing, "keep-going", false, "answer each line as it arrives, and report a bad one in its place")
	flags.IntVar(&c.budget.MaxPlies, "max-plies", 0, "search at most `N` plies deep (default 1000)")
	flags.IntVar(&c.budget.MaxNodes, "max-nodes", 0,
		fmt.Sprintf("search at most `N` nodes (default %d, and no limit for three men)", minimax.DefaultMaxNodes))
	c.check.add(cmd)
	return cmd
}

func (c *probeCommand) run(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && anygame.IsFile(args[0]) {
		return probeGame(cmd, args[0], args[1:], c.tables, *c.json)
	}
	if c.check.on {
		return c.runCheck(cmd, args)
	} else if cmd.Flags().Changed("max-men") {
		return errors.New("--max-men is for --check")
	}
	if err := c.checkSolver(cmd); err != nil {
		return err
	}
	parser, err := c.newParser()
	if err != nil {
		return err
	}
	var spool probe.Spool
	defer spool.Close()
	each, repeats, err := c.queries(cmd, args, parser, &spool)
	if err != nil {
		return err
	}
	prober := c.newSolver(repeats)
	total, unknown, refused := 0, 0, 0
	err = each(func(query probe.Query) error {
		if total++; query.Refusal != nil {
			refused++
			return c.print(cmd, query.Refusal, total == 1)
		}
		c.bar = startProgress("probing")
		report, err := prober.Answer(cmd.Context(), query)
		c.bar.stop()
		if err != nil {
			return err
		}
		if report.Value.Result == game.Unknown || c.dtz && report.Timing.Category == game.CategoryUnknown {
			unknown++
		}
		return c.print(cmd, report, total == 1)
	})
	switch {
	case err != nil:
		return unfinishedUnlessRefused(err)
	case refused > 0:
		return fmt.Errorf("%d of %d lines were refused", refused, total)
	case unknown > 0:
		return unfinished(fmt.Errorf("the run left %d of %d unknown: where a search gave up, raise --max-nodes or --max-plies, or use --solver retro",
			unknown, total))
	}
	return nil
}

func unfinishedUnlessRefused(err error) error {
	if _, refused := errors.AsType[*textfile.LineError](err); refused {
		return err
	}
	return unfinished(err)
}

func (c *probeCommand) checkSolver(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	switch {
	case given("max-plies") && c.budget.MaxPlies < 1, given("max-nodes") && c.budget.MaxNodes < 1:
		return errors.New("--max-plies and --max-nodes must be at least 1")
	case given("solver") && c.solver != solver.Retro && c.solver != solver.Minimax:
		return fmt.Errorf("--solver is %q, not retro or minimax", c.solver)
	case c.solver == solver.Retro && c.budgeted():
		return errors.New("--max-plies and --max-nodes are for --solver minimax")
	}
	return nil
}

func (c *probeCommand) budgeted() bool { return c.budget.MaxPlies > 0 || c.budget.MaxNodes > 0 }

// newSolver leaves the search no memory unless it may be needed, as it is once a game
// has repeated a position.
func (c *probeCommand) newSolver(repeats bool) *probe.Solver {
	s := &probe.Solver{Budget: c.budget, SearchOnly: c.solver == solver.Minimax || c.budgeted(), DTZ: c.dtz}
	progress := func(done, total int) { c.bar.update(done, total) }
	if tables := c.tables.withoutProofs(); repeats || s.SearchOnly {
		s.Tables, s.Budget.Memory = tables.optionsBesideSearch(progress)
	} else {
		s.Tables = tables.options(progress)
	}
	if s.SearchOnly {
		s.Budget.Memory += s.Tables.Memory
	}
	return s
}

func (c *probeCommand) newParser() (*probe.Parser, error) {
	rules, err := c.rules.load(nil)
	if err != nil {
		return nil, err
	}
	moves, err := notation.ParseMoves(c.moves)
	if err != nil {
		return nil, fmt.Errorf("--moves: %w", err)
	}
	parser := probe.NewParser(rules, moves...)
	parser.KeepGoing, parser.TablesOnly = c.keepGoing, c.solver == solver.Retro
	return parser, nil
}

// eachQuery visits queries until visit fails.
type eachQuery func(visit func(probe.Query) error) error

// queries returns the positions that the arguments spell, those in the file that they name, or
// else those on standard input, and whether repetition may matter in any. Without --keep-going
// it has checked them all, and they are read again from the spool.
func (c *probeCommand) queries(cmd *cobra.Command, args []string, parser *probe.Parser, spool *probe.Spool) (each eachQuery, repeats bool, err error) {
	text := strings.TrimSpace(strings.Join(args, " "))
	input, name := io.NopCloser(strings.NewReader(text)), "argument"
	switch {
	case len(args) == 0, len(args) == 1 && namesFile(args[0]):
		if input, name, err = openInput(cmd, args); err != nil {
			return nil, false, err
		}
	case !strings.ContainsAny(text, "\r\n"):
		query, err := parser.Parse(text)
		return func(visit func(probe.Query) error) error { return visit(query) }, err == nil && query.Repeats(), err
	}
	if c.keepGoing {
		return func(visit func(probe.Query) error) error {
			defer input.Close()
			return parser.Read(name, input, visit)
		}, true, nil
	}
	defer input.Close()
	err = parser.Read(name, io.TeeReader(input, spool), func(q probe.Query) error {
		repeats = repeats || q.Repeats()
		return nil
	})
	return func(visit func(probe.Query) error) error { return parser.Read(name, spool.Contents(), visit) }, repeats, unfinishedUnlessRefused(err)
}

// namesFile reports whether an argument is meant as a file, and not as a position.
func namesFile(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil || arg == "-" || slices.Contains([]string{".pgn", ".epd", ".fen", ".txt"}, strings.ToLower(filepath.Ext(arg)))
}

func (c *probeCommand) print(cmd *cobra.Command, report interface{ Print(io.Writer) }, first bool) error {
	if *c.json {
		return printJSON(cmd, report)
	}
	return printText(cmd, func(w io.Writer) {
		if !first {
			fmt.Fprintln(w)
		}
		report.Print(w)
	})
}
