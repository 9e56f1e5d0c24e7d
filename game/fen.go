package game

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// FEN returns the first four fields of p's FEN, such as
// "8/8/7k/8/1pP5/7K/8/8 b - c3".
func (r *Rules) FEN(p Position) string {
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
	text = append(text, ' ', "wb"[p.Turn()], ' ', '-', ' ')
	return string(append(text, r.formatEnPassant(p)...))
}

// ParseFEN reads a position that [Rules.Validate] accepts. The fields after the
// side to move may be left out, and underscores may stand for spaces. Move counts
// and the operations of EPD are passed over. Castling rights are refused.
func (r *Rules) ParseFEN(text string) (Position, error) {
	text, _, _ = strings.Cut(text, ";")
	fields := strings.Fields(strings.ReplaceAll(text, "_", " "))
	if len(fields) == 0 {
		return Position{}, errors.New("the FEN is empty")
	}
	men, err := parsePlacement(fields[0])
	if err != nil {
		return Position{}, err
	}
	turn, err := parseTurn(fields[1:])
	if err != nil {
		return Position{}, err
	}
	enPassant, err := parseRights(fields[2:])
	if err != nil {
		return Position{}, err
	}
	p, err := NewPosition(turn, men...)
	if err != nil {
		return Position{}, fmt.Errorf("%w: %w", ErrIllegal, err)
	}
	if err := r.Validate(p); err != nil {
		return Position{}, err
	}
	if enPassant == "-" {
		return p, nil
	}
	last, err := r.parseEnPassant(p, enPassant)
	if err != nil {
		return Position{}, err
	}
	return p.WithEnPassant(last), nil
}

func parsePlacement(field string) ([]Man, error) {
	if ranks := strings.Count(field, "/") + 1; ranks != 8 {
		return nil, fmt.Errorf("%q is not the board of a FEN: want 8 ranks with / between them, not %d", excerpt(field), ranks)
	}
	men := make([]Man, 0, MaxMen)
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

// parseRights reads the fields after the side to move, and returns the one for en
// passant.
func parseRights(fields []string) (enPassant string, err error) {
	isCount := func(field string) bool { return strings.Trim(field, digits) == "" }
	rights := [2]string{"-", "-"}
	for i := 0; i < len(rights) && len(fields) > 0 && !isCount(fields[0]); i++ {
		rights[i], fields = fields[0], fields[1:]
	}
	for i := 0; i < 2 && len(fields) > 0 && isCount(fields[0]); i++ {
		fields = fields[1:]
	}
	switch castling := rights[0]; {
	case castling == "-":
	case strings.Trim(castling, "KQABCDEFGHkqabcdefgh") == "":
		return "", fmt.Errorf("castling rights (%s) are not supported: write - for them", excerpt(castling))
	default:
		return "", fmt.Errorf("the castling field is %q, not -", excerpt(castling))
	}
	if len(fields) > 0 && !isOpcode(fields[0]) {
		return "", fmt.Errorf("%q after the FEN is neither a move count nor an operation of EPD", excerpt(fields[0]))
	}
	return rights[1], nil
}

// isOpcode reports whether a word could begin an operation of EPD. The "moves" of
// UCI does not: to pass over those would be to answer for another position.
func isOpcode(word string) bool {
	_, err := ParseSquare(word[:min(2, len(word))])
	looksLikeMove := err == nil && len(word) >= 4
	return unicode.IsLetter(rune(word[0])) && word != "moves" && !looksLikeMove && !strings.Contains(word, "/")
}
