package harness

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness/record"
)

// A Series is queries to be put in order to a Go function. It needs Fresh or Warm.
type Series[Q, A any] struct {
	Problem *Problem[Q, A]
	Queries []Q
	Simpler func(Q) iter.Seq[Q] // as in a [Domain]; may be nil

	Fresh Fresh[Q, A] // makes the function with nothing learnt
	Warm  Func[Q, A]  // is the function with all that earlier series have taught it
}

// Try asks the warm function, if there is one, and words its first wrong answer. It
// confirms nothing, and so is as quick as the function and the judge.
func (s Series[Q, A]) Try(ctx context.Context) (kind Kind, cause string, err error) {
	if s.Warm != nil {
		s.Fresh = nil
	}
	r, err := s.ask(ctx)
	return r.Kind, r.Cause, err
}

func (s Series[Q, A]) ask(ctx context.Context) (trial[Q, A], error) {
	return ask(ctx, s.Problem, s.Subject(), Batch[Q]{Queries: s.Queries}, 0)
}

// Subject returns the function, which starts each run afresh if it can.
func (s Series[Q, A]) Subject() Fresh[Q, A] {
	if s.Fresh != nil {
		return s.Fresh
	}
	return func() Func[Q, A] { return s.Warm }
}

// Run is [Run] on the series alone, which is too little for a diagnosis.
func (s Series[Q, A]) Run(ctx context.Context, shrinkTime time.Duration) (Result[Q, A], error) {
	return Run(ctx, *s.Problem, Domain[Q]{
		Batches:    InBatches(s.Queries, len(s.Queries)),
		Complexity: func(Q) uint32 { return 0 }, // so the first is blamed
		Simpler:    s.Simpler,
	}, s.Subject(), Options{ShrinkTime: shrinkTime, SkipDiagnosis: true})
}

// Replay is [Replay] on the series.
func (s Series[Q, A]) Replay(ctx context.Context) (Report, error) {
	return Replay(ctx, *s.Problem, s.Queries, s.Subject(), 0)
}

// Unanswered returns the record of a series that has failed elsewhere, for the given cause.
// The problem's Record gets zeros for the answers.
func (s Series[Q, A]) Unanswered(ctx context.Context, cause string) (record.Record, error) {
	n := len(s.Queries)
	r, err := s.Problem.Record(ctx, Observation[Q, A]{Queries: s.Queries, Answers: make([]A, n), Blamed: n - 1})
	r.Kind, r.Note = record.Found, cause
	return r, err
}

// A Decoder returns the series that any bytes stand for, the same every time. Fewer and
// lower bytes should stand for a simpler one. A series may be empty.
type Decoder[Q, A any] func(ctx context.Context, data []byte) (Series[Q, A], error)

// Join returns the series of the last input, after the queries of those earlier ones that
// are of the same problem and rules.
func (decode Decoder[Q, A]) Join(ctx context.Context, inputs [][]byte) (Series[Q, A], error) {
	last, err := decode(ctx, inputs[len(inputs)-1])
	if err != nil {
		return last, err
	}
	var queries []Q
	for _, data := range inputs[:len(inputs)-1] {
		s, err := decode(ctx, data)
		if err != nil {
			return s, err
		}
		if s.Problem.Name == last.Problem.Name && s.Problem.Rules.Text == last.Problem.Rules.Text {
			queries = append(queries, s.Queries...)
		}
	}
	last.Queries = append(queries, last.Queries...)
	return last, nil
}

// Shrink takes inputs of which the last has failed. It drops those that the failure does not
// need, shrinks the bytes of the rest, and then runs their series, which shrinks the queries.
// The bytes and the queries each get half of the time.
func (decode Decoder[Q, A]) Shrink(ctx context.Context, inputs [][]byte, shrinkTime time.Duration) (Result[Q, A], error) {
	var kindOf Func[[][]byte, Kind] = func(inputs [][]byte) (Kind, error) {
		s, err := decode.Join(ctx, inputs)
		if err != nil {
			return Right, err
		}
		r, err := s.ask(ctx)
		return r.Kind, err
	}
	// Bytes that cannot be decoded count as passing. The last run reports any error.
	kind, _ := kindOf.Call(inputs[len(inputs)-1:])
	if kind != Right {
		inputs = inputs[len(inputs)-1:]
	} else if len(inputs) > 1 {
		kind, _ = kindOf.Call(inputs)
	}
	if kind != Right {
		shrinking, stop := context.WithTimeout(ctx, shrinkTime/2)
		defer stop()
		fails := func(inputs [][]byte) bool {
			again, _ := kindOf.Call(inputs)
			return again == kind
		}
		inputs = slices.Clone(Shortest(shrinking, inputs, fails))
		for i := range inputs {
			inputs[i] = shrinkBytes(shrinking, inputs[i], func(data []byte) bool {
				return fails(slices.Concat(inputs[:i], [][]byte{data}, inputs[i+1:]))
			})
		}
	}
	s, err := decode.Join(ctx, inputs)
	if err != nil {
		return Result[Q, A]{}, err
	}
	return s.Run(ctx, shrinkTime/2)
}
