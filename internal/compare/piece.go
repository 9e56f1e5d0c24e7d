package compare

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// A pagePiece says what the page calls a kind of man, and how it draws it.
type pagePiece struct {
	Name  string `json:"name"`
	Betza string `json:"betza"`

	// Figure is the letter of the chess man that it is drawn as, or "" if it is
	// drawn as its own letter. Orthodox says that it is that chess man.
	Figure   string `json:"figure"`
	Orthodox bool   `json:"orthodox"`
}

var orthodoxNames = map[game.Kind]string{
	game.King: "king", game.Queen: "queen", game.Rook: "rook",
	game.Bishop: "bishop", game.Knight: "knight", game.Pawn: "pawn",
}

func newPagePiece(kind game.Kind, piece game.Piece) pagePiece {
	for figure, name := range orthodoxNames {
		if piece.Name == name {
			return pagePiece{Name: name, Figure: figure.String(), Orthodox: true}
		}
	}
	p := pagePiece{Name: piece.Name, Betza: piece.Betza}
	if p.Name != "" {
		return p
	}
	p.Name = "custom piece " + kind.String()
	if name, ok := orthodoxNames[kind]; ok {
		p.Name, p.Figure = "custom "+name, kind.String()
	}
	return p
}

// pagePieces describes, by their capital letters, the men that can appear in an ending.
func pagePieces(rules *game.Rules, m game.Material) map[string]pagePiece {
	pieces := map[string]pagePiece{}
	for _, man := range positions.WithPromotions(rules, m.Men()) {
		pieces[man.Kind.String()] = newPagePiece(man.Kind, pieceOf(rules, man))
	}
	return pieces
}

// pieceOf returns how a man moves, whose kind the rules must have.
func pieceOf(rules *game.Rules, man game.Man) game.Piece {
	piece, _ := rules.Piece(man.Color, man.Kind)
	return piece
}
