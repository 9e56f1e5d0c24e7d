package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/notation/epd"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

// suiteFlags are the flags of generate --epd.
type suiteFlags struct {
	on    bool
	count int
}

func addSuiteFlags(cmd *cobra.Command) *suiteFlags {
	f := &suiteFlags{}
	cmd.Flags().BoolVar(&f.on, "epd", false, "write a suite in EPD, as: generate MATERIAL --epd [FILE]")
	cmd.Flags().IntVarP(&f.count, "count", "n", 1000, "with --epd, write `N` positions")
	cmd.MarkFlagsMutuallyExclusive("epd", "json")
	return f
}

// run is generate --epd.
func (f *suiteFlags) run(cmd *cobra.Command, args []string, from problemArg, seed uint64) error {
	switch {
	case !f.on:
		return errors.New("--count needs --epd")
	case len(args) < 1 || len(args) > 2:
		return usageError(cmd, "MATERIAL --epd [FILE]")
	}
	if err := checkCount("--count", f.count); err != nil {
		return err
	}
	toFile := len(args) == 2 && args[1] != "-"
	if toFile {
		if err := checkOutputFile("--epd", args[1], from.inputs()...); err != nil {
			return err
		}
		if err := checkReplaceable("--epd", args[1], "a suite", epd.IsSuite); err != nil {
			return err
		}
	}
	material, rules, err := loadEnding(args[0], from.rules)
	if err != nil {
		return err
	}
	from.tables.memory.Held = positions.SampleMemory(material, f.count)
	bar := startProgress("generating")
	write, err := epd.Suite(cmd.Context(), solver.NewTables(rules, from.tables.options(bar.update)), material, f.count, seed, bar.update)
	bar.stop()
	if err != nil {
		return unfinished(err)
	}
	if toFile {
		return unfinished(atomicfile.Write(args[1], write))
	}
	return unfinished(write(cmd.OutOrStdout()))
}
