package probe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corentings/chess/v2"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
)

// A replay follows a game of chess while it has more men than a [game.Position]
// holds. The chess library plays the moves.
type replay struct{ position *chess.Position }

// newReplay takes a FEN that has no fault but its number of men.
func newReplay(rules *game.Rules, fen string) (*replay, error) {
	if !rules.SamePlay(game.Chess()) {
		return nil, fmt.Errorf("%w: moves from a position of more than %d men can be played only under the rules chess",
			game.ErrTooManyMen, game.MaxMen)
	}
	// The library wants all six fields, and the last two do not matter: a capture
	// will reset the clock before the game comes within reach.
	fields := strings.Fields(strings.ReplaceAll(fen, "_", " "))
	rights := slices.DeleteFunc(fields[2:], func(field string) bool { return strings.Trim(field, "0123456789") == "" })
	rights = append(rights, "-", "-")
	if err := checkArmies(fields[0]); err != nil {
		return nil, fmt.Errorf("%w: %w", game.ErrIllegal, err)
	}
	r := &replay{new(chess.Position)}
	fen = fmt.Sprintf("%s %s %s %s 0 1", fields[0], strings.ToLower(fields[1]), rights[0], rights[1])
	if err := r.position.UnmarshalText([]byte(fen)); err != nil {
		return nil, err
	}
	return r, nil
}

// checkArmies refuses men that no game of chess can have. The library does not,
// and has no room for the moves of a crowd of queens.
func checkArmies(board string) error {
	for color, letters := range [...]string{game.White: "KPQRBN", game.Black: "kpqrbn"} {
		count := func(i int) int { return strings.Count(board, letters[i:i+1]) }
		if count(0) != 1 {
			return fmt.Errorf("%v has %d kings", game.Color(color), count(0))
		}
		promoted := max(count(2)-1, 0) + max(count(3)-2, 0) + max(count(4)-2, 0) + max(count(5)-2, 0)
		if count(1)+promoted > 8 {
			return fmt.Errorf("%v has more than eight pawns and promoted men", game.Color(color))
		}
	}
	return nil
}

func (r *replay) men() int { return len(r.position.Board().SquareMap()) }

func (r *replay) fen() string { return r.position.String() }

func (r *replay) board() string { return r.position.Board().String() }

func (r *replay) play(text string) error {
	legal := r.position.ValidMoves()
	moves := make([]game.Move, len(legal))
	for i, m := range legal {
		moves[i] = game.Move{From: game.Square(m.S1()), To: game.Square(m.S2()), Promotion: kindOf(m.Promo())}
	}
	libraryMove := func(m game.Move) *chess.Move { return &legal[slices.Index(moves, m)] }
	kindAt := func(s game.Square) game.Kind { return kindOf(r.position.Board().Piece(chess.Square(s)).Type()) }
	move, err := notation.Menu{
		Moves: moves, KindAt: kindAt, FEN: r.fen,
		SAN: func(m game.Move) (string, error) {
			return chess.AlgebraicNotation{}.Encode(r.position, libraryMove(m)), nil
		},
	}.Find(text)
	if err != nil {
		return err
	}
	if kindAt(move.To) == game.King {
		return fmt.Errorf("%w: the side that is not to move is in check", game.ErrIllegal)
	}
	r.position = r.position.Update(libraryMove(move))
	return nil
}

func kindOf(t chess.PieceType) game.Kind {
	return [...]game.Kind{
		chess.King: game.King, chess.Queen: game.Queen, chess.Rook: game.Rook,
		chess.Bishop: game.Bishop, chess.Knight: game.Knight, chess.Pawn: game.Pawn,
	}[t]
}
