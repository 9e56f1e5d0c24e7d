package movegen

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// NewObserver returns an observer that counts the wrong moves by their kind.
func (p *Problem) NewObserver() harness.Observer[game.Position, []game.Move] {
	return &observer{Problem: p, kinds: map[string]*kindCount{}}
}

type observer struct {
	*Problem
	kinds map[string]*kindCount
}

type kindCount struct {
	moves    int
	simplest game.Position
	example  WrongMove
}

func (o *observer) Observe(run harness.Observation[game.Position, []game.Move]) {
	if run.Phase != harness.FirstPass {
		return
	}
	for _, i := range run.Wrong {
		position := run.Queries[i]
		for _, wrong := range o.Compare(position, run.Answers[i]) {
			key := wrong.side() + ": " + wrong.Kind
			count := o.kinds[key]
			if count == nil {
				count = &kindCount{}
				o.kinds[key] = count
			}
			if count.moves++; count.moves == 1 || complexity(position) < complexity(count.simplest) {
				count.simplest, count.example = position, wrong
			}
		}
	}
}

func (o *observer) Diagnose(context.Context, harness.Observation[game.Position, []game.Move], harness.Ask[game.Position, []game.Move]) (d harness.Diagnosis, err error) {
	keys := slices.SortedFunc(maps.Keys(o.kinds), func(a, b string) int {
		return cmp.Or(o.kinds[b].moves-o.kinds[a].moves, cmp.Compare(a, b))
	})
	for _, key := range keys {
		count := o.kinds[key]
		d.Findings = append(d.Findings, fmt.Sprintf("%s (%s, such as %v in %s)", key, harness.Count(count.moves, "move"), count.example.Move, o.Query(count.simplest)))
	}
	return d, nil
}
