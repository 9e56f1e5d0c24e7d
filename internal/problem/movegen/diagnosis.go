package movegen

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// NewObserver returns an observer that counts the wrong moves by their kind, and tells
// a fault in listing moves from one in playing them or taking them back.
func (p *Problem) NewObserver() harness.Observer[Query, Answer] {
	return &observer{Problem: p, kinds: map[string]*kindCount{}}
}

type observer struct {
	*Problem
	kinds map[string]*kindCount

	// The latest failure while shrinking, if it has an answer.
	smallest Query
	given    *Answer
}

type kindCount struct {
	moves    int
	simplest Query
	example  WrongMove
}

func (o *observer) Observe(run harness.Observation[Query, Answer]) {
	if run.Phase == harness.Shrinking && run.Kind == WrongMoves {
		o.smallest, o.given = run.Queries[run.Blamed], &run.Answers[run.Blamed]
	}
	if run.Phase != harness.FirstPass {
		return
	}
	for _, i := range run.Wrong {
		q := run.Queries[i]
		if q.line != "" {
			continue // it may have another position on its board, and then the kinds mean nothing
		}
		for _, wrong := range o.Compare(q.End, run.Answers[i].Moves) {
			key := wrong.side() + ": " + wrong.Kind
			count := o.kinds[key]
			if count == nil {
				count = &kindCount{}
				o.kinds[key] = count
			}
			if count.moves++; count.moves == 1 || complexity(q) < complexity(count.simplest) {
				count.simplest, count.example = q, wrong
			}
		}
	}
}

func (o *observer) Diagnose(ctx context.Context, _ harness.Observation[Query, Answer], ask harness.Ask[Query, Answer]) (d harness.Diagnosis, err error) {
	if part, finding := o.suspicion(); finding != "" {
		answers, err := ask(ctx, []Query{part})
		if err != nil {
			return d, err
		}
		if answers != nil && o.Judge(part, answers[0]) == harness.Right {
			d.Findings = append(d.Findings, finding)
		}
	}
	keys := slices.SortedFunc(maps.Keys(o.kinds), func(a, b string) int {
		return cmp.Or(o.kinds[b].moves-o.kinds[a].moves, cmp.Compare(a, b))
	})
	for _, key := range keys {
		count := o.kinds[key]
		d.Findings = append(d.Findings, fmt.Sprintf("%s (%s, such as %v in %s)", key, harness.Count(count.moves, "move"), count.example.Move, o.Rules.FEN(count.simplest.End)))
	}
	return d, nil
}

// suspicion returns a finding on the smallest failure, which holds if the subject is right
// about a part of it.
func (o *observer) suspicion() (part Query, finding string) {
	q := o.smallest
	switch {
	case o.given == nil || q == Plain(q.End):
		return q, ""
	case !sameMoves(o.referee.Moves(q.End), o.given.Moves) && q.line != "":
		return Plain(q.End), "it lists the right moves when it is given this FEN, so the fault is in playing " + o.describeLine(q)
	case !sameMoves(o.referee.Moves(q.End), o.given.Moves):
		return q, ""
	}
	i, _ := o.firstMiscounted(q, *o.given)
	finding = fmt.Sprintf("it is right when it is told to play %v, so the fault is in its search: in taking moves back, or in a hash table", o.given.Moves[i])
	if i > 0 {
		earlier := harness.Map(o.given.Moves[max(i-shown, 0):i], func(move game.Move) string { return o.describe(q.End, move) })
		finding += "; the last moves that it had taken back are " + strings.Join(earlier, ", ")
	}
	return o.branch(q, o.given.Moves[i]), finding
}
