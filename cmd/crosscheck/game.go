package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/problem/anygame"
	"github.com/crosscheck/crosscheck/retro"
)

// openGame reads the file of a game, and refuses the flags that are for chess alone.
func openGame(cmd *cobra.Command, path string, tables retro.Options) (*anygame.File, error) {
	for flag := range strings.FieldsSeq("rules dtz men plan full moves solver max-plies max-nodes max-men check keep-going") {
		if cmd.Flags().Changed(flag) {
			return nil, fmt.Errorf("--%s does not apply to the game %s", flag, path)
		}
	}
	file, err := anygame.Open(path, tables)
	return file, solverError(err)
}

func printReport(cmd *cobra.Command, report interface{ Print(io.Writer) }, asJSON bool) error {
	if asJSON {
		return printJSON(cmd, report)
	}
	return printText(cmd, report.Print)
}

// tableGames is table for files of games. It prints nothing unless all can be solved.
func tableGames(cmd *cobra.Command, paths []string, tables *tablesFlag, asJSON bool) error {
	if slices.ContainsFunc(paths, func(path string) bool { return !anygame.IsFile(path) }) {
		return errors.New("name endings or games, not both")
	}
	var counts []anygame.Census
	for _, path := range paths {
		file, err := openGame(cmd, path, tables.withoutProofs().options(nil))
		if err != nil {
			return err
		}
		census, err := file.Census(cmd.Context())
		if err != nil {
			return unfinished(err)
		}
		counts = append(counts, census)
	}
	for _, census := range counts {
		if err := printReport(cmd, census, asJSON); err != nil {
			return err
		}
	}
	return nil
}

// probeGame is probe for the states that follow a game's file, or else those on standard input.
func probeGame(cmd *cobra.Command, path string, states []string, tables *tablesFlag, asJSON bool) error {
	file, err := openGame(cmd, path, tables.withoutProofs().options(nil))
	if err != nil {
		return err
	}
	input, name := io.NopCloser(strings.NewReader(strings.Join(states, "\n")+"\n")), "argument"
	if len(states) == 0 {
		if input, name, err = openInput(cmd, nil); err != nil {
			return err
		}
		defer input.Close()
	}
	queries, err := file.ReadInput(cmd.Context(), name, input)
	if err != nil {
		return solverError(err)
	}
	for _, q := range queries {
		if err := printReport(cmd, file.Probe(q), asJSON); err != nil {
			return err
		}
	}
	return nil
}

// addGame is [verifyReport.add] for the file of a game.
func (r *verifyReport) addGame(cmd *cobra.Command, path string, tables retro.Options, searchMemory int64) (show func(io.Writer), _ error) {
	file, err := openGame(cmd, path, tables)
	if err != nil {
		return nil, err
	}
	comparison, err := file.Compare(cmd.Context(), searchMemory)
	if err != nil {
		return nil, unfinished(err)
	}
	r.Games = append(r.Games, comparison)
	return comparison.Print, nil
}
