package main

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// addJSONFlag adds --json to a command that prints a report.
func addJSONFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print the report as JSON")
}

// printJSON prints a report as one line of JSON.
func printJSON[Report any](cmd *cobra.Command, report Report) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return unfinished(encoder.Encode(report))
}

// printText prints all that write writes in one piece, so that a report's code
// need not check each line for a failure of standard output, nor escape the
// names of users' files and programs.
func printText(cmd *cobra.Command, write func(w io.Writer)) error {
	var text bytes.Buffer
	write(&text)
	_, err := escapingWriter{cmd.OutOrStdout()}.Write(text.Bytes())
	return unfinished(err)
}

// An escapingWriter keeps control characters from the terminal. Each write must
// hold whole characters.
type escapingWriter struct{ w io.Writer }

func (e escapingWriter) Write(text []byte) (int, error) {
	if _, err := io.WriteString(e.w, child.Printable(text)); err != nil {
		return 0, err
	}
	return len(text), nil
}

// A checkedWriter keeps its first error, which cobra drops when it prints help, the
// version or a completion.
type checkedWriter struct {
	w   io.Writer
	err error
}

func (c *checkedWriter) Write(p []byte) (n int, err error) {
	if c.err == nil {
		n, c.err = c.w.Write(p)
	}
	return n, c.err
}
