package child

import (
	"context"
	"os/signal"
	"syscall"
)

// UntilHangUp returns a context that also ends when the terminal closes. A
// program in its own group is not told of that, and would run on alone.
func UntilHangUp(ctx context.Context) (context.Context, context.CancelFunc) {
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}
