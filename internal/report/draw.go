package report

import (
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/oracle"
)

// WhyDraw returns a sentence on why p, which must be a draw, is one.
func WhyDraw(r *oracle.Referee, p game.Position, probe Probe) (string, error) {
	choices, err := Rank(r, p, probe)
	if err != nil {
		return "", err
	}
	side := p.Turn()
	draws, losses := with(choices, game.Draw), with(choices, game.Loss)
	bare := slices.IndexFunc(draws, func(c Choice) bool { return c.Next.Len() == 2 })
	switch {
	case len(choices) == 0 && !r.InCheck(p) && r.Rules().Stalemate() == game.Draw:
		return fmt.Sprintf("%v is stalemated.", side), nil
	case len(draws) == 0 || choices[0].Value.Result == game.Win:
		return "", fmt.Errorf("%s is given as a draw, but its moves do not lead to that", r.Rules().FEN(p))
	case p.Len() == 2:
		return "Only the kings are left.", nil
	case bare >= 0:
		return fmt.Sprintf("%v plays %s, which leaves only the kings.", side, draws[bare].SAN), nil
	case len(draws)+len(losses) < len(choices):
		return fmt.Sprintf("%v holds the draw with %s.", side, harness.OneOf(SANs(draws))), nil
	case len(losses) > 0:
		return fmt.Sprintf("%v holds the draw with %s; every other move loses.", side, harness.OneOf(SANs(draws))), nil
	}
	return bestTry(r, side, draws, probe)
}

// bestTry explains a position in which every move draws, by the move that
// leaves the fewest replies that do not lose.
func bestTry(r *oracle.Referee, side game.Color, moves []Choice, probe Probe) (string, error) {
	var try Choice
	var answers []Choice
	for _, c := range moves {
		replies, err := Rank(r, c.Next, probe)
		if err != nil {
			return "", err
		}
		holding := with(replies, game.Draw)
		if len(holding) > 0 && len(with(replies, game.Loss)) > 0 && (answers == nil || len(holding) < len(answers)) {
			try, answers = c, holding
		}
	}
	if answers == nil {
		return fmt.Sprintf("Whatever %v plays, neither side can force a win.", side), nil
	}
	return fmt.Sprintf("%v cannot force a win: the best try, %s, is met by %s.", side, try.SAN, harness.OneOf(SANs(answers))), nil
}

func with(choices []Choice, result game.Result) []Choice {
	return slices.DeleteFunc(slices.Clone(choices), func(c Choice) bool { return c.Value.Result != result })
}
