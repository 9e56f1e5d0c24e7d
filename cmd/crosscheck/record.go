package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

func newRecordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "record CRASHER [DIR]",
		Short: "Find or make the shrunk, readable record of a crasher of go test -fuzz",
		Long: `Record takes a failing input that go test -fuzz has saved, and prints the path of
its record. The failure has usually saved that already. Record looks in DIR or,
without one, in ` + record.Folder + ` and in the testdata folder that holds
the crasher. --note and --planted change the record that it finds.

If there is none and the target is one of Crosscheck's own, it shrinks the input,
settles the right answer, and writes the record into DIR. The fault must then be
in the crosscheck that runs, so use go run on the source that was fuzzed.

The exit status is 2 if there is no record and none can be made.`,
		Example: `  crosscheck record testdata/fuzz/FuzzProbe/ffbceb8ffe87d377 --note "forgets stalemate"
  go run ./cmd/crosscheck record fuzz/testdata/fuzz/FuzzSolversAgree/582528ddfad69eb5`,
		Args: cobra.RangeArgs(1, 2),
	}
	note := cmd.Flags().String("note", "", "the `TEXT` that says what the fault is")
	planted := cmd.Flags().Bool("planted", false, "mark the fault as planted on purpose")
	patience := cmd.Flags().Duration("shrink-time", 30*time.Second, "stop shrinking after the `DURATION`")
	amended := func(r record.Record) record.Record {
		if !strings.HasPrefix(r.Note, *note) {
			r.Note = *note + "\n" + r.Note
		}
		if *planted {
			r.Kind = record.Planted
		}
		return r
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		crasher, err := record.LoadCrasher(args[0])
		if err != nil {
			return err
		}
		dirs := args[1:]
		if len(dirs) == 0 {
			dirs = usualFolders(args[0])
		}
		file, saved := crasher.Saved(dirs...)
		target, ours := agreement.TargetNamed(crasher.Test)
		switch {
		case saved && (*note != "" || *planted):
			err = file.Rewrite(amended(file.Record))
		case saved:
		case !ours:
			err = fmt.Errorf("%s: no record of it is in %s, and only its own test can make one; in its package, run: go test -run %s",
				args[0], strings.Join(dirs, " or "), child.Quote(crasher.Test+"/"+filepath.Base(args[0])))
		default:
			file.Record, err = target.Record(cmd.Context(), crasher.Data, *patience)
			if errors.Is(err, agreement.ErrPasses) {
				return fmt.Errorf("%s: %w; was this crosscheck built from the source that was fuzzed?", args[0], err)
			} else if err == nil {
				file.Path, err = amended(file.Record).Save(dirs[0])
			}
			err = unfinished(err)
		}
		if err != nil {
			return err
		}
		return printText(cmd, func(w io.Writer) { fmt.Fprintln(w, file.Path) })
	}
	return cmd
}

// usualFolders returns those in which the record of a crasher may have been saved.
func usualFolders(crasher string) []string {
	if above := filepath.Join(crasher, "..", "..", ".."); filepath.Base(above) == "testdata" {
		return []string{record.Folder, above}
	}
	return []string{record.Folder}
}
