package game

import (
	"errors"
	"slices"
	"testing"
)

const startFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"

func TestFullBoardsCompareEqual(t *testing.T) {
	const fen = "rnbqkbnr/ppp1pppp/8/8/3pP3/8/PPPP1PPP/RNBQKBNR b Kq e3"
	p := must(Chess().ParseFEN(fen))
	if got := Chess().FEN(p); got != fen || p.Len() != FullBoard || p.Material() != (Material{}) {
		t.Errorf("got %s, of %d men and the material %v", got, p.Len(), p.Material())
	}
	men := slices.Collect(p.Men())
	slices.Reverse(men)
	last, _ := p.EnPassant()
	bare := must(NewPosition(Black, men...))
	if bare == p || bare.WithEnPassant(last).WithCastling(p.Castling()) != p || p.WithCastling(0).WithEnPassant(Move{}) != bare {
		t.Error("== does not follow the men and the rights")
	}
}

func TestAThirtyThirdManIsRefused(t *testing.T) {
	men := append(slices.Collect(must(Chess().ParseFEN(startFEN)).Men()), Man{White, Queen, 30})
	if _, err := NewPosition(White, men...); !errors.Is(err, ErrTooManyMen) {
		t.Errorf("got %v", err)
	}
}
