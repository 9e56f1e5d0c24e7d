// Package epd reads, checks and writes test suites in Extended Position Description:
// a position a line, followed by operations such as "bm Qg7; dm 3;".
package epd

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
	"github.com/crosscheck/crosscheck/oracle"
)

// maxPositions limits [Read], which holds a whole file.
const maxPositions = 1_000_000

// A Line is a position of a suite, and what the suite claims about it.
type Line struct {
	Number        int
	solver.Moment // zero if Err is set
	ID            string
	Claims        []Claim
	Err           error // why the line is not EPD, or its position not legal
}

// A Claim is an operation that the tables can judge.
type Claim struct {
	Opcode string
	Moves  []string // nil if it has a number

	// Number is negative for the loser. It counts moves for dm and "bm #N", and for
	// wdl and dtz it is as Syzygy gives it.
	Number int
}

// The operations that are claims.
const (
	bestMove, suppliedMove, predictedMove, avoidMove, variation = "bm", "sm", "pm", "am", "pv"
	directMate, winDrawLoss, toZeroing                          = "dm", "wdl", "dtz"
)

var opcodes = []string{"id", "hmvc", bestMove, suppliedMove, predictedMove, avoidMove, variation, directMate, winDrawLoss, toZeroing}

func (c Claim) isMate() bool { return c.Opcode == directMate || c.Opcode == bestMove && c.Moves == nil }

func (c Claim) String() string {
	switch {
	case c.Moves != nil:
		return c.Opcode + " " + strings.Join(c.Moves, " ")
	case c.Opcode == bestMove:
		return fmt.Sprintf("%s #%d", c.Opcode, c.Number)
	}
	return fmt.Sprintf("%s %d", c.Opcode, c.Number)
}

// Read reads a suite, or a list of FENs. A bad line gives a [*textfile.LineError],
// unless keepGoing is set; other errors are those of r.
func Read(file string, r io.Reader, referee *oracle.Referee, keepGoing bool) ([]Line, error) {
	var lines []Line
	last, err := textfile.EachLine(file, r, func(number int, text string) error {
		if len(lines) == maxPositions {
			return fmt.Errorf("there are more than %d positions", maxPositions)
		}
		line, err := parseLine(referee, text)
		if err != nil && !keepGoing {
			return err
		}
		line.Number, line.Err = number, err
		lines = append(lines, line)
		return nil
	})
	if err == nil && len(lines) == 0 {
		err = &textfile.LineError{File: file, Line: max(last, 1), Cause: errors.New("there is no position")}
	}
	return lines, err
}

var (
	// positionFields matches the four fields of EPD, or the two to six of a FEN.
	positionFields = regexp.MustCompile(`^[^\s_;]+(?:[\s_]+[^\s_;]+){0,3}(?:[\s_]+\d+){0,2}`)
	// token matches a quoted string, the end of an operation, or a word.
	token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|;|[^\s;,"]+`)
	// closed matches a whole quoted string, and swallowed the signs of one left open.
	closed    = regexp.MustCompile(`^"(?:[^"\\]|\\.)*"$`)
	swallowed = regexp.MustCompile(`(?i)[; ](?:` + strings.Join(opcodes, "|") + `):? |;$`)
	// reopened matches a string that the opening quote of a later operation has closed.
	reopened = regexp.MustCompile(`^".*; ?(?:id|c\d) "$`)
	// notAMove matches what people write between moves.
	notAMove = regexp.MustCompile(`^(?:\d+[.…]+|\.+|…|e\.p\.|(?:1-0|0-1|1/2-1/2|\*)$)`)
)

func parseLine(referee *oracle.Referee, text string) (line Line, err error) {
	text = strings.Join(strings.Fields(text), " ") // the patterns know only ASCII's spaces
	line.Moment, err = solver.ParseMoment(referee.Rules(), text)
	if err == nil {
		err = referee.Legal(line.Position)
	}
	if err != nil {
		return Line{}, err
	}
	var operation []string
	for _, word := range append(token.FindAllString(text[len(positionFields.FindString(text)):], -1), ";") {
		// A quote that ends the line was trimmed with a spreadsheet's, so an open string
		// is refused only if it runs over the end of its operation.
		if word[0] == '"' && swallowed.MatchString(word) && !closed.MatchString(word) || reopened.MatchString(word) {
			return Line{}, fmt.Errorf("the quote in %.40q is not closed", word)
		}
		if word != ";" {
			operation = append(operation, word)
		} else if len(operation) > 0 {
			if err := line.add(strings.ToLower(strings.TrimSuffix(operation[0], ":")), operation[1:]); err != nil {
				return Line{}, err
			}
			operation = nil
		}
	}
	return line, nil
}

func (l *Line) add(opcode string, operands []string) (err error) {
	// Only a comment, c0 to c9, may hold such a word without quotes.
	if isComment := len(opcode) == 2 && opcode[0] == 'c' && opcode[1] <= '9'; !isComment {
		if i := slices.IndexFunc(operands, func(word string) bool { return slices.Contains(opcodes, word) }); i >= 0 {
			return fmt.Errorf("a semicolon is missing before %s", operands[i])
		}
	}
	switch opcode {
	case "id":
		l.ID = strings.Trim(strings.Join(operands, " "), `"`)
	case "hmvc":
		if l.Clock, err = strconv.Atoi(strings.Join(operands, " ")); err != nil || l.Clock < 0 {
			return errors.New("hmvc needs a number of plies")
		}
	case directMate, winDrawLoss, toZeroing:
		if opcode == winDrawLoss && len(operands) == 3 {
			return nil // an engine's odds, which claim nothing
		}
		return l.addNumber(opcode, strings.Join(operands, " "))
	case bestMove, suppliedMove, predictedMove, avoidMove, variation:
		return l.addMoves(opcode, operands)
	}
	return nil
}

func (l *Line) addNumber(opcode, operand string) error {
	n, err := strconv.ParseInt(strings.TrimPrefix(operand, "#"), 10, 32)
	switch {
	case err != nil:
		return fmt.Errorf("%s has %.40q, which is not a number: is a semicolon missing?", opcode, operand)
	case opcode == winDrawLoss && max(n, -n) > 2:
		return fmt.Errorf("%s is %d, and must be from -2 to 2", opcode, n)
	}
	l.Claims = append(l.Claims, Claim{Opcode: opcode, Number: int(n)})
	return nil
}

func (l *Line) addMoves(opcode string, operands []string) error {
	if len(operands) == 0 && opcode != variation {
		return fmt.Errorf("%s names no move", opcode)
	}
	var moves []string
	for _, word := range operands {
		switch move := notAMove.ReplaceAllString(strings.Trim(word, `"`), ""); {
		case opcode == bestMove && strings.HasPrefix(word, "#"):
			if err := l.addNumber(opcode, word); err != nil {
				return err
			}
		default:
			moves = append(moves, strings.Fields(move)...)
		}
	}
	if moves != nil {
		l.Claims = append(l.Claims, Claim{Opcode: opcode, Moves: moves})
	}
	return nil
}
