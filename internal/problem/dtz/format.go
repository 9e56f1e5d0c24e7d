package dtz

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// Input returns one FEN a line.
func (p *Problem) Input(queries []Query) []byte {
	text := make([]byte, 0, 44*len(queries))
	for _, q := range queries {
		text = append(p.appendFEN(text, q), '\n')
	}
	return text
}

// appendFEN gives the game enough moves for its clock, as strict readers demand.
func (p *Problem) appendFEN(text []byte, q Query) []byte {
	text = append(p.values.AppendFEN(text, q.Position), ' ')
	text = append(strconv.AppendInt(text, int64(q.Clock), 10), ' ')
	return strconv.AppendInt(text, int64((q.Clock+1)/2+1), 10)
}

// OutputLimit returns the most bytes that n answers may take.
func (p *Problem) OutputLimit(n int) int { return p.values.OutputLimit(n) }

// ReadOutput reads one answer a line.
func (*Problem) ReadOutput(r io.Reader, n int) (harness.Output[Answer], error) {
	return harness.ReadLines(r, n, parseAnswer)
}

var answerPattern = regexp.MustCompile(`^((?:maybe[-_ ]?)?(?:win|loss)|cursed[-_ ]?win|draw|blessed[-_ ]?loss)(?:[,\s]+(?:dtz\s+)?([-+]?)(\d{1,5}))?$`)

// categories are by the first letter of their names.
var categories = map[byte]game.Category{
	'w': game.CategoryWin, 'c': game.CategoryCursedWin, 'd': game.CategoryDraw,
	'b': game.CategoryBlessedLoss, 'l': game.CategoryLoss,
}

// parseAnswer reads "maybe-win", "cursed-win 47" or "cursed-win, DTZ 47", in either
// case. The loser's DTZ may be negative, as Syzygy's is. A draw's is passed over.
func parseAnswer(line string) (Answer, error) {
	line = strings.TrimSpace(line)
	parts := answerPattern.FindStringSubmatch(strings.ToLower(line))
	if parts == nil {
		return Answer{}, fmt.Errorf("expected win, cursed-win, draw, blessed-loss or loss, with or without a DTZ, found %.40q", line)
	}
	name, maybe := strings.CutPrefix(parts[1], "maybe")
	a, sign, digits := Answer{Category: categories[strings.TrimLeft(name, "-_ ")[0]], Maybe: maybe}, parts[2], parts[3]
	if sign == "-" && resultOf(a.Category) == game.Win {
		return Answer{}, fmt.Errorf("the winner's DTZ cannot be negative, as it is in %.40q", line)
	}
	if a.HasDTZ = digits != "" && a.Category != game.CategoryDraw; a.HasDTZ {
		a.DTZ, _ = strconv.Atoi(digits) // the pattern allows only a small number
	}
	return a, nil
}

// resultOf returns the result that a category has without the limit.
func resultOf(c game.Category) game.Result {
	switch c {
	case game.CategoryWin, game.CategoryCursedWin:
		return game.Win
	case game.CategoryLoss, game.CategoryBlessedLoss:
		return game.Loss
	}
	return game.Draw
}
