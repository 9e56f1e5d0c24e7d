package game

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// FEN returns the first four fields of p's FEN, such as
// "8/8/7k/8/1pP5/7K/8/8 b - c3".
func (r *Rules) FEN(p Position) string { return formatFEN(p, r.formatEnPassant(p)) }

func formatFEN(p Position, enPassant string) string {
	board := p.Board()
	text := make([]byte, 0, 48)
	for rank := 7; rank >= 0; rank-- {
		for _, letter := range board[rank*8 : rank*8+8] {
			if last := len(text) - 1; letter != 0 {
				text = append(text, letter)
			} else if last >= 0 && '1' <= text[last] && text[last] < '8' {
				text[last]++
			} else {
				text = append(text, '1')
			}
		}
		if rank > 0 {
			text = append(text, '/')
		}
	}
	text = append(text, ' ', "wb"[p.Turn()], ' ')
	text = append(append(text, formatCastling(p.Castling())...), ' ')
	return string(append(text, enPassant...))
}

// ParseFEN reads a position that [Rules.Validate] accepts. The fields after the
// side to move may be left out, and underscores may stand for spaces. Move counts
// and the operations of EPD are passed over. Castling rights are written as KQkq,
// or as the rooks' files. Fairy-Stockfish's additions are read where they change
// nothing: an empty hand, the mark of a promoted man, and the count of makruk.
func (r *Rules) ParseFEN(text string) (Position, error) {
	p, _, err := r.ParseFENClock(text)
	return p, err
}

// ParseFENClock is like [Rules.ParseFEN], and also returns the plies on the clock
// of [Rules.MoveLimit]: the FEN's first count, or else the operand of EPD's hmvc, or
// else 0.
func (r *Rules) ParseFENClock(text string) (p Position, clock int, err error) {
	return r.parseFEN(text, FullBoard)
}

// ParseEnding is like [Rules.ParseFENClock], but refuses more than [MaxMen] men.
func (r *Rules) ParseEnding(text string) (p Position, clock int, err error) {
	return r.parseFEN(text, MaxMen)
}

func (r *Rules) parseFEN(text string, maxMen int) (p Position, clock int, err error) {
	fen, _, _ := strings.Cut(text, ";")
	fields := strings.Fields(strings.ReplaceAll(fen, "_", " "))
	if len(fields) == 0 {
		return Position{}, 0, errors.New("the FEN is empty")
	}
	men, err := parsePlacement(fields[0])
	if err != nil {
		return Position{}, 0, err
	}
	turn, err := parseTurn(fields[1:])
	if err != nil {
		return Position{}, 0, err
	}
	state, err := r.parseState(fields[2:])
	if err != nil {
		return Position{}, 0, err
	}
	if len(men) > maxMen {
		return Position{}, 0, errTooManyMen(len(men), maxMen)
	}
	if p, err = r.setUp(turn, men, state); err != nil {
		return Position{}, 0, err
	}
	return p, cmp.Or(state.clock, clockOfEPD(text)), nil
}

// clockOfEPD returns the operand of the operation hmvc, or 0 if there is none.
func clockOfEPD(text string) int {
	quoted := false
	for part := range strings.SplitSeq(text, `"`) {
		if _, rest, found := strings.Cut(part, "hmvc "); found && !quoted {
			operand, _, _ := strings.Cut(rest, ";")
			clock, _ := strconv.ParseInt(strings.TrimSpace(operand), 10, 31)
			return int(max(clock, 0))
		}
		quoted = !quoted
	}
	return 0
}

func (r *Rules) setUp(turn Color, men []Man, state fenState) (Position, error) {
	p, err := NewPosition(turn, men...)
	if err != nil {
		return p, fmt.Errorf("%w: %w", ErrIllegal, err)
	}
	p = p.WithCastling(state.castling)
	if err := r.Validate(p); err != nil || state.enPassant == "-" {
		return p, err
	}
	last, err := r.parseEnPassant(p, state.enPassant)
	return p.WithEnPassant(last), err
}

