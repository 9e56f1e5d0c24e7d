package solver

import (
	"context"
	"errors"
	"io/fs"
	"syscall"

	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// Mishap returns the first of errs that is no solver's fault, or nil: a file that cannot
// be read or written, a lack of memory, or an interruption. Such an error is never an
// answer, and so never a disagreement.
func Mishap(errs ...error) error {
	for _, err := range errs {
		switch {
		case err == nil:
		case wraps[*fs.PathError](err), wraps[syscall.Errno](err),
			wraps[*retro.MemoryError](err), errors.Is(err, minimax.ErrMemory),
			errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
			return err
		}
	}
	return nil
}

func wraps[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
