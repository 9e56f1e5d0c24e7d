package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
)

func newRecordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "record CRASHER [DIR]",
		Short: "Turn a crasher of go test -fuzz into a shrunk, readable record",
		Long: `Record takes a failing input that one of Crosscheck's own fuzz targets has saved,
shrinks it, settles the right answer, and writes a record into DIR, which is
` + record.Folder + ` unless it is given. It prints the record's path.

The fault must be in the crosscheck that runs, so use go run on the source that
was fuzzed. The exit status is 2 if the crasher does not fail, and 3 if the right
answer cannot be settled.`,
		Example: `  go run ./cmd/crosscheck record fuzz/testdata/fuzz/FuzzSolversAgree/582528ddfad69eb5`,
		Args:    cobra.RangeArgs(1, 2),
	}
	note := cmd.Flags().String("note", "", "the `TEXT` that says what the fault is")
	planted := cmd.Flags().Bool("planted", false, "mark the fault as planted on purpose")
	patience := cmd.Flags().Duration("shrink-time", 30*time.Second, "stop shrinking after the `DURATION`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		crasher, err := agreement.LoadCrasher(args[0])
		if err != nil {
			return err
		}
		r, err := crasher.Record(cmd.Context(), *patience)
		if errors.Is(err, agreement.ErrPasses) {
			return fmt.Errorf("%s: %w; was this crosscheck built from the source that was fuzzed?", args[0], err)
		} else if err != nil {
			return unfinished(err)
		}
		r.Note = strings.TrimSpace(*note + "\n" + r.Note)
		if *planted {
			r.Kind = record.Planted
		}
		dir := record.Folder
		if len(args) == 2 {
			dir = args[1]
		}
		path, err := r.Save(dir)
		if err != nil {
			return unfinished(err)
		}
		return printText(cmd, func(w io.Writer) { fmt.Fprintln(w, path) })
	}
	return cmd
}
