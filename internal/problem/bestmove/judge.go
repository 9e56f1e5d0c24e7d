package bestmove

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/uci"
)

// The faults: what no engine should say, however short its search.
const (
	IllegalMove harness.Kind = "illegal-move"
	FalseMate   harness.Kind = "false-mate"
	BadLine     harness.Kind = "bad-line"
)

// The weaknesses: what a better search would avoid.
const (
	LostResult harness.Kind = "lost-result"
	ShortLine  harness.Kind = "short-line"
	MissedMate harness.Kind = "missed-mate"
)

var (
	faults     = []harness.Kind{IllegalMove, FalseMate, BadLine}
	weaknesses = []harness.Kind{LostResult, ShortLine, MissedMate}
)

// A finding is one thing that is wrong with a search.
type finding struct {
	kind  harness.Kind
	said  string // the engine's line
	cause string
}

// A review judges one search.
type review struct {
	*Problem
	arbiter *solver.Arbiter
	query   Query
	search  uci.Search

	found []finding // the last of each kind

	// Most lines begin like the one before, which has been played through already.
	line    []game.Move
	reached []game.Position // before each move of line, and after the last
}

// review returns what is wrong with a search, the gravest first.
func (p *Problem) review(ctx context.Context, q Query, s uci.Search) ([]finding, error) {
	r := review{Problem: p, arbiter: p.values.Tables.Arbiter(ctx), query: q, search: s, reached: []game.Position{q.Position}}
	final := map[int]int{} // for each rank, the index of its last score
	for i, info := range s.Infos {
		if info.Score.Unit != uci.NoScore {
			final[info.Rank] = i
		}
	}
	for i, info := range s.Infos {
		r.checkInfo(info, final[info.Rank] == i)
	}
	r.checkMove(ctx)
	last, scored := final[1]
	switch {
	case q.Right.Result != game.Win, scored && s.Infos[last].Score.Unit == uci.Mate, r.arbiter.Result(q.moment()) != game.Win:
	case scored:
		r.note(MissedMate, s.Infos[last].String(), "it sees no mate, and there is one in %d", solver.MateScore(q.Right))
	default:
		r.note(MissedMate, s.Conclusion(), "it gives no score, and there is a mate in %d", solver.MateScore(q.Right))
	}
	slices.SortFunc(r.found, func(a, b finding) int { return byGravity(a.kind, b.kind) })
	return r.found, r.arbiter.Err
}

func (r *review) note(kind harness.Kind, said, format string, args ...any) {
	r.found = slices.DeleteFunc(r.found, func(f finding) bool { return f.kind == kind })
	r.found = append(r.found, finding{kind, said, fmt.Sprintf(format, args...)})
}

func (r *review) checkMove(ctx context.Context) {
	q, best, said := r.query, r.search.Best, r.search.Conclusion()
	if _, legal := r.follow([]game.Move{best}); legal == 0 {
		r.note(IllegalMove, said, "%s is not a legal move", uci.FormatMove(best))
		return
	}
	if ponder := r.search.Ponder; ponder != uci.NullMove {
		if _, legal := r.follow([]game.Move{best, ponder}); legal < 2 {
			r.note(BadLine, said, "%v is not a legal reply to %v", ponder, best)
		}
	}
	if !q.proved() {
		return
	}
	choice, err := solver.Choose(r.referee, q.Position, r.Setup().ReadMove(q.Position, best), solver.ProbeOf(ctx, r.values.Tables))
	r.arbiter.Err = cmp.Or(r.arbiter.Err, err)
	// After the move, the result is the opponent's.
	switch before, after := r.arbiter.Result(q.moment()), r.arbiter.Result(q.moment().After(r.referee, choice.Move, choice.Next)); {
	case before == game.Loss, after == game.Loss, before == game.Draw && after == game.Draw:
	case before == game.Unknown, after == game.Unknown && (before != game.Win || choice.Value.Result == game.Win):
	case choice.Value.Result == q.Right.Result:
		r.note(LostResult, said, "%v changes the result under the limit on moves", best)
	default:
		r.note(LostResult, said, "%v turns a %v into a %v", best, q.Right, choice.Value)
	}
}

// checkInfo judges a line. Only the final one of each rank can be too short: the
// others are work in progress.
func (r *review) checkInfo(info uci.Info, final bool) {
	end, legal := r.follow(info.PV)
	if legal < len(info.PV) {
		r.note(BadLine, info.String(), "%s, at ply %d of its line, is not legal in %s", uci.FormatMove(info.PV[legal]), legal+1, r.Rules.FEN(end))
	}
	claim, ok := claimOf(info.Score)
	if !ok {
		return
	}
	if r.query.proved() {
		r.checkClaim(claim, info, legal > 0)
	}
	if info.Score.Bound != uci.Exact || legal < len(info.PV) || legal == 0 {
		return
	}
	switch ends := solver.EndOfLine(r.referee, info.Score.Value, end, legal); {
	case ends == solver.Otherwise:
		r.note(BadLine, info.String(), "it claims to %v, but its line ends otherwise, in %s", claim, r.Rules.FEN(end))
	case ends == solver.Early && final:
		r.note(ShortLine, info.String(), "it claims to %v, but its line stops after ply %d", claim, len(info.PV))
	}
}

// checkClaim takes the best line's score for the position's, and any other's for that
// of its move.
func (r *review) checkClaim(c claim, info uci.Info, hasMove bool) {
	q := r.query
	truth, subject := r.arbiter.Worth(q.moment()), "the position"
	if info.Rank > 1 && hasMove {
		truth, subject = r.arbiter.Weigh(q.moment(), r.Setup().ReadMove(q.Position, info.PV[0])).Worth, info.PV[0].String()
	} else if info.Rank > 1 && c.result == game.Loss {
		return
	}
	if !c.holdsFor(truth.Value) {
		limit := q.atClock()
		if limit == "" && r.Rules.Counts() && truth.Value != q.Right {
			limit = " under the countingRule"
		}
		r.note(FalseMate, info.String(), "it claims to %v, but %s is a %v%s%s", c, subject, truth, inMoves(truth.Value), limit)
	}
}

// follow plays a line as far as it is legal, and returns where and how far that is.
func (r *review) follow(line []game.Move) (end game.Position, legal int) {
	for legal < min(len(line), len(r.line)) && line[legal] == r.line[legal] {
		legal++
	}
	if legal < len(line) {
		r.line, r.reached = r.line[:legal], r.reached[:legal+1]
	}
	for ; legal < len(line); legal++ {
		next, err := r.referee.Play(r.reached[legal], r.Setup().ReadMove(r.reached[legal], line[legal]))
		if err != nil {
			break
		}
		r.line, r.reached = append(r.line, line[legal]), append(r.reached, next)
	}
	return r.reached[legal], legal
}

func byGravity(a, b harness.Kind) int {
	order := slices.Concat(faults, weaknesses)
	return slices.Index(order, a) - slices.Index(order, b)
}
