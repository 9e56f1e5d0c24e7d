package graph

import (
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// A mistake is a classic wrong strategy. Programs make it in several ways, and it has a
// model of each. No model ever decides what is right.
type mistake struct {
	name, habit string // the habit completes "a solver that"
	models      []model
}

// A model returns the results that a wrong solver gives for a game, asked in order.
type model func(*Query) []game.Value

var mistakes = []mistake{
	{"repetition-in-memo", "keeps a draw by repetition in its memo", walks(0)},
	{"repetition-loses", "takes a repetition for a loss or a win", append(walks(-1), walks(1)...)},
	{"bound-as-exact", "stores an alpha-beta bound as exact", prunings(
		func(n int) int { return n }, func(n int) int { return n + 1 }, func(n int) int { return 2 * n })},
	{"bound-and-repetition", "keeps both alpha-beta bounds and draws by repetition in its memo", prunings(nil)},
	{"draw-as-loss", "takes whatever it cannot win for a loss", []model{drawsAs(game.Loss)}},
	{"draw-as-win", "takes whatever it need not lose for a win", []model{drawsAs(game.Win)}},
}

// fixedDepth is the mistake of giving up after so many plies.
func fixedDepth(plies int) mistake {
	return mistake{"fixed-depth", fmt.Sprintf("takes a depth limit of %d plies for a draw", plies), []model{func(q *Query) []game.Value {
		return harness.Map(q.Right, func(v game.Value) game.Value {
			if v.Plies > plies {
				return game.Value{Result: game.Draw}
			}
			return v
		})
	}}}
}

func drawsAs(result game.Result) model {
	return func(q *Query) []game.Value {
		return harness.Map(q.Right, func(v game.Value) game.Value {
			if v.Result == game.Draw {
				v.Result = result
			}
			return v
		})
	}
}

// A search is a negamax, with scores of -1, 0 and 1, whose memo takes whatever it returns.
type search struct {
	shared   bool // the memo lasts from query to query
	repeated int  // the score of a state on the path, if there is no depth
	stops    bool // at the first move that wins
	prunes   bool // by alpha-beta
	clamps   bool // its score to the window

	depth func(states int) int // nil if it watches the path instead
}

func walks(repeated int) (models []model) {
	for ways := range 4 {
		models = append(models, search{repeated: repeated, shared: ways&1 == 0, stops: ways&2 == 0}.solve)
	}
	return models
}

func prunings(depths ...func(states int) int) (models []model) {
	for ways := range 4 {
		for _, depth := range depths {
			models = append(models, search{prunes: true, shared: ways&1 == 0, clamps: ways&2 != 0, depth: depth}.solve)
		}
	}
	return models
}

func (m search) solve(q *Query) []game.Value {
	type key struct{ state, depth int }
	next, memo, onPath := q.successors(), make(map[key]int), make([]bool, q.States+1)
	var score func(k key, alpha, beta int) int
	score = func(k key, alpha, beta int) int {
		best, known := memo[k]
		switch {
		case known:
			return best
		case next[k.state] == nil:
			return [...]int{game.Unknown: -1, game.Win: 1, game.Draw: 0, game.Loss: -1}[q.Ends[k.state]]
		case m.depth == nil && onPath[k.state]:
			return m.repeated
		case m.depth != nil && k.depth == 0:
			return 0
		}
		if best = -1; m.clamps {
			best = alpha
		}
		onPath[k.state] = true
		for _, s := range next[k.state] {
			best = max(best, -score(key{s, max(k.depth-1, 0)}, -beta, -max(alpha, best)))
			if m.stops && best == 1 || m.prunes && best >= beta {
				break
			}
		}
		if m.clamps {
			best = min(best, beta)
		}
		onPath[k.state], memo[k] = false, best
		return best
	}
	values := make([]game.Value, q.States)
	for i := range values {
		root := key{state: i + 1}
		if m.depth != nil {
			root.depth = m.depth(q.States)
		}
		if !m.shared {
			clear(memo)
		}
		values[i].Result = [...]game.Result{game.Loss, game.Draw, game.Win}[score(root, -1, 1)+1]
	}
	return values
}

// An observer keeps the answers of the first pass.
type observer struct {
	queries []*Query
	answers []Answer
	wrong   int
}

func newObserver() harness.Observer[*Query, Answer] { return &observer{} }

func (o *observer) Observe(run harness.Observation[*Query, Answer]) {
	if run.Phase == harness.FirstPass && run.Answers != nil {
		o.queries, o.answers, o.wrong = append(o.queries, run.Queries...), append(o.answers, run.Answers...), o.wrong+len(run.Wrong)
	}
}

// Diagnose names the first mistake of which a model gives every result that the subject gave.
func (o *observer) Diagnose(ctx context.Context, _ harness.Observation[*Query, Answer], _ harness.Ask[*Query, Answer]) (d harness.Diagnosis, _ error) {
	deepest, wrongResults := 0, false // deepest is of the wins and losses that it found
	for i, a := range o.answers {
		right := o.queries[i].Right
		wrongResults = wrongResults || !(Answer{Values: a.Values}).fits(right)
		for s := range min(len(right), len(a.Values)) {
			if a.Values[s].Result == right[s].Result {
				deepest = max(deepest, right[s].Plies)
			}
		}
	}
	if !wrongResults {
		return d, nil
	}
	reproduces := func(m model) bool {
		for i, a := range o.answers {
			if ctx.Err() != nil || !(Answer{Values: a.Values}).fits(m(o.queries[i])) {
				return false
			}
		}
		return true
	}
	for _, m := range append([]mistake{fixedDepth(deepest)}, mistakes...) {
		if slices.ContainsFunc(m.models, reproduces) {
			return harness.Diagnosis{Findings: []string{"it " + m.habit}, Explained: &o.wrong}, nil
		}
	}
	return d, ctx.Err()
}
