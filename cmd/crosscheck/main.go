// Crosscheck solves chess endings and contest problems with independent solvers,
// and tests other solvers against the answers on which they agree.
//
// Usage:
//
//	crosscheck COMMAND [flags]
//
// Run "crosscheck --help" for the commands, and "crosscheck COMMAND --help" for
// the flags and an example of each.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Only the first signal is caught, so a second one always ends the process.
	context.AfterFunc(ctx, stop)

	root := newRootCommand()
	root.SetArgs(respellForJudges(root, os.Args[1:]))
	stdout := &checkedWriter{w: os.Stdout}
	root.SetOut(stdout)
	root.SetErr(escapingWriter{os.Stderr})
	cmd, err := root.ExecuteContextC(ctx)
	err = explainMemory(cmd, err)
	if stdout.err != nil {
		err = unfinished(stdout.err)
	}
	if text := messageOf(err); text != "" {
		root.PrintErrln("crosscheck:", text)
	}
	os.Exit(statusOf(err))
}
