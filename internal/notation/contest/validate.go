package contest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// ValidatePositions accepts only kpk input in the exact format, with distinct
// positions that legal accepts. It returns their number.
func ValidatePositions(file string, r io.Reader, legal func(game.Position) error) (int, error) {
	return validateCounted(file, r, MaxPositions, distinctPositions(func(text string) (game.Position, error) {
		p, err := ParsePosition(text)
		if err != nil {
			return p, err
		}
		if err := exactly(text, FormatPosition(p)); err != nil {
			return p, err
		}
		if err := legal(p); err != nil {
			return p, fmt.Errorf("%s: %w", text, err)
		}
		return p, nil
	}))
}

// ValidateList accepts only distinct positions, one a line and with no count before
// them, that parse accepts and format writes in the same way. It returns their number.
func ValidateList(file string, r io.Reader, parse func(string) (game.Position, error), format func(game.Position) string) (int, error) {
	checkCase := distinctPositions(func(text string) (game.Position, error) {
		p, err := parse(text)
		if err != nil {
			return p, err
		}
		return p, exactly(text, format(p))
	})
	return eachExactLine(file, r, func(text string, line int, fault error) error {
		if line > MaxPositions {
			return fmt.Errorf("there are more than %d positions", MaxPositions)
		} else if fault != nil {
			return fault
		}
		return checkCase(text, line)
	})
}

// distinctPositions returns a check of each line that refuses a position's second.
func distinctPositions(parse func(string) (game.Position, error)) func(text string, line int) error {
	firstLines := make(map[game.Position]int32)
	return func(text string, line int) error {
		p, err := parse(text)
		if err != nil {
			return err
		}
		if first, seen := firstLines[p]; seen {
			return fmt.Errorf("%s is on line %d too, and positions must be distinct", text, first)
		}
		firstLines[p] = int32(line)
		return nil
	}
}

// ValidatePairs accepts only attacks input in the exact format and within the
// contest's limits. It returns the number of pairs.
func ValidatePairs(file string, r io.Reader) (int, error) {
	return validateCounted(file, r, ContestMaxPairs, func(text string, _ int) error {
		numbers, err := exactNumbers(text, 2)
		switch {
		case err != nil:
			return err
		case max(numbers[0], numbers[1]) > contestMaxCount:
			return fmt.Errorf("%s: neither number may be over %d", text, contestMaxCount)
		case numbers[0]+numbers[1] > contestMaxSum:
			return fmt.Errorf("%s: the sum may not be over %d", text, contestMaxSum)
		}
		return nil
	})
}

// validateCounted checks a count from 1 to most, then that many cases, one a line.
func validateCounted(file string, r io.Reader, most int, checkCase func(text string, line int) error) (int, error) {
	count := 0
	lines, err := eachExactLine(file, r, func(text string, line int, fault error) (err error) {
		switch {
		case line > count+1:
			return fmt.Errorf("the count is %d, so the input must end before this line", count)
		case fault != nil:
			return fault
		case line == 1:
			count, err = exactCount(text, most)
			return err
		}
		return checkCase(text, line)
	})
	switch {
	case err != nil:
		return 0, err
	case lines <= count:
		return 0, &FormatError{File: file, Line: lines + 1, Cause: fmt.Errorf("the count is %d, but the cases end after %d", count, lines-1)}
	}
	return count, nil
}

// eachExactLine hands check each line, or the fault that [exactLine] finds in it. It
// returns how many there are, which must be at least one.
func eachExactLine(file string, r io.Reader, check func(text string, line int, fault error) error) (int, error) {
	lines := bufio.NewReader(r)
	for line := 1; ; line++ {
		raw, err := lines.ReadSlice('\n')
		switch {
		case err != nil && err != io.EOF && err != bufio.ErrBufferFull:
			return 0, err
		case len(raw) == 0 && line == 1:
			return 0, &FormatError{File: file, Line: line, Cause: errors.New("the input is empty")}
		case len(raw) == 0:
			return line - 1, nil
		}
		text, fault := exactLine(raw, err)
		if cause := check(text, line, fault); cause != nil {
			return 0, &FormatError{File: file, Line: line, Cause: cause}
		}
	}
}

// exactLine takes what ReadSlice returned, and names the faults that are
// invisible in an editor.
func exactLine(raw []byte, end error) (string, error) {
	switch {
	case bytes.HasPrefix(raw, []byte("\ufeff")):
		return "", errors.New("there is a byte order mark: save the file as plain ASCII")
	case bytes.IndexByte(raw, 0) >= 0:
		return "", errors.New("there is a zero byte, as in UTF-16: save the file as plain ASCII")
	case bytes.IndexByte(raw, '\r') >= 0:
		return "", errors.New("there is a carriage return: lines must end with LF alone")
	case end == bufio.ErrBufferFull:
		return "", errors.New("the line is too long")
	case end == io.EOF:
		return "", errors.New("the last line must end with LF")
	case len(raw) == 1:
		return "", errors.New("the line is blank")
	}
	return string(raw[:len(raw)-1]), nil
}

func exactCount(text string, most int) (int, error) {
	numbers, err := exactNumbers(text, 1)
	if err != nil {
		return 0, fmt.Errorf("the first line must hold the count: %w", err)
	}
	if numbers[0] < 1 || numbers[0] > most {
		return 0, fmt.Errorf("the count is %d, and must be from 1 to %d", numbers[0], most)
	}
	return numbers[0], nil
}

func exactNumbers(text string, n int) ([]int, error) {
	words := strings.Fields(text)
	if len(words) != n {
		return nil, fmt.Errorf("expected %s, found %.40q", [...]string{1: "one number", 2: "two numbers"}[n], text)
	}
	numbers := make([]int, n)
	for i, word := range words {
		var err error
		if numbers[i], err = parseNumber([]byte(word)); err != nil {
			return nil, err
		}
		words[i] = strconv.Itoa(numbers[i])
	}
	return numbers, exactly(text, strings.Join(words, " "))
}

func exactly(text, want string) error {
	if text != want {
		return fmt.Errorf("%.80q must be written exactly %q", text, want)
	}
	return nil
}
