package main

import (
	"context"
	"errors"
)

// The exit statuses of every command but check and validate, which follow their
// judges' conventions.
const (
	statusOK         = 0
	statusFailed     = 1 // a disagreement or a failed check
	statusBadInput   = 2 // bad usage or input
	statusUnfinished = 3 // out of budget, an I/O error, or interrupted
)

// An exitError gives an error its exit status. An error without one counts as
// bad usage or input, as cobra's own are.
type exitError struct {
	status int
	cause  error // nil if the command's output has said all there is to say
}

func (e *exitError) Unwrap() error { return e.cause }

func (e *exitError) Error() string {
	if e.cause == nil {
		return ""
	}
	return e.cause.Error()
}

// errFailed ends a command whose report shows a disagreement or a failed check.
var errFailed error = &exitError{status: statusFailed}

// unfinished marks err, unless it is nil, as the reason why work on good input
// could not be finished.
func unfinished(err error) error {
	if err == nil {
		return nil
	}
	return &exitError{statusUnfinished, err}
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.status
	}
	switch {
	case err == nil:
		return statusOK
	case errors.Is(err, context.Canceled):
		return statusUnfinished
	}
	return statusBadInput
}

func messageOf(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, context.Canceled):
		return "interrupted"
	}
	return err.Error()
}
