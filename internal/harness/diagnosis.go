package harness

import "context"

// An Observer sees every run of a test, and is asked for a diagnosis if it fails.
type Observer[Q, A any] interface {
	Observe(Observation[Q, A])

	// Diagnose is given the run that failed, before it was shrunk.
	Diagnose(ctx context.Context, failed Observation[Q, A], ask Ask[Q, A]) (Diagnosis, error)
}

// An Ask puts more queries to the subject, which need not be of the domain. The
// answers are nil if it gave none that could be read.
type Ask[Q, A any] func(ctx context.Context, queries []Q) ([]A, error)

// A Observation is what a subject did with one batch of queries.
type Observation[Q, A any] struct {
	Phase   Phase
	Kind    Kind
	Queries []Q
	Answers []A    // nil if they could not be read
	Wrong   []int  // the indices of the wrong answers
	Blamed  int    // the index of one of those, or else of the last query
	Output  []byte // raw, if the subject prints any
}

// A Phase is the part of a test to which a run belongs.
type Phase uint8

// The phases.
const (
	FirstPass Phase = iota // its runs cover the domain once
	LaterPass              // the same queries again, in other orders
	Shrinking
)

// A Diagnosis is what can be said about a subject's wrong answers as a whole.
type Diagnosis struct {
	Order    string   `json:"order,omitempty"` // how one was seen to depend on the other queries
	Findings []string `json:"diagnosis"`       // the mistakes that give them
	Common   []string `json:"common"`          // plain facts about them

	// These are nil where they were not counted.
	Roots     *int `json:"roots,omitempty"`
	Explained *int `json:"explained,omitempty"` // the wrong answers that the findings reproduce

	Root *Root `json:"root,omitempty"` // the simplest, if there is one
}

// A Root is a wrong answer that the subject's own other answers contradict.
type Root struct {
	Query         string `json:"query"`
	Contradiction string `json:"contradiction"`
	Board         string `json:"board"`
}
