package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// openInput opens the file that an optional argument names, or standard input
// if there is none or it is "-". The name is for messages. Ctrl-C ends the reading,
// even while it waits.
func openInput(cmd *cobra.Command, args []string) (input io.ReadCloser, name string, err error) {
	return openChecked(cmd.Context(), args, func(fs.FileInfo) error { return nil })
}

// openContestInput is openInput for the cases of a contest problem. It refuses a
// file that is over their limit without reading it.
func openContestInput(cmd *cobra.Command, args []string) (input io.ReadCloser, name string, err error) {
	return openChecked(cmd.Context(), args, contest.CheckSize)
}

func openChecked(ctx context.Context, args []string, check func(fs.FileInfo) error) (io.ReadCloser, string, error) {
	name, stat := "stdin", os.Stdin.Stat
	open := func() (io.ReadCloser, error) { return io.NopCloser(os.Stdin), nil }
	if len(args) > 0 && args[0] != "-" {
		name = args[0]
		stat = func() (fs.FileInfo, error) { return os.Stat(name) }
		open = func() (io.ReadCloser, error) { return os.Open(name) }
	}
	if info, err := stat(); err == nil {
		if !info.Mode().IsRegular() {
			return readInBackground(ctx, open), name, nil
		}
		if err := check(info); err != nil {
			return nil, "", fmt.Errorf("%s: %w", name, err)
		}
	}
	file, err := open()
	if err != nil {
		return nil, "", err
	}
	return cancellable{file, ctx}, name, nil
}

// A cancellable is a file that never keeps its reader waiting.
type cancellable struct {
	io.ReadCloser
	ctx context.Context
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.ReadCloser.Read(p)
}

// readInBackground is for a terminal or a pipe, where a wait cannot be
// cancelled, only abandoned.
func readInBackground(ctx context.Context, open func() (io.ReadCloser, error)) io.ReadCloser {
	r, w := io.Pipe()
	go func() {
		defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
		source, err := open()
		if err == nil {
			defer source.Close()
			_, err = io.Copy(w, source)
		}
		w.CloseWithError(err)
	}()
	return r
}
