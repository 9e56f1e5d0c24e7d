package positions

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// InventGame returns the positions of a legal game from start or from the ply after, in
// which no position but the last stands three times.
//
// A history matters only if positions that a winner needs have stood twice, which
// random moves would hardly ever bring about. So the players mostly go round a
// cycle: each makes a move, often the one that best names, and takes it back.
// Twice round from the second ply, and the best move at start is barred.
func InventGame(s *Source, referee *oracle.Referee, start game.Position, best func(game.Position) game.Move) []game.Position {
	first := Pick(s, 0, 1, 1)
	line := []game.Position{start}
	var played []game.Move
	for ply := range Pick(s, 0, 3, 5, 6, 7, 8, 8, 8, 8, 8, 9, 12) {
		p := line[ply]
		moves := referee.Moves(p)
		if len(moves) == 0 || Occurrences(line[first:], p) == 3 {
			break
		}
		move := Pick(s, moves...)
		switch strays := s.Choose(16) == 15; {
		case strays:
		case ply < 2:
			move = best(p)
		default:
			if back := (game.Move{From: played[ply-2].To, To: played[ply-2].From}); slices.Contains(moves, back) {
				move = back
			}
		}
		next, err := referee.Play(p, move)
		if err != nil {
			break
		}
		line, played = append(line, next), append(played, move)
	}
	return line[min(first, len(line)-1):]
}

// Occurrences counts how often p stands in a line of positions.
func Occurrences(line []game.Position, p game.Position) (n int) {
	for _, q := range line {
		if q == p {
			n++
		}
	}
	return n
}
