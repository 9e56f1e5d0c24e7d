package dtz

import (
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// A mistake is a known way to get categories wrong.
type mistake struct {
	finding string

	// gives reports whether a program with the mistake may give this category.
	gives func(q Query, right, given game.Category) bool
}

func mistakes(rules *game.Rules) []mistake {
	limit := rules.MoveLimit()
	return []mistake{{
		"the clock is ignored: each category is the one that the position has with the clock at 0",
		func(q Query, _, given game.Category) bool { return given == rules.Category(q.DTZ, 0) },
	}, {
		"cursed wins are called wins",
		func(_ Query, right, given game.Category) bool {
			if right == game.CategoryCursedWin {
				return given == game.CategoryWin
			}
			return given == right || right == game.CategoryBlessedLoss && given == game.CategoryLoss
		},
	}, {
		"cursed wins and blessed losses are called draws",
		func(_ Query, right, given game.Category) bool {
			if right == game.CategoryCursedWin || right == game.CategoryBlessedLoss {
				return given == game.CategoryDraw
			}
			return given == right
		},
	}, {
		fmt.Sprintf("off by one at the limit: a mate, a capture or a pawn move that brings the clock to %d is in time, but is taken to be too late", limit),
		func(q Query, right, given game.Category) bool {
			return given == right || q.Clock+q.DTZ.Plies == limit && given == rules.Category(game.Value{Result: q.DTZ.Result, Plies: limit + 1}, 0)
		},
	}, {
		fmt.Sprintf("off by one at the limit: a mate, a capture or a pawn move that would bring the clock to %d is too late, but is taken to be in time", limit+1),
		func(q Query, right, given game.Category) bool {
			return given == right || given == rules.Category(q.DTZ, q.Clock-1)
		},
	}}
}

// NewObserver returns an observer that rules mistakes out as the first pass comes.
func (p *Problem) NewObserver() harness.Observer[Query, Answer] {
	return &observer{problem: p, suspects: mistakes(p.rules)}
}

type observer struct {
	problem  *Problem
	suspects []mistake

	// These count wrong answers.
	wrong, wrongCategory, wrongResult, withClock, byRounding int
}

func (o *observer) Observe(r harness.Observation[Query, Answer]) {
	if r.Phase != harness.FirstPass {
		return
	}
	for i, a := range r.Answers {
		q := r.Queries[i]
		right := o.problem.right(q).Category
		o.suspects = slices.DeleteFunc(o.suspects, func(m mistake) bool { return !a.Maybe && !m.gives(q, right, a.Category) })
	}
	for _, i := range r.Wrong {
		o.count(r.Queries[i], r.Answers[i])
	}
}

func (o *observer) count(q Query, a Answer) {
	add := func(count *int, holds bool) {
		if holds {
			*count++
		}
	}
	o.wrong++
	add(&o.wrongCategory, !o.problem.accepts(q, Answer{Category: a.Category, Maybe: a.Maybe}, false))
	add(&o.wrongResult, resultOf(a.Category) != q.DTZ.Result)
	add(&o.withClock, q.Clock > 0)
	add(&o.byRounding, a.HasDTZ && o.problem.accepts(q, a, true))
}

func (o *observer) Diagnose(context.Context, harness.Observation[Query, Answer], harness.Ask[Query, Answer]) (d harness.Diagnosis, _ error) {
	switch {
	case o.wrong == 0:
		return d, nil
	case o.byRounding == o.wrong:
		d.Findings = []string{"each wrong answer follows from a DTZ that is one ply short; if it comes from Syzygy's tables, add --rounded"}
	case o.wrongCategory > 0:
		// Where no position is cursed at a clock of zero, two mistakes answer alike.
		for i, m := range o.suspects {
			if i > 0 {
				m.finding = "or else " + m.finding
			}
			d.Findings = append(d.Findings, m.finding)
		}
	}
	switch {
	case o.wrongCategory == 0:
		d.Common = append(d.Common, "every category is right, and only the DTZ is wrong")
	case o.wrongResult == 0:
		d.Common = append(d.Common, "every result is right but for the fifty-move rule")
	default:
		d.Common = append(d.Common, fmt.Sprintf("the result is wrong even without the fifty-move rule in %s", harness.Count(o.wrongResult, "answer")))
	}
	if o.withClock == o.wrong {
		d.Common = append(d.Common, "every answer with the clock at 0 is right")
	}
	return d, nil
}
