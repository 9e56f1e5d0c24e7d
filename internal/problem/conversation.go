package problem

import (
	"context"

	"github.com/crosscheck/crosscheck/internal/uci"
)

// A Conversation is to a UCI engine what a [Format] is to a program: the way in which
// it is asked.
type Conversation[Q, A any] interface {
	Setup() uci.Setup

	// Converse puts one query to an engine, and may be called for several engines
	// at once. If the engine breaks the protocol, the error is a [*uci.Fault].
	Converse(ctx context.Context, engine *uci.Engine, q Q) (A, error)
}

// A Critic finds the part of a long answer that is wrong.
type Critic[Q, A any] interface {
	// Criticize returns that part, and a sentence on what is wrong with it.
	Criticize(q Q, wrong A) (part, cause string)
}
