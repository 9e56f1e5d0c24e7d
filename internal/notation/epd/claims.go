package epd

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// A judge weighs the claims of one line. Its methods return why a claim is wrong,
// or "" if it is right.
type judge struct {
	*solver.Arbiter
	referee *oracle.Referee
	start   solver.Moment

	// timed is set if the line gives a distance, so that a slower win is wrong too.
	timed bool
}

func newJudge(ctx context.Context, tables *solver.Tables, line Line) *judge {
	j := &judge{tables.Arbiter(ctx), tables.Referee, line.Moment, slices.ContainsFunc(line.Claims, Claim.isMate)}
	// Suites of mates, like composers, leave the limit on moves out.
	j.IgnoreClock = j.timed && line.Clock == 0 && !line.Count.Started()
	return j
}

func (j *judge) weigh(c Claim) string {
	switch {
	case c.isMate():
		return j.mate(c)
	case c.Opcode == winDrawLoss, c.Opcode == toZeroing:
		return j.syzygy(c)
	case c.Opcode == variation:
		return j.variation(c.Moves)
	}
	for _, text := range c.Moves {
		move, err := notation.ParseMove(j.referee, j.start.Position, text)
		if err != nil {
			return err.Error()
		}
		best, option := j.Best(j.start, 1, nil), j.Weigh(j.start, move)
		switch {
		case j.Err != nil:
		case c.Opcode == avoidMove && option.Worth == best[0].Worth && !option.AtLeast:
			return fmt.Sprintf("%s is a %v, and no move is better", j.san(option), option.Worth)
		case c.Opcode != avoidMove && !j.keeps(best[0].Worth, option.Worth):
			return fmt.Sprintf("%s is a %v, but %s is a %v", j.san(option), option.Worth, j.san(best[0]), best[0].Worth)
		}
	}
	return ""
}

func (j *judge) san(o solver.Option) string {
	return notation.LegalSAN(j.referee, j.start.Position, o.Move, o.Next.Position)
}

// keeps reports whether a move is as good as the line asks for, as far as is known.
func (j *judge) keeps(best, move solver.Worth) bool {
	return move.Result == best.Result && (!j.timed || move.AtLeast || best.AtLeast || move == best)
}

func (j *judge) mate(c Claim) string {
	worth, turn := j.Worth(j.start), j.start.Position.Turn()
	moves, atLeast := solver.MateScore(worth.Value), ""
	if worth.AtLeast {
		atLeast = "at least "
	}
	switch {
	case worth.Result == game.Draw && c.Opcode == directMate && c.Number == 0:
		return "" // the way in which suites made from tables write a draw
	case worth.Result == game.Draw:
		return "it is a draw"
	case moves == c.Number, worth.AtLeast && (moves > 0 && c.Number > moves || moves < 0 && c.Number < moves):
		return ""
	case worth.Result == game.Win:
		return fmt.Sprintf("%v mates in %s%d", turn, atLeast, moves)
	}
	return fmt.Sprintf("%v is mated in %s%d", turn, atLeast, -moves)
}

// syzygy judges wdl and dtz. Such numbers come from Syzygy's tables, and may be rounded.
func (j *judge) syzygy(c Claim) string {
	rules, dtz := j.referee.Rules(), j.DTZ(j.start.Position)
	category := rules.Category(dtz, j.start.Clock)
	wdl := int(game.CategoryDraw) - int(category)
	if counted := j.Result(j.start); counted == game.Draw && rules.Counts() {
		wdl = cmp.Compare(wdl, 0)
		category = game.CategoryDraw - game.Category(wdl)
	} else if counted == game.Unknown && rules.Counts() && c.Opcode == winDrawLoss && c.Number == cmp.Compare(wdl, 0) {
		return "" // the count may draw it
	}
	switch {
	case dtz.Result == game.Unknown:
		return "the ending has no DTZ"
	case c.Opcode == winDrawLoss && c.Number == wdl,
		c.Opcode == toZeroing && (cmp.Compare(c.Number, 0) == cmp.Compare(wdl, 0) || c.Number == 0) &&
			notation.StandsForDTZ(rules, max(c.Number, -c.Number), dtz, true):
		return ""
	}
	return "it is a " + notation.CategoryWithDTZ(category, dtz.Plies)
}

func (j *judge) variation(texts []string) string {
	at := j.start
	for i, text := range texts {
		move, err := notation.ParseMove(j.referee, at.Position, text)
		if err != nil {
			return fmt.Sprintf("at ply %d, %v", i+1, err)
		}
		best, option := j.Worth(at), j.Weigh(at, move)
		if j.Err != nil || !j.keeps(best, option.Worth) {
			return fmt.Sprintf("at ply %d, %s is a %v, but %v has a %v", i+1, strings.TrimSpace(text), option.Worth, at.Position.Turn(), best)
		}
		at = option.Next
	}
	return ""
}
