package uci

import (
	"context"
)

// A Conversation is to a UCI engine what a [harness.Format] is to a program: the way in which
// it is asked.
type Conversation[Q, A any] interface {
	Setup() Setup

	// Converse puts one query to an engine, and may be called for several engines
	// at once. If the engine breaks the protocol, the error is a [*Fault].
	Converse(ctx context.Context, engine *Engine, q Q) (A, error)
}