func parsePlacement(field string) ([]Man, error) {
	field, hand, _ := strings.Cut(field, "[")
	if hand != "" && hand != "]" && hand != "-]" {
		return nil, fmt.Errorf("the FEN has men in hand, [%s: %w", excerpt(hand), errNotSupported(ruleDrops))
	}
	if ranks := strings.Count(field, "/") + 1; ranks != 8 {
		return nil, fmt.Errorf("%q is not the board of a FEN: want 8 ranks with / between them, not %d", excerpt(field), ranks)
	}
	men := make([]Man, 0, FullBoard)
	rank := 7
	for row := range strings.SplitSeq(field, "/") {
		file := 0
		for _, symbol := range row {
			switch {
			case '1' <= symbol && symbol <= '8':
				file += int(symbol - '0')
			case 'A' <= symbol && symbol <= 'Z':
				men = append(men, Man{White, Kind(symbol), SquareAt(file, rank)})
				file++
			case 'a' <= symbol && symbol <= 'z':
				men = append(men, Man{Black, Kind(symbol - 'a' + 'A'), SquareAt(file, rank)})
				file++
			case symbol == '~' && file > 0: // it marks a man that has promoted
			default:
				return nil, fmt.Errorf("rank %d of the FEN has %q, which is neither a letter from a to z nor a digit from 1 to 8", rank+1, symbol)
			}
		}
		if file != 8 {
			return nil, fmt.Errorf("rank %d of the FEN has %d squares, not 8", rank+1, file)
		}
		rank--
	}
	return men, nil
}

// parseTurn reads the first of the fields.
func parseTurn(fields []string) (Color, error) {
	if len(fields) == 0 {
		return 0, errors.New("the FEN does not say who moves: add w or b")
	}
	switch fields[0] {
	case "w", "W":
		return White, nil
	case "b", "B":
		return Black, nil
	}
	return 0, fmt.Errorf("the side to move is %q, not w or b", excerpt(fields[0]))
}

// A fenState is what the fields after the side to move say.
type fenState struct {
	castling  SquareSet
	enPassant string
	clock     int
}

func (r *Rules) parseState(fields []string) (state fenState, err error) {
	isCount := func(field string) bool { return strings.Trim(field, digits) == "" }
	rights := [2]string{"-", "-"}
	for i := 0; i < len(rights) && len(fields) > 0 && !isCount(fields[0]); i++ {
		rights[i], fields = fields[0], fields[1:]
	}
	var counts []string
	for len(counts) < 2 && len(fields) > 0 && isCount(fields[0]) {
		counts, fields = append(counts, fields[0]), fields[1:]
	}
	if r.Counts() && len(fields) > 0 && isCount(fields[0]) {
		// A running count has its limit in the en passant field, and its plies in
		// the clock's.
		counts, fields = nil, fields[1:]
	}
	if state.castling, err = parseCastling(rights[0]); err != nil {
		return state, err
	}
	if len(fields) > 0 && !isOpcode(fields[0]) {
		return state, fmt.Errorf("%q after the FEN is neither a move count nor an operation of EPD", excerpt(fields[0]))
	}
	state.enPassant = rights[1]
	if len(counts) > 0 {
		// Of digits alone, the only error is a number too large, which becomes the largest.
		clock, _ := strconv.ParseInt(counts[0], 10, 31)
		state.clock = int(clock)
	}
	return state, nil
}

// isOpcode reports whether a word could begin an operation of EPD. The "moves" of
// UCI does not: to pass over those would be to answer for another position.
func isOpcode(word string) bool {
	_, err := ParseSquare(word[:min(2, len(word))])
	looksLikeMove := err == nil && len(word) >= 4
	return unicode.IsLetter(rune(word[0])) && word != "moves" && !looksLikeMove && !strings.Contains(word, "/")
}
