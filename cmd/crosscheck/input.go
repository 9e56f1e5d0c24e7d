package main

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/contest"
)

// openInput opens the file that an optional argument names, or standard input
// if there is none or it is "-". The name is for messages. Ctrl-C ends a read
// that is waiting.
func openInput(cmd *cobra.Command, args []string) (input io.ReadCloser, name string, err error) {
	if len(args) == 0 || args[0] == "-" {
		return interruptible(cmd.Context(), io.NopCloser(cmd.InOrStdin())), "stdin", nil
	}
	file, err := os.Open(args[0])
	if err != nil {
		return nil, "", err
	}
	return interruptible(cmd.Context(), file), args[0], nil
}

// interruptible reads source in the background, since a read from a terminal or
// a pipe cannot be cancelled, only abandoned.
func interruptible(ctx context.Context, source io.ReadCloser) io.ReadCloser {
	r, w := io.Pipe()
	go func() {
		defer source.Close()
		defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
		_, err := io.Copy(w, source)
		w.CloseWithError(err)
	}()
	return r
}

// openContestInput is openInput for the cases of a contest problem. It refuses a
// file that is over their limit without reading it.
func openContestInput(cmd *cobra.Command, args []string) (input io.ReadCloser, name string, err error) {
	if len(args) > 0 {
		if err := contest.CheckSize(args[0]); err != nil {
			return nil, "", err
		}
	}
	return openInput(cmd, args)
}
