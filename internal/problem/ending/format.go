package ending

import (
	"io"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// moveCounts ends each FEN of an input, since many readers of FEN insist on them.
const moveCounts = " 0 1"

// Input returns one FEN a line. An ending has billions of positions, so neither this
// nor ReadOutput allocates for a line.
func (e *Problem) Input(queries []Query) []byte {
	text := make([]byte, 0, 40*len(queries))
	for i := range queries {
		text = append(e.AppendFEN(text, queries[i].Position), moveCounts+"\n"...)
	}
	return text
}

// AppendFEN appends what [game.Rules.FEN] returns, visiting only the men.
func (e *Problem) AppendFEN(text []byte, p game.Position) []byte {
	if _, ok := p.EnPassant(); ok || p.Castling() != 0 {
		return append(text, e.rules.FEN(p)...)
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

// OutputLimit returns the most bytes that n answers may take.
func (*Problem) OutputLimit(n int) int { return harness.AnswersLimit(n) }

// ReadOutput reads one value a line.
func (*Problem) ReadOutput(r io.Reader, n int) (harness.Output[Answer], error) {
	return harness.ReadLines(r, n, func(line string) (a Answer, err error) {
		a.Value, a.HasPlies, err = contest.ParseValue(line)
		return a, err
	})
}
