package solver

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// Solve looks p up, and gives [game.Unknown] if the history may change its value.
//
// Repetition only turns games into draws, so a draw stands. The winner's best play
// comes nearer to the end with every ply, and so passes no position twice. A win or a
// loss therefore stands if that play can avoid the positions that are [Barred].
func (t *Tables) Solve(ctx context.Context, p game.Position, history ...game.Position) (game.Value, error) {
	value, err := t.Probe(ctx, p)
	if err != nil || value.Result == game.Draw {
		return value, err
	}
	barred := Barred(t.Referee.Rules(), history)
	if slices.Contains(barred, p) {
		return game.Value{Result: game.Draw}, nil
	}
	walk := avoidance{referee: t.Referee, probe: ProbeOf(ctx, t), nearest: value.Plies, known: map[game.Position]bool{}}
	for _, earlier := range barred {
		if earlier.Len() > p.Len() {
			continue
		}
		other, err := t.Probe(ctx, earlier)
		if err != nil {
			return game.Value{}, err
		}
		if sameWinner := other.Result != game.Draw && (other.Result == value.Result) == (earlier.Turn() == p.Turn()); sameWinner {
			walk.nearest, walk.known[earlier] = min(walk.nearest, other.Plies), false
		}
	}
	if avoids, err := walk.avoids(p, value); !avoids {
		return game.Value{}, err
	}
	return value, nil
}

// maxWalked is the most positions from which an avoidance looks at the moves.
const maxWalked = 20_000

// An avoidance follows the winner's best play as far as it may meet a barred position.
type avoidance struct {
	referee *oracle.Referee
	probe   Probe
	nearest int                    // the least distance of a barred position
	known   map[game.Position]bool // what avoids has found, and false for the barred
}

// avoids reports whether best play from p is sure to meet no barred position.
func (a *avoidance) avoids(p game.Position, value game.Value) (bool, error) {
	switch avoids, ok := a.known[p]; {
	case ok:
		return avoids, nil
	case value.Plies <= a.nearest:
		return true, nil
	case len(a.known) > maxWalked:
		return false, nil
	}
	choices, err := Rank(a.referee, p, a.probe)
	if err != nil {
		return false, err
	}
	// The winner needs one best move that avoids them, and the loser may try any.
	winnerMoves := value.Result == game.Win
	avoids := !winnerMoves
	for _, c := range choices {
		if winnerMoves && c.Value != value {
			break
		}
		if avoids, err = a.avoids(c.Next, c.NextValue()); err != nil || avoids == winnerMoves {
			break
		}
	}
	a.known[p] = avoids
	return avoids, err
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
