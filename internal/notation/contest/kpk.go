package contest

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// An Answer is the result of a kpk position for White.
type Answer uint8

// The answers. Loss is not in the contest, where a bare king cannot win; it
// takes rules under which stalemate decides the game.
const (
	NoAnswer Answer = iota
	Win
	Draw
	Loss
)

var answerWords = [...]string{"Unknown", "Win", "Draw", "Loss"}

func (a Answer) String() string { return answerWords[a] }

// Verdict returns the answer for p, given its value for the side to move.
func Verdict(p game.Position, value game.Value) Answer { return verdicts[p.Turn()][value.Result] }

// Verdicts returns the answer for each result of the side to move.
func Verdicts(turn game.Color) [4]Answer { return verdicts[turn] }

var verdicts = [...][4]Answer{
	game.White: {game.Win: Win, game.Draw: Draw, game.Loss: Loss},
	game.Black: {game.Win: Loss, game.Draw: Draw, game.Loss: Win},
}

// Material returns KPvK, the material of every kpk position.
func Material() game.Material { return mustParse("a1 a2 h8 w")[0].Material() }

// SamplePositions returns the sample input of kpk.
func SamplePositions() []game.Position {
	return mustParse("a2 d7 e7 w", "b6 d7 e7 b", "b6 d7 e7 w", "b5 a2 b2 w", "a6 a2 a4 b", "g6 g7 h8 b")
}

func mustParse(texts ...string) []game.Position {
	positions := make([]game.Position, len(texts))
	for i, text := range texts {
		var err error
		if positions[i], err = ParsePosition(text); err != nil {
			panic(err)
		}
	}
	return positions
}

// ParsePosition reads contest notation such as "a2 d7 e7 w": the white king, the
// pawn, the black king and the side to move. It does not ask what is legal.
func ParsePosition(text string) (game.Position, error) {
	s := newScanner("", strings.NewReader(text), len(text)+maxWord)
	p, err := s.spacedPosition()
	if extra := s.word(); err == nil && extra != nil {
		err = fmt.Errorf("%q follows the side to move", extra)
	}
	if err != nil {
		return game.Position{}, err
	}
	return p.Position(), nil
}

// FormatPosition returns p, which must be of [Material], in contest notation.
func FormatPosition(p game.Position) string { return PlacementOf(p).String() }

const (
	positionWidth = len("a2 d7 e7 w")
	notation      = "a position is written like a2 d7 e7 w"
)

// ReadPositions reads kpk input forgivingly, in constant memory, and calls visit
// with each position. An error from visit, such as the reason why the position
// is not legal, is returned with the position's place. Only a nil result means
// that the positions visited are the input's.
func ReadPositions(file string, r io.Reader, visit func(Placement) error) error {
	s := newScanner(file, r, MaxInputBytes)
	cases := caseCounter{scanner: s, noun: "positions", most: MaxPositions}
	switch {
	case !s.more():
	case bytes.Count(s.rest[:min(len(s.rest), maxWord)], []byte("/")) > 1:
		return s.errorf(s.line, "this looks like FEN, but %s", notation)
	case strings.IndexByte("+-0123456789", s.rest[0]) >= 0:
		count, err := parseNumber(s.word())
		if err != nil {
			return s.errorf(s.line, "the count %w", err)
		}
		if err := cases.expect(count, s.line); err != nil {
			return err
		}
	}
	for s.more() {
		line := s.line
		p, err := s.position()
		if err != nil {
			return s.errorf(line, "%w", err)
		}
		if err := cases.add(line); err != nil {
			return err
		}
		if err := visit(p); err != nil {
			return &FormatError{File: file, Line: line, Cause: fmt.Errorf("%v: %w", p, err)}
		}
	}
	return cases.finish()
}

// position takes a position with single spaces in one step, and leaves all else,
// errors included, to spacedPosition.
func (s *scanner) position() (Placement, error) {
	if t := s.rest; len(t) > positionWidth && t[2] == ' ' && t[5] == ' ' && t[8] == ' ' && spaceWidth(t[10:]) > 0 {
		whiteKing, ok1 := squareAt(t[0], t[1])
		pawn, ok2 := squareAt(t[3], t[4])
		blackKing, ok3 := squareAt(t[6], t[7])
		turn, ok4 := turnOf(t[9])
		if ok1 && ok2 && ok3 && ok4 && whiteKing != pawn && pawn != blackKing && blackKing != whiteKing {
			if s.rest = t[positionWidth:]; t[positionWidth] == '\n' {
				s.rest, s.line = s.rest[1:], s.line+1
			}
			return Place(turn, pawn, whiteKing, blackKing), nil
		}
	}
	return s.spacedPosition()
}

// spacedPosition takes a position word by word.
func (s *scanner) spacedPosition() (Placement, error) {
	s.more()
	line := s.line
	refuse := func(word []byte, part, form string) (Placement, error) {
		if word == nil || s.line != line {
			return 0, fmt.Errorf("%s is missing: %s", part, notation)
		}
		return 0, fmt.Errorf("%s must be %s, not %q", part, form, word)
	}
	var squares [3]game.Square
	for i, man := range [...]string{"the white king", "the pawn", "the black king"} {
		word, ok := s.word(), false
		if len(word) == 2 {
			squares[i], ok = squareAt(word[0], word[1])
		}
		if !ok {
			return refuse(word, man, "on a square from a1 to h8")
		}
	}
	word := s.word()
	if len(word) == 1 {
		if turn, ok := turnOf(word[0]); ok {
			return placeApart(turn, squares[1], squares[0], squares[2])
		}
	}
	return refuse(word, "the side to move", "w or b")
}

const lowerCase = 'a' - 'A'

// squareAt is game.ParseSquare in a form that the compiler can inline.
func squareAt(letter, digit byte) (game.Square, bool) {
	file, rank := (letter|lowerCase)-'a', digit-'1'
	return game.Square(rank*8 + file), file|rank < 8
}

func turnOf(letter byte) (game.Color, bool) {
	// Arithmetic, since a branch on the side to move is mispredicted half the time.
	turn := game.Color(^letter & 1)
	return turn, letter|lowerCase == "wb"[turn]
}

// WritePositions writes kpk input in the exact format.
func WritePositions(w io.Writer, positions []game.Position) error {
	out := bufio.NewWriterSize(w, bufferSize)
	fmt.Fprintln(out, len(positions))
	for _, p := range positions {
		out.Write(append(PlacementOf(p).Append(out.AvailableBuffer()), '\n'))
	}
	return out.Flush()
}

// WriteAnswers writes kpk output.
func WriteAnswers(w io.Writer, answers []Answer) error {
	// Each line is stored as one word, with no call and no branch to mispredict.
	var lines [len(answerWords)][8]byte
	for answer, word := range answerWords {
		copy(lines[answer][:], word+"\n")
	}
	text := make([]byte, min(8*len(answers), bufferSize))
	for chunk := range slices.Chunk(answers, bufferSize/8) {
		n := 0
		for _, answer := range chunk {
			*(*[8]byte)(text[n:]) = lines[answer]
			n += len(answerWords[answer]) + 1
		}
		if _, err := w.Write(text[:n]); err != nil {
			return err
		}
	}
	return nil
}
