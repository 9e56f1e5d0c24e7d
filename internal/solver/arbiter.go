package solver

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

// A Worth is a value under the limits on moves and repetition.
type Worth struct {
	game.Value

	// AtLeast is set if the search gave up. The end then takes at least so many
	// plies, and a repetition may yet draw.
	AtLeast bool
}

func (w Worth) String() string {
	if w.AtLeast {
		return w.Value.String() + " or more"
	}
	return w.Value.String()
}

// An Option is a legal move and what comes of it in a game.
type Option struct {
	Move  game.Move
	Next  Moment
	Worth // for the side that moves, counting this ply
}

// arbiterBudget is the most positions that one [Arbiter] expands.
const arbiterBudget = 10_000

// An Arbiter values the moments of one game from proved tables. It looks at DTZ, and
// searches, only where the clock, the count or a repetition may spoil the quickest mate.
// Its first error sticks, and voids its answers.
type Arbiter struct {
	History     []game.Position // what stood before the moments that are asked about
	IgnoreClock bool
	Err         error

	ctx    context.Context
	tables *Tables
	known  map[Moment]window
	counts map[countKey]game.Category
	budget int
}

// A countKey is all that the count's category depends on.
type countKey struct {
	material game.Material
	turn     game.Color
	count    game.Count
	mate     game.Value
}

// A window holds the plies that the winner is known to need, and to be enough if not 0.
type window struct{ needed, enough int }

// Arbiter returns one that works until ctx ends.
func (t *Tables) Arbiter(ctx context.Context) *Arbiter {
	return &Arbiter{ctx: ctx, tables: t, known: map[Moment]window{}, counts: map[countKey]game.Category{}, budget: arbiterBudget}
}

func (a *Arbiter) look(t *Tables, p game.Position) (v game.Value) {
	if a.Err == nil {
		a.Err = t.ProvePosition(a.ctx, p)
	}
	if a.Err == nil {
		v, a.Err = t.Probe(a.ctx, p)
	}
	return v
}

// DTZ returns the distance to zeroing, which is unknown in an ending that has none.
func (a *Arbiter) DTZ(p game.Position) game.Value {
	dtz := a.look(a.tables.DTZ(), p)
	if errors.Is(a.Err, retro.ErrNoDTZ) {
		a.Err = nil
	}
	return dtz
}

func (a *Arbiter) late(distance game.Value, clock int) bool {
	category := a.tables.Referee.Rules().Category(distance, clock)
	return !a.IgnoreClock && (category == game.CategoryCursedWin || category == game.CategoryBlessedLoss)
}

// counted returns the result under the count alone, given the distance to mate.
func (a *Arbiter) counted(m Moment, mate game.Value) game.Result {
	rules := a.tables.Referee.Rules()
	if a.IgnoreClock || !rules.Counts() || a.Err != nil {
		return mate.Result
	}
	key := countKey{m.Position.Material(), m.Position.Turn(), m.Count, mate}
	category, known := a.counts[key]
	if !known {
		category = rules.CountedCategory(m.Position, m.Count, mate)
		a.counts[key] = category
	}
	switch category {
	case game.CategoryUnknown:
		return game.Unknown
	case game.CategoryCursedWin, game.CategoryBlessedLoss:
		return game.Draw
	}
	return mate.Result
}

// Result returns the result under the limits on moves alone. It never searches, and so is
// unknown where a count may or may not start anew in time, or a late mate has no DTZ.
func (a *Arbiter) Result(m Moment) game.Result {
	v, rules := a.look(a.tables, m.Position), a.tables.Referee.Rules()
	switch counted := a.counted(m, v); {
	case counted == game.Draw, !a.late(v, m.Clock):
		return counted
	case m.Clock >= rules.MoveLimit(), a.late(a.DTZ(m.Position), m.Clock):
		return game.Draw
	case a.DTZ(m.Position).Result == game.Unknown:
		return game.Unknown
	case rules.Counts():
		return game.Unknown // the line that keeps to the clock may be too long for the count
	}
	return v.Result
}

// afterHistory returns a position's value, or an unknown one if the history may change it.
func (a *Arbiter) afterHistory(p game.Position) game.Value {
	v := a.look(a.tables, p)
	if a.Err == nil && a.History != nil {
		v, a.Err = a.tables.Solve(a.ctx, p, a.History...)
	}
	return v
}

