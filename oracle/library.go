package oracle

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/corentings/chess/v2"

	"github.com/crosscheck/crosscheck/game"
)

// This is the only file of the package that imports the chess library.

// libraryLetters are the men in the order of the library's bitboards.
const libraryLetters = "KQRBNPkqrbnp"

// libraryRoom is the most moves that the library can list. It panics at more.
const libraryRoom = 218

var libraryPromotions = [...]game.Kind{
	chess.Queen: game.Queen, chess.Rook: game.Rook, chess.Bishop: game.Bishop, chess.Knight: game.Knight,
}

// askLibrary returns the library's moves on b, which holds only libraryLetters.
// last is the double step that may be answered en passant, or the zero Move, and
// rooks are those that may castle.
//
// It hands over the library's binary form of a position, because its FEN parser
// is slower than its move generator, and not safe for concurrent use.
func askLibrary(b *game.Board, turn game.Color, last game.Move, rooks game.SquareSet) ([]game.Move, error) {
	// A bitboard for each letter, from a1 in the first byte's highest bit; the
	// two move counts; the en passant square; and flags.
	const (
		passedAt, flagsAt         = 99, 100
		blackToMove, hasEnPassant = 1 << 4, 1 << 5
	)
	var data [flagsAt + 1]byte
	for s, letter := range b {
		if letter != 0 {
			data[8*strings.IndexByte(libraryLetters, letter)+s/8] |= 0x80 >> (s % 8)
		}
	}
	if turn == game.Black {
		data[flagsAt] |= blackToMove
	}
	for bit, corner := range [...]game.Square{7, 0, 63, 56} { // KQkq
		if rooks.Has(corner) {
			data[flagsAt] |= 1 << bit
		}
	}
	if last != (game.Move{}) {
		data[passedAt] = byte(last.From+last.To) / 2
		data[flagsAt] |= hasEnPassant
	}
	var position chess.Position
	if err := position.UnmarshalBinary(data[:]); err != nil {
		return nil, fmt.Errorf("the chess library refuses a position: %w", err)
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
	// The library has no room for the moves of a crowd of queens. So it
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
		if strings.IndexByte("QRBNqrbn", letter) < 0 {
			return game.Attacked{}, fmt.Errorf("%q on %v is not a queen, rook, bishop or knight", letter, game.Square(from))
		}
		alone := crowd
		alone[from] = byte(unicode.ToUpper(rune(letter)))
		moves, err := askLibrary(&alone, game.White, game.Move{}, 0)
		if err != nil {
			return game.Attacked{}, err
		}
		for _, m := range moves {
			reached[from] |= only(m.To)
		}
	}
	return countAttacked(b, func(from, to game.Square) bool { return reached[from].Has(to) }), nil
}
