package stress

import (
	"bytes"
	"context"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/retro"
)

type kpk struct {
	kpkFormat
	truth
	domain, examples []query
	answers          []answer // to the whole domain, if the program gave them
}

// KPK returns the problem kpk under the rules, solved with the options.
func KPK(ctx context.Context, rules *game.Rules, options retro.Options) (Problem, error) {
	truth, err := solve(ctx, rules, contest.Material(), options)
	if err != nil {
		return nil, err
	}
	k := &kpk{truth: truth, domain: make([]query, 0, truth.size)}
	for p := range k.referee.Positions(contest.Material()) {
		q, err := k.query(p)
		if err != nil {
			return nil, err
		}
		k.domain = append(k.domain, q)
	}
	k.domain = simplestFirst(k.domain)
	for _, p := range contest.SamplePositions() {
		// Under other rules a sample may be illegal.
		if q, err := k.query(p); err == nil {
			k.examples = append(k.examples, q)
		}
	}
	return k, nil
}

func positionsOf(queries []query) []game.Position {
	return mapped(queries, func(q query) game.Position { return q.position })
}

func (k *kpk) outline() outline {
	return outline{
		name: string(contest.KPK), kind: record.KPK, rules: k.referee.Rules(),
		size:     len(k.domain),
		whole:    inBatches(k.domain, len(k.domain)),
		sample:   func() []query { return k.domain },
		examples: k.examples,
		maxBatch: len(k.domain),
	}
}

func (k *kpk) observe(t trial, firstPass bool) {
	if firstPass && t.kind == WrongAnswer {
		k.answers = t.answers
	}
}

func (k *kpk) diagnose(ctx context.Context, _ trial) ([]string, error) {
	if k.answers == nil {
		return nil, nil
	}
	verdicts := mapped(k.answers, func(a answer) contest.Answer { return a.verdict })
	return diagnose.DiagnoseKPK(ctx, k.referee.Rules(), positionsOf(k.domain), verdicts)
}

type kpkFormat struct{}

func (kpkFormat) input(queries []query) []byte {
	var text bytes.Buffer
	_ = contest.WritePositions(&text, positionsOf(queries)) // a Buffer takes everything
	return text.Bytes()
}

func (kpkFormat) outputLimit(n int) int { return contest.OutputLimit(contest.KPK, n) }

func (kpkFormat) read(output []byte, n int) ([]answer, error) {
	read, err := contest.ReadAnswers(bytes.NewReader(output), n)
	return mapped(read.Results, func(verdict contest.Answer) answer { return answer{verdict: verdict} }), err
}

func (kpkFormat) accepts(q query, a answer) bool {
	return a.verdict == contest.Verdict(q.position, q.right)
}

func (kpkFormat) line(q query) string     { return contest.FormatPosition(q.position) }
func (kpkFormat) expected(q query) string { return contest.Verdict(q.position, q.right).String() }
func (kpkFormat) given(a answer) string   { return a.verdict.String() }
