package oracle

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/corentings/chess/v2"

	"github.com/crosscheck/crosscheck/game"
)

// This is the only file of the package that imports the chess library.

// libraryLetters are the men in the order of the library's bitboards.
const libraryLetters = "KQRBNPkqrbnp"

// ErrBeyondLibrary is wrapped by the error for what the chess library cannot judge.
var ErrBeyondLibrary = errors.New("the chess library cannot tell")

var libraryPromotions = [...]game.Kind{
	chess.Queen: game.Queen, chess.Rook: game.Rook, chess.Bishop: game.Bishop, chess.Knight: game.Knight,
}

// A LibraryBoard is a position in the hands of the chess library, which plays on from it
// with no help from the referee. It is for one goroutine at a time.
type LibraryBoard struct{ position *chess.Position }

// LibraryBoard hands a legal position to the library, if the rules are those of chess.
func (r *Referee) LibraryBoard(p game.Position) (LibraryBoard, error) {
	if err := r.Legal(p); err != nil {
		return LibraryBoard{}, err
	}
	if !r.rules.SamePlay(game.Chess()) {
		return LibraryBoard{}, fmt.Errorf("%w: the rules are %v", ErrBeyondLibrary, r.rules)
	}
	board := p.Board()
	for rook := range p.Castling().All() {
		if unicode.ToUpper(rune(board[rook])) != rune(game.Rook) {
			return LibraryBoard{}, fmt.Errorf("%w: the man on %v castles, and is no rook", ErrBeyondLibrary, rook)
		}
	}
	last, _ := p.EnPassant()
	return newLibraryBoard(&board, p.Turn(), last, p.Castling())
}

// Moves returns the legal moves.
func (b LibraryBoard) Moves() ([]game.Move, error) {
	valid, err := b.valid()
	moves := make([]game.Move, len(valid))
	for i := range valid {
		moves[i] = libraryMove(&valid[i])
	}
	return moves, err
}

// Play returns the board after a legal move, and leaves b as it is.
func (b LibraryBoard) Play(m game.Move) (LibraryBoard, error) {
	valid, err := b.valid()
	for i := range valid {
		if libraryMove(&valid[i]) == m {
			return b.update(&valid[i])
		}
	}
	return b, cmp.Or(err, fmt.Errorf("the chess library has no move %v in %v", m, b.position))
}

// update works around a fault of the library's version 2.3.2. If promoting to a queen gives
// check, it takes every promotion on that square for a check, and then forbids castling. A
// position that it reads afresh has the check worked out again.
func (b LibraryBoard) update(m *chess.Move) (LibraryBoard, error) {
	next := b.position.Update(m)
	if m.Promo() == chess.NoPieceType {
		return LibraryBoard{next}, nil
	}
	data, err := next.MarshalBinary()
	next = new(chess.Position)
	return LibraryBoard{next}, cmp.Or(err, next.UnmarshalBinary(data))
}

func (b LibraryBoard) valid() (_ []chess.Move, err error) {
	// It has room for the 218 moves that a game can reach, and a crowd of queens has more.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrBeyondLibrary, cause)
		}
	}()
	return b.position.ValidMoves(), nil
}

func libraryMove(m *chess.Move) game.Move {
	return game.Move{From: game.Square(m.S1()), To: game.Square(m.S2()), Promotion: libraryPromotions[m.Promo()]}
}

// askLibrary returns the moves of a [newLibraryBoard].
func askLibrary(b *game.Board, turn game.Color, last game.Move, rooks game.SquareSet) ([]game.Move, error) {
	board, err := newLibraryBoard(b, turn, last, rooks)
	if err != nil {
		return nil, err
	}
	return board.Moves()
}

// newLibraryBoard sets up b, which holds only libraryLetters. last is the double step
// that may be answered en passant, or the zero Move, and rooks are those that may castle.
//
// It hands over the library's binary form of a position, because its FEN parser
// is slower than its move generator, and not safe for concurrent use.
func newLibraryBoard(b *game.Board, turn game.Color, last game.Move, rooks game.SquareSet) (LibraryBoard, error) {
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
		return LibraryBoard{}, fmt.Errorf("the chess library refuses a position: %w", err)
	}
	return LibraryBoard{&position}, nil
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
