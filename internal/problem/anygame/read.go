package anygame

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
	"github.com/crosscheck/crosscheck/retro"
)

const fileVersion = 1

// A listing is the game of a file. Its states are numbered as the file first names them.
type listing struct {
	states  []listed
	numbers map[string]int
}

type listed struct {
	text   string
	moves  []int
	result game.Result

	line, namedOn int // line is 0 until the state's own is read
}

// The bytes for a state beside its text, and for a move: in the listing, the table and the
// queries together. So a game that can be read can be solved.
const stateBytes, moveBytes = 320, 16

// readListing reads a line of JSON for each state.
func readListing(file string, r io.Reader, memory int64) (*listing, error) {
	l, bytes := &listing{numbers: make(map[string]int)}, int64(0)
	lines, err := textfile.EachLine(file, r, func(line int, text string) error {
		entry, err := parseLine(text)
		if err != nil {
			return err
		}
		n := l.number(*entry.State, line)
		if first := l.states[n].line; first != 0 {
			return fmt.Errorf("the state %.80q is on line %d too", *entry.State, first)
		}
		moves := make([]int, len(entry.Moves))
		for i, next := range entry.Moves {
			moves[i] = l.number(*next, line)
		}
		l.states[n] = listed{text: *entry.State, moves: moves, result: entry.result, line: line}
		bytes += int64(len(*entry.State) + moveBytes*len(moves))
		if bytes+stateBytes*int64(len(l.states)) > memory {
			return fmt.Errorf("%w: its first %d states fill the limit on memory", retro.ErrTooLarge, len(l.states))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(l.states) == 0 {
		return nil, &textfile.LineError{File: file, Line: max(lines, 1), Cause: errors.New("there is no state")}
	}
	for _, s := range l.states {
		if s.line == 0 {
			return nil, &textfile.LineError{File: file, Line: s.namedOn, Cause: fmt.Errorf("a move leads to the state %.80q, which is missing: it has no line", s.text)}
		}
	}
	return l, nil
}

func (l *listing) number(text string, line int) int {
	n, known := l.numbers[text]
	if !known {
		n = len(l.states)
		l.states, l.numbers[text] = append(l.states, listed{text: text, namedOn: line}), n
	}
	return n
}

// A fileLine has pointers, so that null is not taken for the state "".
type fileLine struct {
	Version int       `json:"version"`
	State   *string   `json:"state"`
	Moves   []*string `json:"moves"`
	Result  *string   `json:"result"`

	result game.Result
}

func parseLine(text string) (line fileLine, _ error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&line)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case line.Version > fileVersion:
		return line, fmt.Errorf("the file is of version %d, and this crosscheck reads up to version %d", line.Version, fileVersion)
	case !utf8.ValidString(text):
		return line, errors.New("the line is not UTF-8")
	case isMistyped && mistyped.Field != "":
		return line, fmt.Errorf(`%q cannot hold a JSON %s: write {"state":"a","moves":["b"]}`, mistyped.Field, mistyped.Value)
	case isMistyped:
		return line, fmt.Errorf("the line is a JSON %s, and must be an object", mistyped.Value)
	case err != nil:
		return line, fmt.Errorf(`want one object such as {"state":"a","moves":["b"]} on each line: %w`, err)
	case decoder.InputOffset() < int64(len(text)):
		return line, errors.New("text follows the object; each state needs a line of its own")
	case line.State == nil:
		return line, errors.New(`"state" is missing`)
	case slices.Contains(line.Moves, nil):
		return line, errors.New("a move is null")
	case strings.ContainsFunc(*line.State, func(c rune) bool { return unicode.IsControl(c) && c != '\t' }):
		return line, fmt.Errorf("the state %.80q has a control character, and must be one line of text", *line.State)
	case line.Result == nil && len(line.Moves) == 0:
		// Other fields are the user's own, but here one may be a misspelt "moves" or "result".
		strict := json.NewDecoder(strings.NewReader(text))
		strict.DisallowUnknownFields()
		if err := strict.Decode(&line); err != nil {
			return line, fmt.Errorf(`the state has no moves and no result; if it is lost, add "result":"loss": %w`, err)
		}
		return line, nil
	case line.Result == nil:
		return line, nil
	case len(line.Moves) > 0:
		return line, errors.New("the state has both moves and a result, which is only for where the game is over")
	}
	var ok bool
	if line.result, ok = contest.ParseResult(strings.TrimSpace(*line.Result)); !ok {
		return line, fmt.Errorf("the result is %.40q, and must be win, draw or loss, for the player to move", *line.Result)
	}
	return line, nil
}

func (l *listing) game() game.Game[int] {
	return game.Game[int]{
		Moves: func(s int) []int { return l.states[s].moves },
		Over:  func(s int) game.Result { return l.states[s].result },
	}
}

// inOrder returns the states in the order of their lines.
func (l *listing) inOrder() []int {
	return slices.SortedFunc(maps.Values(l.numbers), func(a, b int) int { return l.states[a].line - l.states[b].line })
}

// digest returns a SHA-256 of the game, which does not depend on how the file is laid out
// or ordered. Records and manifests keep it, so it must never change.
func (l *listing) digest() string {
	hash := sha256.New()
	for _, text := range slices.Sorted(maps.Keys(l.numbers)) {
		s := l.states[l.numbers[text]]
		moves := harness.Map(s.moves, func(next int) string { return l.states[next].text })
		slices.Sort(moves)
		if len(moves) == 0 {
			s.result = cmp.Or(s.result, game.Loss)
		}
		fmt.Fprintf(hash, "%s\n%v %d\n%s\n", text, s.result, len(moves), strings.Join(moves, "\n"))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
