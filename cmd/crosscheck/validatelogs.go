package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

const (
	overviewFlag = "testOverviewLogFileName"
	markupFlag   = "testMarkupFileName"

	// markupHeader starts testlib's markup. The input follows, with an escape before
	// each backslash and exclamation mark, of which a valid one has none.
	markupHeader = "MU\xF3\x01"
)

// validatorLogs are the files that a testlib validator writes about a valid input.
// Ours are those of a validator that names no variable and marks no test case.
type validatorLogs struct {
	cmd              *cobra.Command
	overview, markup *string
}

func addValidatorLogFlags(cmd *cobra.Command) validatorLogs {
	flags := cmd.Flags()
	flags.Uint("testCase", 0, "testlib's case `N` to extract, which changes nothing")
	flags.String("testCaseFileName", "", "testlib's `FILE` for that case, which is not written")
	return validatorLogs{
		cmd:      cmd,
		overview: flags.String(overviewFlag, "", "write testlib's overview, which is empty, to `FILE`"),
		markup:   flags.String(markupFlag, "", "write the input in testlib's markup to `FILE`"),
	}
}

// stream returns the stream that testlib means by a name, or nil for a file's.
func (l validatorLogs) stream(name string) io.Writer {
	return map[string]io.Writer{"": io.Discard, "stdout": l.cmd.OutOrStdout(), "stderr": l.cmd.ErrOrStderr()}[name]
}

func (l validatorLogs) checkNames(inputs []string) error {
	check := func(flag, name string) error {
		if l.stream(name) != nil {
			return nil
		}
		return checkOutputFile("--"+flag, name, inputs...)
	}
	return errors.Join(check(overviewFlag, *l.overview), check(markupFlag, *l.markup))
}

func (l validatorLogs) write(input string) error {
	return errors.Join(l.writeOne(*l.overview, ""), l.writeOne(*l.markup, markupHeader+input))
}

func (l validatorLogs) writeOne(name, text string) error {
	write := func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
	if stream := l.stream(name); stream != nil {
		return write(stream)
	}
	return atomicfile.Write(name, write)
}
