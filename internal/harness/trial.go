package harness

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// A trial is a batch and the subject's reply, judged. Its Kind and Cause are those of
// the blamed answer, unless it failed as a whole.
type trial[Q, A any] struct {
	Batch[Q]
	Reply[A]

	phase  Phase
	wrong  []int // the indices of the wrong answers
	blamed int   // the index of one of those, or else of the last query
}

func batchOf[Q, A any](s Subject[Q, A], queries []Q) Batch[Q] {
	return Batch[Q]{Queries: queries, Input: s.Input(queries)}
}

// ask runs the subject on a batch, and judges it. It blames the first wrong answer.
func ask[Q, A any](ctx context.Context, p *Problem[Q, A], s Subject[Q, A], batch Batch[Q], timeout time.Duration) (trial[Q, A], error) {
	reply, err := s.Ask(ctx, batch, timeout)
	if reply.Reached > 0 {
		batch.Queries = batch.Queries[:min(reply.Reached, len(batch.Queries))]
	}
	if reply.Dialogue != nil {
		batch.Input = reply.Dialogue
	}
	r := trial[Q, A]{Batch: batch, Reply: reply, blamed: len(batch.Queries) - 1}
	if err != nil || r.failed() {
		r.Answers = nil
		return r, err
	}
	for i := range r.Queries {
		if r.kindAt(p, i) != Right {
			r.wrong = append(r.wrong, i)
		}
	}
	if r.wrong != nil {
		r.blame(p, r.wrong[0])
	}
	return r, nil
}

func (r *trial[Q, A]) kindAt(p *Problem[Q, A], i int) Kind {
	if r.Errors[i] != "" {
		return Crash
	}
	return p.Judge(r.Queries[i], r.Answers[i])
}

// blame makes the wrong answer at an index the run's failure.
func (r *trial[Q, A]) blame(p *Problem[Q, A], i int) {
	r.blamed, r.Kind = i, r.kindAt(p, i)
	if p.Criticize != nil && r.Errors[i] == "" {
		_, r.Cause = p.Criticize(r.Queries[i], r.Answers[i])
		return
	}
	r.Cause = fmt.Sprintf("it gave %s for %s, where %s is right", r.given(p), p.Query(r.Queries[i]), p.Expected(r.Queries[i]))
}

// shows reports whether the run has a kind of failure, and if so blames the first
// answer of that kind.
func (r *trial[Q, A]) shows(p *Problem[Q, A], kind Kind) bool {
	if i := slices.IndexFunc(r.wrong, func(i int) bool { return r.kindAt(p, i) == kind }); i >= 0 {
		r.blame(p, r.wrong[i])
	}
	return r.Kind == kind
}

// blamedAnswer returns nil if the subject gave none.
func (r *trial[Q, A]) blamedAnswer() *A {
	if r.Answers == nil || r.Errors[r.blamed] != "" {
		return nil
	}
	return &r.Answers[r.blamed]
}

// given words what the subject gave for the blamed query, if anything.
func (r *trial[Q, A]) given(p *Problem[Q, A]) string {
	answer := r.blamedAnswer()
	if answer == nil {
		return r.Errors[r.blamed]
	}
	if p.Criticize != nil {
		part, _ := p.Criticize(r.Queries[r.blamed], *answer)
		return part
	}
	return p.Given(*answer)
}

func (r *trial[Q, A]) failed() bool { return r.Kind != Right }

// sameOutcome compares two runs of one batch.
func (r *trial[Q, A]) sameOutcome(other trial[Q, A]) bool {
	return slices.Equal(r.wrong, other.wrong) && (r.wrong != nil || r.Kind == other.Kind)
}

func (r *trial[Q, A]) observed() Observation[Q, A] {
	return Observation[Q, A]{Phase: r.phase, Kind: r.Kind, Queries: r.Queries, Answers: r.Answers, Wrong: r.wrong, Blamed: r.blamed, Output: r.Output}
}
