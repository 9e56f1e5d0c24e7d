package uci

import (
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

const nullText = "0000"

// NullMove stands for no move. It is not the zero Move, which is a1a1.
var NullMove = game.Move{Promotion: '0'}

// ParseMove reads a move such as e2e4 or e7e8q, legal or not, or the null move, which
// Stockfish prints as (none). What is no move gives [NullMove] too.
func ParseMove(word string) (game.Move, bool) {
	if move, err := game.ParseMove(word); err == nil {
		return move, true
	}
	return NullMove, word == nullText || word == "(none)"
}

func isMove(word string) bool {
	_, ok := ParseMove(word)
	return ok
}

// FormatMove is the inverse of [ParseMove].
func FormatMove(m game.Move) string {
	if m == NullMove {
		return nullText
	}
	return m.String()
}

// Chess960Option has castling written as the king's move onto its rook.
const Chess960Option = "UCI_Chess960"

// ReadMove returns the move of p that an engine means.
func (s Setup) ReadMove(p game.Position, m game.Move) game.Move {
	for _, way := range s.castlings960(p) {
		if m == (game.Move{From: way.KingFrom, To: way.RookFrom}) {
			m.To = way.KingTo
		}
	}
	return m
}

// WriteMove is the inverse of [Setup.ReadMove].
func (s Setup) WriteMove(p game.Position, m game.Move) game.Move {
	for _, way := range s.castlings960(p) {
		if m == (game.Move{From: way.KingFrom, To: way.KingTo}) {
			m.To = way.RookFrom
		}
	}
	return m
}

// castlings960 returns the rights of the side to move, if [Chess960Option] is on.
func (s Setup) castlings960(p game.Position) []game.Castling {
	if on, _ := s.value(Chess960Option); !strings.EqualFold(on, "true") {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Rules.Castlings(p.Turn())), func(way game.Castling) bool { return !p.Castling().Has(way.RookFrom) })
}

func joinMoves(moves []game.Move) string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = FormatMove(m)
	}
	return strings.Join(words, " ")
}
