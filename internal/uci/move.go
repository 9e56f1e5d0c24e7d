package uci

import (
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

const nullMove = "0000"

// ParseMove reads a move such as e2e4 or e7e8q, legal or not. The null move is the
// zero Move.
func ParseMove(word string) (game.Move, bool) {
	move, err := game.ParseMove(word)
	return move, err == nil || word == nullMove
}

// isMove also accepts what Stockfish prints for the null move.
func isMove(word string) bool {
	_, ok := ParseMove(word)
	return ok || word == "(none)"
}

// FormatMove is the inverse of [ParseMove].
func FormatMove(m game.Move) string {
	if m == (game.Move{}) {
		return nullMove
	}
	return m.String()
}

func joinMoves(moves []game.Move) string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = FormatMove(m)
	}
	return strings.Join(words, " ")
}
