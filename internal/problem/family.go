// Package problem says how a user chooses a problem. The problems themselves are in the
// packages below this one, and package registry lists and opens them.
package problem

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/notation/epd"
	"github.com/crosscheck/crosscheck/internal/sys/memory"
	"github.com/crosscheck/crosscheck/internal/uci"
	"github.com/crosscheck/crosscheck/retro"
)

// A Family makes the problems that share a format: the one problem kpk, or the
// problem of each ending.
type Family[P any] struct {
	Name  string             // as records name it
	Rules func() *game.Rules // the default; nil if its problems have no rules

	// Member returns nil for the name of one of its problems. It is nil in a
	// family of one, whose problem has the family's name.
	Member func(name string) error

	// ReadSetting reads one line of a record's settings. It is nil if there are none.
	ReadSetting func(s *Settings, line string) error

	// Open does no long work.
	Open func(Spec) (P, error)
}

// A Spec is a user's choice of a problem.
type Spec struct {
	Family string // by default, the first that has the name
	Name   string // empty for a problem that can read any of its family's records
	Rules  *game.Rules
	Tables retro.Options
	Settings

	// Thorough is set if answers are to be written down, and so are worth a long check.
	Thorough bool

	// BatchMemory, if set, is the bytes for the batches of queries that are under way.
	BatchMemory int64

	// These choose the queries, where not all are asked. The registry does that for a
	// family of one or without rules, which has Input in the place of Positions.
	Sample    int // how many; by default, the problem's own number
	Seed      uint64
	Positions []epd.Line // in the place of a sample, unless it is nil
	Input     string     // the path of a file in the problem's own format
}

// MaxBatch returns the problem's usual size of a batch, or as many as memory allows.
func (s Spec) MaxBatch(usual int) int {
	return int(max(int64(usual)*cmp.Or(s.BatchMemory, memory.FullBatches)/memory.FullBatches, 1))
}

// ChosenMemory returns about how many bytes the chosen queries take, in all their orders.
func (s Spec) ChosenMemory() int64 {
	const perQuery = 256
	return int64(s.Sample+len(s.Positions)) * perQuery
}

// Settings say how a subject is asked and judged. A record keeps them.
type Settings struct {
	GameFile string // the path of the game that it solves, if that is not chess

	Rounded bool // a DTZ may be rounded, as those of Syzygy's tables are

	UCI    bool      // the subject is an engine
	Engine uci.Setup // but for its Rules
	Limit  uci.Limit // of a search
	Strict bool      // a weakness is a failure too
	Play   bool      // each position, which must be won, is played out
}

// ErrNoPosition is wrapped by the error for a test that would have nothing to ask.
var ErrNoPosition = errors.New("there is no position to put to the program")

// SkippedNotes says why so many lines of [Spec.Positions] are not asked, if any are not.
func (s Spec) SkippedNotes(asked int, why string) []string {
	if len(s.Positions) <= asked {
		return nil
	}
	return []string{fmt.Sprintf("--positions has %s with %s; such are skipped", harness.Count(len(s.Positions)-asked, "line"), why)}
}

// Recorder returns a [harness.Problem.Record] that writes an entry for each query.
func Recorder[Q, A any](family string, rules *game.Rules, settings []string, entry func(context.Context, Q) (record.Entry, error)) func(context.Context, harness.Observation[Q, A]) (record.Record, error) {
	return func(ctx context.Context, failed harness.Observation[Q, A]) (record.Record, error) {
		r := record.Record{Problem: family, Rules: notation.RecordRules(rules), Settings: settings}
		for _, q := range failed.Queries {
			e, err := entry(ctx, q)
			if err != nil {
				return record.Record{}, err
			}
			r.Entries = append(r.Entries, e)
		}
		return r, nil
	}
}

// Opener returns a [Family.Open] for a type that can describe itself to the harness.
func Opener[P interface{ Harness() harness.Problem[Q, A] }, Q, A any](open func(Spec) (P, error)) func(Spec) (harness.Problem[Q, A], error) {
	return func(spec Spec) (harness.Problem[Q, A], error) {
		p, err := open(spec)
		if err != nil {
			return harness.Problem[Q, A]{}, err
		}
		return p.Harness(), nil
	}
}
