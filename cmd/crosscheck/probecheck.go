package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/epd"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
	"github.com/crosscheck/crosscheck/oracle"
)

// checkFlags are the flags of probe --check.
type checkFlags struct {
	on     bool
	maxMen int
}

func (f *checkFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.on, "check", false, "check the claims of a suite in EPD (bm, am, sm, pm, pv, dm, wdl, dtz) against proved tables")
	cmd.Flags().IntVar(&f.maxMen, "max-men", epd.DefaultMaxMen, "with --check, use no table for a position of more than `N` men")
	for _, other := range []string{"solver", "moves", "dtz", "max-plies", "max-nodes"} {
		cmd.MarkFlagsMutuallyExclusive("check", other)
	}
}

func checkMaxMen(men int) error {
	if men < 2 || men > game.MaxMen {
		return fmt.Errorf("--max-men is %d, and must be from 2 to %d", men, game.MaxMen)
	}
	return nil
}

// runCheck is probe --check.
func (c *probeCommand) runCheck(cmd *cobra.Command, args []string) error {
	if err := checkMaxMen(c.check.maxMen); err != nil {
		return err
	}
	rules, err := c.rules.load(game.Chess())
	if err != nil {
		return err
	}
	tables := solver.NewTables(rules, c.tables.options(nil))
	lines, name, err := readSuite(cmd, args, tables.Referee, c.keepGoing)
	if err != nil {
		return err
	}
	bar := startProgress("checking")
	report, err := epd.Check(cmd.Context(), tables, name, lines, c.check.maxMen, bar.update)
	bar.stop()
	if err != nil {
		return unfinished(err)
	}
	var outcome error
	switch {
	case report.Wrong > 0:
		outcome = errFailed
	case report.Refused > 0:
		outcome = fmt.Errorf("%d of %d lines were refused", report.Refused, report.Lines)
	case report.Right+report.Unproved == 0:
		outcome = fmt.Errorf("%s: nothing was judged, as no line has a claim within reach", name)
	}
	if *c.json {
		return cmp.Or(printJSON(cmd, report), outcome)
	}
	return cmp.Or(printText(cmd, report.Print), outcome)
}

// readSuite reads the line of EPD that the arguments spell, the file that they name,
// or else standard input.
func readSuite(cmd *cobra.Command, args []string, referee *oracle.Referee, keepGoing bool) (lines []epd.Line, name string, err error) {
	var input io.ReadCloser
	if text := strings.Join(args, " "); strings.Count(text, "/") >= 7 && strings.Contains(text, " ") && !namesFile(text) {
		input, name = io.NopCloser(strings.NewReader(text)), "argument"
	} else if len(args) > 1 {
		return nil, "", errors.New("want one file, or one line of EPD")
	} else if input, name, err = openInput(cmd, args); err != nil {
		return nil, "", err
	}
	defer input.Close()
	lines, err = epd.Read(name, input, referee, keepGoing)
	if _, refused := errors.AsType[*textfile.LineError](err); refused {
		return nil, "", err
	}
	return lines, name, unfinished(err)
}
