package uci

import (
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// Perft returns the moves that the engine lists for a position.
func (e *Engine) Perft(position string) ([]game.Move, error) {
	moves, _, err := e.Divide(position, 1)
	return moves, err
}

// Divide sends go perft, which is no part of the protocol, though many engines have it. The
// position is a FEN, and perhaps "moves" and some moves. The reply has a line such as
// "e2e4: 20" for each move, and then a line with the total. For one ply there are no counts.
func (e *Engine) Divide(position string, plies int) (moves []game.Move, counts []int64, err error) {
	const maxMoves = 2000
	position, command := positionCommand+position, "go perft "+strconv.Itoa(plies)
	e.record(position, command)
	if err := e.ready(position); err != nil {
		return nil, nil, err
	}
	err = e.exchange([]string{command}, `"Nodes searched"`, e.timeout, func(line string) (bool, error) {
		words := strings.Fields(strings.ReplaceAll(line, ":", " "))
		if len(words) == 0 {
			return false, nil
		}
		move, ok := ParseMove(words[0])
		switch {
		case words[0] == "bestmove":
			return false, fault(Malformed, "it searched, and so does not know %q", command)
		case !ok:
			return strings.EqualFold(words[0], "nodes") || strings.EqualFold(words[0], "total"), nil
		case len(moves) == maxMoves:
			return false, fault(Malformed, "it listed more than %d moves", maxMoves)
		}
		if moves = append(moves, move); plies == 1 {
			return false, nil
		}
		for _, word := range words[1:] {
			if count, err := strconv.ParseInt(strings.ReplaceAll(word, ",", ""), 10, 64); err == nil {
				counts = append(counts, count)
				return false, nil
			}
		}
		return false, fault(Malformed, "it printed %s, which has no count", quote(line))
	})
	return moves, counts, err
}
