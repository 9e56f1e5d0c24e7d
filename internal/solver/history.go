package solver

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// Solve looks p up, and gives [game.Unknown] if the history may change its value.
//
// Repetition only turns games into draws, so a draw stands. The winner's best play
// comes nearer to the end with every ply, and so passes no position twice. A win
// or a loss therefore stands unless a barred position, which would draw if it
// stood once more, is nearer to the end, with the same winner.
func (t *Tables) Solve(ctx context.Context, p game.Position, history ...game.Position) (game.Value, error) {
	value, err := t.Probe(ctx, p)
	if err != nil || value.Result == game.Draw {
		return value, err
	}
	barred := Barred(t.Referee.Rules(), history)
	if slices.Contains(barred, p) {
		return game.Value{Result: game.Draw}, nil
	}
	for _, earlier := range barred {
		if earlier.Len() > p.Len() {
			continue
		}
		other, err := t.Probe(ctx, earlier)
		if err != nil {
			return game.Value{}, err
		}
		sameWinner := other.Result != game.Draw && (other.Result == value.Result) == (earlier.Turn() == p.Turn())
		if sameWinner && other.Plies < value.Plies {
			return game.Value{}, nil
		}
	}
	return value, nil
}

// Barred returns the positions of a history that would draw the game if they stood once
// more. While there is none, the history changes no value.
func Barred(rules *game.Rules, history []game.Position) (barred []game.Position) {
	stood := make(map[game.Position]int, len(history))
	for _, p := range history {
		if stood[p]++; stood[p]+1 == rules.RepetitionLimit() {
			barred = append(barred, p)
		}
	}
	return barred
}
