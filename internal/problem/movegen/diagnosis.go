package movegen

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/report/phrase"
)

// NewObserver returns an observer that counts the wrong moves by their kind.
func (p *Problem) NewObserver(context.Context) problem.Observer[game.Position, []game.Move] {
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

func (o *observer) Observe(run problem.Run[game.Position, []game.Move]) {
	if run.Phase != problem.FirstPass {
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

func (o *observer) Diagnose(context.Context, problem.Run[game.Position, []game.Move], problem.Ask[game.Position, []game.Move]) (d problem.Diagnosis, err error) {
	keys := slices.SortedFunc(maps.Keys(o.kinds), func(a, b string) int {
		return cmp.Or(o.kinds[b].moves-o.kinds[a].moves, cmp.Compare(a, b))
	})
	for _, key := range keys {
		count := o.kinds[key]
		d.Findings = append(d.Findings, fmt.Sprintf("%s (%s, such as %v in %s)", key, phrase.Count(count.moves, "move"), count.example.Move, o.Query(count.simplest)))
	}
	return d, nil
}
