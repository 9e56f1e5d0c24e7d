package stress

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
)

// fenFormat is one FEN a line in, and one value a line out. An ending has up to
// two billion positions, so neither direction allocates for a line.
type fenFormat struct{ rules *game.Rules }

func (f fenFormat) input(queries []query) []byte {
	text := make([]byte, 0, 40*len(queries))
	for i := range queries {
		// Many readers of FEN insist on the move counts.
		text = append(f.appendFEN(text, queries[i].position), " 0 1\n"...)
	}
	return text
}

// appendFEN appends what [game.Rules.FEN] returns, visiting only the men.
func (f fenFormat) appendFEN(text []byte, p game.Position) []byte {
	if _, ok := p.EnPassant(); ok {
		return append(text, f.rules.FEN(p)...)
	}
	// FEN starts at a8, so number the squares from there.
	var letters [64]byte
	var occupied game.SquareSet
	for i := range p.Len() {
		man := p.Man(i)
		letters[man.Square^56] = man.Letter()
		occupied |= 1 << (man.Square ^ 56)
	}
	for row := 0; row < 64; row += 8 {
		next := 0
		for square := range (occupied >> row & 0xff).All() {
			file := int(square)
			text = append(appendGap(text, file-next), letters[row+file])
			next = file + 1
		}
		text = append(appendGap(text, 8-next), '/')
	}
	return append(text[:len(text)-1], ' ', "wb"[p.Turn()], ' ', '-', ' ', '-')
}

func appendGap(text []byte, squares int) []byte {
	if squares == 0 {
		return text
	}
	return append(text, '0'+byte(squares))
}

// maxAnswer is the room, in bytes, for one answer.
const maxAnswer = 32

func (fenFormat) outputLimit(n int) int { return 1<<20 + maxAnswer*n }

func (fenFormat) read(output []byte, n int) ([]answer, error) {
	answers := make([]answer, 0, n)
	// A program has few different lines, so each is parsed once.
	known := make(map[string]answer)
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(output, []byte("\ufeff"))) {
		number++
		a, ok := known[string(line)]
		if !ok {
			if len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			var err error
			if a.value, a.hasPlies, err = ParseValue(string(line)); err != nil {
				return nil, &contest.FormatError{Line: number, Cause: err}
			}
			known[string(line)] = a
		}
		if len(answers) == n {
			return nil, &contest.FormatError{Line: number, Cause: fmt.Errorf("an extra answer follows the last case, %d", n)}
		}
		answers = append(answers, a)
	}
	if len(answers) < n {
		cause := fmt.Errorf("an answer is missing: the output ends after %d of %d", len(answers), n)
		return nil, &contest.FormatError{Line: max(number, 1), Cause: cause}
	}
	return answers, nil
}

// ParseValue reads a line of a program's output for an ending: "win", "win 19" or
// "win in 19 plies", in either case, and the like for the other results. A draw's
// number is passed over.
func ParseValue(line string) (value game.Value, hasPlies bool, err error) {
	var words []string
	if line = strings.TrimSpace(line); len(line) <= maxAnswer {
		words = strings.Fields(strings.ToLower(line))
	}
	if len(words) == 4 && words[1] == "in" && (words[3] == "plies" || words[3] == "ply") {
		words = []string{words[0], words[2]}
	}
	var plies uint64
	if hasPlies = len(words) == 2; hasPlies {
		plies, err = strconv.ParseUint(words[1], 10, 16)
	}
	if err == nil && (len(words) == 1 || hasPlies) {
		switch words[0] {
		case game.Win.String():
			return game.Value{Result: game.Win, Plies: int(plies)}, hasPlies, nil
		case game.Loss.String():
			return game.Value{Result: game.Loss, Plies: int(plies)}, hasPlies, nil
		case game.Draw.String():
			return game.Value{Result: game.Draw}, false, nil
		}
	}
	return game.Value{}, false, fmt.Errorf("expected win, draw or loss, with or without plies, found %.40q", line)
}

func (fenFormat) accepts(q query, a answer) bool {
	return a.value.Result == q.right.Result && (!a.hasPlies || a.value.Plies == q.right.Plies)
}

func (f fenFormat) line(q query) string   { return f.rules.FEN(q.position) }
func (fenFormat) expected(q query) string { return q.right.String() }

func (fenFormat) given(a answer) string {
	if a.hasPlies {
		return a.value.String()
	}
	return a.value.Result.String()
}
