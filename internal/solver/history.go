package solver

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
)

// Solve looks p up, and gives [game.Unknown] if the history may change its value.
//
// Repetition only turns games into draws, so a draw stands. The winner's best play
// comes nearer to the end with every ply, and so passes no position twice. A win
// or a loss therefore stands unless a position that has already stood twice is
// nearer to the end, with the same winner.
func (t *Tables) Solve(ctx context.Context, p game.Position, history ...game.Position) (game.Value, error) {
	value, err := t.Probe(ctx, p)
	if err != nil || value.Result == game.Draw {
		return value, err
	}
	stood := make(map[game.Position]int, len(history))
	for _, earlier := range history {
		stood[earlier]++
	}
	if stood[p] >= 2 {
		return game.Value{Result: game.Draw}, nil
	}
	for earlier, times := range stood {
		if times < 2 || earlier.Len() > p.Len() {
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

// Repeats reports whether any position of a game has stood more than once. Until
// one has, the history changes no value.
func Repeats(p game.Position, history []game.Position) bool {
	if len(history) == 0 {
		return false
	}
	seen := map[game.Position]bool{p: true}
	for _, earlier := range history {
		seen[earlier] = true
	}
	return len(seen) <= len(history)
}
