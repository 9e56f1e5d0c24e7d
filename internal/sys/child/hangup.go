package child

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// UntilHangUp returns a context that also ends when the terminal closes, and
// until it is stopped keeps a repeated interrupt from killing this process. A
// program in its own group hears neither signal, and would run on alone.
func UntilHangUp(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // respect nohup
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(ctx, signals...)
}
