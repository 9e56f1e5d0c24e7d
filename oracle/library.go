package oracle

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/corentings/chess/v2"

	"github.com/crosscheck/crosscheck/game"
)

// This is the only file that imports the chess library.

// libraryParser guards the global buffer of the library's FEN parser.
var libraryParser sync.Mutex

var libraryPromotions = map[chess.PieceType]game.Kind{
	chess.Queen: game.Queen, chess.Rook: game.Rook, chess.Bishop: game.Bishop, chess.Knight: game.Knight,
}

// askLibrary returns the library's moves on b, which holds only letters of
// standard chess. passed is the en passant square, or "-".
func askLibrary(b game.Board, turn game.Color, passed string) ([]game.Move, error) {
	fen := make([]byte, 0, 96)
	for rank := 7; rank >= 0; rank-- {
		for _, letter := range b[rank*8 : rank*8+8] {
			switch last := len(fen) - 1; {
			case letter != 0:
				fen = append(fen, letter)
			case last >= 0 && '1' <= fen[last] && fen[last] < '8':
				fen[last]++
			default:
				fen = append(fen, '1')
			}
		}
		fen = append(fen, '/')
	}
	fen = append(fen[:len(fen)-1], " "+"wb"[turn:turn+1]+" - "+passed+" 0 1"...)

	var position chess.Position
	libraryParser.Lock()
	err := position.UnmarshalText(fen)
	libraryParser.Unlock()
	if err != nil {
		return nil, fmt.Errorf("the chess library refuses %s: %w", fen, err)
	}
	valid := position.ValidMoves()
	moves := make([]game.Move, len(valid))
	for i := range valid {
		m := &valid[i]
		moves[i] = game.Move{From: game.Square(m.S1()), To: game.Square(m.S2()), Promotion: libraryPromotions[m.Promo()]}
	}
	return moves, nil
}

// LibraryAttacked is [Attacked] by the chess library: it counts the men that an
// enemy can capture. It refuses letters other than QRBN and qrbn.
func LibraryAttacked(b game.Board) (game.Attacked, error) {
	// The library has room for 218 moves, and a crowd of queens has more. So it
	// is asked about one man at a time, among enemies who stand in for the rest.
	var crowd game.Board
	for s, letter := range b {
		if letter != 0 {
			crowd[s] = 'n'
		}
	}
	var reached [64]game.SquareSet
	for from, letter := range b {
		if letter == 0 {
			continue
		}
		if bytes.IndexByte([]byte("QRBNqrbn"), letter) < 0 {
			return game.Attacked{}, fmt.Errorf("%q on %v is not a queen, rook, bishop or knight", letter, game.Square(from))
		}
		alone := crowd
		alone[from] = bytes.ToUpper([]byte{letter})[0]
		moves, err := askLibrary(alone, game.White, "-")
		if err != nil {
			return game.Attacked{}, err
		}
		for _, m := range moves {
			reached[from] |= only(m.To)
		}
	}
	return countAttacked(b, func(from, to game.Square) bool { return reached[from].Has(to) }), nil
}
