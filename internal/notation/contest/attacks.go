package contest

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// The contest's limits on attacks input.
const (
	ContestMaxPairs = 1000 // in one input
	contestMaxCount = 50   // of either colour
	contestMaxSum   = 64
)

// Knight is the contest's letter for a knight. On a game.Board it is always N.
const Knight game.Kind = 'K'

// impossible stands in place of a board where none exists.
const impossible = "Impossible"

// SamplePairs returns the sample input of attacks.
func SamplePairs() []game.Attacked {
	return []game.Attacked{{White: 2, Black: 3}, {White: 4, Black: 2}}
}

// Pairs returns every pair within the contest's limits, in ascending order.
func Pairs() []game.Attacked {
	var pairs []game.Attacked
	for white := range contestMaxCount + 1 {
		for black := range min(contestMaxCount, contestMaxSum-white) + 1 {
			pairs = append(pairs, game.Attacked{White: white, Black: black})
		}
	}
	return pairs
}

// FormatPair returns a pair as the input gives it, such as "2 3".
func FormatPair(pair game.Attacked) string { return fmt.Sprint(pair.White, pair.Black) }

// ReadPairs reads attacks input forgivingly; a pair need not be within the
// contest's limits. A line holds whole pairs, so that a missing number cannot
// shift the rest. Only the first may hold an odd number of numbers, and it then
// starts with the count.
func ReadPairs(file string, r io.Reader) ([]game.Attacked, error) {
	s := newScanner(file, r, MaxInputBytes)
	cases := caseCounter{scanner: s, noun: "pairs", most: MaxPairs}
	var pairs []game.Attacked
	for first := true; s.more(); first = false {
		line := s.line
		numbers, err := s.numbersOfLine()
		if err != nil {
			return nil, err
		}
		if len(numbers)%2 == 1 {
			if !first {
				return nil, s.errorf(line, "a number is missing: %d has no partner", numbers[len(numbers)-1])
			}
			if err := cases.expect(numbers[0], line); err != nil {
				return nil, err
			}
			numbers = numbers[1:]
		}
		for ; len(numbers) > 0; numbers = numbers[2:] {
			if err := cases.add(line); err != nil {
				return nil, err
			}
			pairs = append(pairs, game.Attacked{White: numbers[0], Black: numbers[1]})
		}
	}
	if err := cases.finish(); err != nil {
		return nil, err
	}
	return pairs, nil
}

func (s *scanner) numbersOfLine() ([]int, error) {
	var numbers []int
	for line := s.line; s.more() && s.line == line; {
		n, err := parseNumber(s.word())
		if err != nil {
			return nil, s.errorf(line, "%w", err)
		}
		if numbers = append(numbers, n); len(numbers) > 1+2*MaxPairs {
			return nil, s.errorf(line, "there are more pairs than the limit of %d", MaxPairs)
		}
	}
	return numbers, s.failure()
}

// WritePairs writes attacks input in the exact format.
func WritePairs(w io.Writer, pairs []game.Attacked) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, len(pairs))
	for _, pair := range pairs {
		fmt.Fprintln(out, FormatPair(pair))
	}
	return out.Flush()
}

// FormatBoard returns a board's eight lines, with the given letter for knights:
// [Knight] or game.Knight. For nil it returns the line "Impossible".
func FormatBoard(board *game.Board, knight game.Kind) string {
	if board == nil {
		return impossible + "\n"
	}
	return strings.Map(func(letter rune) rune {
		if letter|lowerCase == 'n' {
			return rune(knight) | letter&lowerCase
		}
		return letter
	}, board.String())
}

// WriteBoards writes attacks output: each board as [FormatBoard] gives it, then a
// blank line.
func WriteBoards(w io.Writer, boards []*game.Board, knight game.Kind) error {
	out := bufio.NewWriterSize(w, bufferSize)
	for _, board := range boards {
		fmt.Fprintln(out, FormatBoard(board, knight))
	}
	return out.Flush()
}
