package construct

import (
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// A kind says how a man moves. One that slides neither way is a knight.
type kind uint8

const (
	knight kind = 0
	rook   kind = 1 << 0 // slides along ranks and files
	bishop kind = 1 << 1 // slides along diagonals
	queen       = rook | bishop
)

var allKinds = []kind{queen, rook, bishop, knight}

// The letters on a board, indexed by kind.
const (
	whiteLetters = "NRBQ"
	blackLetters = "nrbq"
)

// The colours index arrays, and 1-colour is the enemy.
const (
	white = 0
	black = 1
)

func letterOf(colour int, k kind) byte {
	return [...]string{whiteLetters, blackLetters}[colour][k]
}

// manOf is the inverse of letterOf. It reports false for an empty square.
func manOf(letter byte) (colour int, k kind, ok bool) {
	i := strings.IndexByte(whiteLetters+blackLetters, letter)
	return i / len(whiteLetters), kind(i % len(whiteLetters)), i >= 0
}

// swapColours turns each man into the same kind of man of the other colour.
func swapColours(board game.Board) game.Board {
	for square, letter := range board {
		if colour, k, ok := manOf(letter); ok {
			board[square] = letterOf(1-colour, k)
		}
	}
	return board
}

// parseKinds returns the kinds that letters names, each once and in a fixed
// order. No letters at all stand for every kind.
func parseKinds(letters string) ([]kind, error) {
	for _, letter := range letters {
		if !strings.ContainsRune(whiteLetters+blackLetters, letter) {
			return nil, fmt.Errorf("pieces %q: %q is not Q, R, B or N (the knight)", letters, letter)
		}
	}
	var kinds []kind
	for _, k := range allKinds {
		if letters == "" || strings.IndexByte(strings.ToUpper(letters), whiteLetters[k]) >= 0 {
			kinds = append(kinds, k)
		}
	}
	return kinds, nil
}
