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

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
	"github.com/crosscheck/crosscheck/oracle"
)

// maxPositions limits [Read], which holds a whole file.
const maxPositions = 1_000_000

// A Line is a position of a suite, and what the suite claims about it.
type Line struct {
	Number   int
	Position game.Position // zero if it has too many men, or Err is set
	Clock    int
	ID       string
	Claims   []Claim
	Err      error // why the line is not EPD, or its position not legal
}

// A Claim is an operation that the tables can judge.
type Claim struct {
	Opcode string
	Moves  []string // for bm, am and pv
	Mate   int      // for dm and "bm #N": in moves, and negative for the loser
}

// The operations that are claims.
const (
	bestMove, avoidMove, directMate, variation = "bm", "am", "dm", "pv"
)

var opcodes = []string{"id", bestMove, avoidMove, directMate, variation}

func (c Claim) isMate() bool { return c.Moves == nil }

func (c Claim) String() string {
	switch {
	case !c.isMate():
		return c.Opcode + " " + strings.Join(c.Moves, " ")
	case c.Opcode == bestMove:
		return fmt.Sprintf("%s #%d", c.Opcode, c.Mate)
	}
	return fmt.Sprintf("%s %d", c.Opcode, c.Mate)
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
	token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|;|[^\s;,]+`)
	// notAMove matches what people write between moves.
	notAMove = regexp.MustCompile(`^(?:\d+[.…]+|\.+|…|e\.p\.|(?:1-0|0-1|1/2-1/2|\*)$)`)
)

func parseLine(referee *oracle.Referee, text string) (line Line, err error) {
	text = strings.Join(strings.Fields(text), " ") // the patterns know only ASCII's spaces
	line.Position, line.Clock, err = referee.Rules().ParseEnding(text)
	if errors.Is(err, game.ErrTooManyMen) {
		return Line{}, nil
	}
	if err == nil {
		err = referee.Legal(line.Position)
	}
	if err != nil {
		return Line{}, err
	}
	var operation []string
	for _, word := range append(token.FindAllString(text[len(positionFields.FindString(text)):], -1), ";") {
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
	case directMate:
		return l.addMate(opcode, strings.Join(operands, " "))
	case bestMove, avoidMove, variation:
		return l.addMoves(opcode, operands)
	}
	return nil
}

func (l *Line) addMate(opcode, operand string) error {
	moves, err := strconv.ParseInt(strings.TrimPrefix(operand, "#"), 10, 32)
	if err != nil {
		return fmt.Errorf("%s has %.40q, which is not a number of moves: is a semicolon missing?", opcode, operand)
	}
	l.Claims = append(l.Claims, Claim{Opcode: opcode, Mate: int(moves)})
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
			if err := l.addMate(opcode, word); err != nil {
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