// Worth returns the value of a moment.
func (a *Arbiter) Worth(m Moment) Worth {
	v := a.look(a.tables, m.Position)
	for v.Result != game.Draw {
		switch needed := a.needs(m, v); {
		case needed <= v.Plies:
			return Worth{Value: v}
		case needed >= never:
			return Worth{Value: game.Value{Result: game.Draw}}
		case a.spent():
			return Worth{v, true}
		default:
			v.Plies = needed
		}
	}
	return Worth{Value: v}
}

func (a *Arbiter) spent() bool { return a.budget <= 0 || a.Err != nil }

// never is the distance of a result that cannot be forced.
const never = 1 << 20

// needs returns plies in which the winner forces the goal, if they are no more than the
// goal's. Otherwise they are a lower bound or, once the budget is spent, at least one more.
func (a *Arbiter) needs(m Moment, goal game.Value) int {
	plain, stands, known := a.look(a.tables, m.Position), a.afterHistory(m.Position), a.known[m]
	switch least := max(plain.Plies, known.needed); {
	case plain.Result != goal.Result || stands.Result == game.Draw:
		return never
	case least > goal.Plies, stands == plain && !a.late(plain, m.Clock) && a.counted(m, plain) == plain.Result:
		return least
	case known.enough > 0 && known.enough <= goal.Plies:
		return known.enough
	case a.Result(m) == game.Draw:
		return never
	case a.spent():
		return goal.Plies + 1
	}
	a.budget--
	// The winner needs one move that does it in time, and the loser one that does not.
	winning, rest := goal.Result == game.Win, game.Value{Result: opposite(goal.Result), Plies: goal.Plies - 1}
	best := 0
	for i, c := range a.rank(m) {
		if plies := 1 + a.needs(m.After(a.tables.Referee, c.Move, c.Next), rest); i == 0 || winning == (plies < best) {
			best = plies
		}
		if winning == (best <= goal.Plies) {
			break
		}
	}
	if best <= goal.Plies {
		known.enough = best
	} else if !a.spent() {
		known.needed = best
	}
	a.known[m] = known
	return best
}

func (a *Arbiter) rank(m Moment) (ranked []Choice) {
	if a.Err = cmp.Or(a.Err, a.ctx.Err()); a.Err == nil {
		ranked, a.Err = Rank(a.tables.Referee, m.Position, func(p game.Position) (game.Value, error) { return a.look(a.tables, p), a.Err })
	}
	return ranked
}

// Weigh values a move, which is an error if it is not legal.
func (a *Arbiter) Weigh(m Moment, move game.Move) Option {
	next, err := a.tables.Referee.Play(m.Position, move)
	if a.Err = cmp.Or(a.Err, err); a.Err != nil {
		return Option{}
	}
	o := Option{Move: move, Next: m.After(a.tables.Referee, move, next)}
	if m.Count.Passed() && !a.IgnoreClock {
		o.Result = game.Draw // before the move
	} else if o.Worth = a.Worth(o.Next); o.Result != game.Draw {
		o.Value = game.Value{Result: opposite(o.Result), Plies: o.Plies + 1}
	}
	return o
}

// Best returns up to count moves, the best first, of all or of those that are wanted.
// Always to play the first keeps the result: where no distance to mate is known, it goes
// by DTZ.
func (a *Arbiter) Best(m Moment, count int, wanted func(game.Move) bool) (best []Option) {
	for _, c := range a.rank(m) {
		if wanted != nil && !wanted(c.Move) {
			continue
		}
		// No move does better against a win than the tables say.
		if n := len(best); n == count && best[n-1].Result == game.Win && !best[n-1].AtLeast && compareValues(best[n-1].Value, c.Value) <= 0 {
			break
		}
		best = append(best, a.Weigh(m, c.Move))
		slices.SortStableFunc(best, a.compare)
		best = best[:min(count, len(best))]
	}
	return best
}

func (a *Arbiter) compare(x, y Option) int {
	// One of unknown length comes after every mate of known length.
	distance := func(o Option) game.Value {
		const far = never / 2
		switch {
		case !o.AtLeast:
			return o.Value
		case o.Next.Clock == 0:
			return game.Value{Result: o.Result, Plies: far}
		}
		return game.Value{Result: o.Result, Plies: far + a.DTZ(o.Next.Position).Plies}
	}
	return compareValues(distance(x), distance(y))
}
