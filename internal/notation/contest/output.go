package contest

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// BoardsLimit is [harness.AnswersLimit] for n pairs.
func BoardsLimit(n int) int { return 1<<20 + 512*n }

// ReadAnswers reads a program's kpk output for n positions: n answers, spelt
// exactly, with any spacing. With an error, it returns the answers before it.
func ReadAnswers(r io.Reader, n int) (harness.Output[Answer], error) {
	return readOutput(newScanner("", r, harness.AnswersLimit(n)), n, "answer", (*scanner).answer)
}

// ReadBoards reads a program's attacks output for n pairs: each board is eight
// rows with any spacing around them, or "Impossible", which gives nil. With an
// error, it returns the boards before it.
func ReadBoards(r io.Reader, n int) (harness.Output[*game.Board], error) {
	return readOutput(newScanner("", r, BoardsLimit(n)), n, "board", (*scanner).board)
}

func readOutput[Result any](s *scanner, n int, noun string, read func(*scanner) (Result, error)) (harness.Output[Result], error) {
	out := harness.Output[Result]{Results: make([]Result, 0, n), Lines: make([]int32, 0, n)}
	for i := range n {
		if !s.more() {
			return out, s.errorf(s.wordLine, "case %d: the %s is missing: the output ends after %d of %d", i+1, noun, i, n)
		}
		line := s.line
		result, err := read(s)
		if err != nil {
			return out, s.errorf(s.wordLine, "case %d: %w", i+1, err)
		}
		out.Results, out.Lines = append(out.Results, result), append(out.Lines, int32(line))
	}
	if extra := s.word(); extra != nil {
		return out, s.errorf(s.line, "extra output %q follows the %s of the last case, %d", extra, noun, n)
	}
	return out, s.failure()
}

func (s *scanner) answer() (Answer, error) {
	word := s.word()
	for answer := Win; answer <= Loss; answer++ {
		if string(word) == answer.String() {
			return answer, nil
		}
	}
	return NoAnswer, fmt.Errorf("expected Win or Draw, found %q", word)
}

func (s *scanner) board() (*game.Board, error) {
	var board game.Board
	for rank := 7; rank >= 0; rank-- {
		row := s.word()
		switch {
		case rank == 7 && string(row) == impossible:
			return nil, nil
		case row == nil:
			return nil, fmt.Errorf("the output ends after %d of the board's 8 rows", 7-rank)
		case len(row) != 8 || slices.ContainsFunc(row, isNoMan):
			return nil, fmt.Errorf("expected a row of 8 from %q (K is the knight), found %q", contestLetters, row)
		}
		for file, letter := range row {
			board[game.SquareAt(file, rank)] = boardLetters[strings.IndexByte(contestLetters, letter)]
		}
	}
	return &board, nil
}

// What may stand on a square, in the contest's letters and in a game.Board's.
const (
	contestLetters = "QRBKqrbk."
	boardLetters   = "QRBNqrbn\x00"
)

func isNoMan(letter byte) bool { return strings.IndexByte(contestLetters, letter) < 0 }
