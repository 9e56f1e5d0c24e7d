package main

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/spf13/cobra"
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
// need not check each line for a failure of standard output.
func printText(cmd *cobra.Command, write func(w io.Writer)) error {
	var text bytes.Buffer
	write(&text)
	_, err := text.WriteTo(cmd.OutOrStdout())
	return unfinished(err)
}
