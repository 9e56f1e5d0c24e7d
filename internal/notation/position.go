package notation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// cutMoves splits a position from the moves after it. Whatever else follows a position
// must be operations of EPD, and stays with it.
func cutMoves(text string) (start, moves string, err error) {
	groups := patterns().position.FindStringSubmatch(text)
	if groups == nil {
		return text, "", nil
	}
	start, rest := groups[1], strings.TrimSpace(groups[2])
	if label := patterns().movesLabel.FindString(rest); label != "" {
		return start, rest[len(label):], nil
	}
	first, _, _ := strings.Cut(rest, " ")
	err = checkOperations(rest)
	if err != nil && (startsPGN(rest) && rest[0] != ';' || isMove(strings.TrimRight(first, ",;"))) {
		return start, rest, nil
	}
	return text, "", err
}

// checkOperations refuses text that is no operations of EPD, since to pass over it might be
// to answer for another position. The last semicolon may be missing after a usual opcode.
func checkOperations(text string) error {
	const quoted = "…"
	operations := strings.Split(patterns().quoted.ReplaceAllString(text, " "+quoted+" "), ";")
	for i, operation := range operations {
		if strings.Contains(operation, `"`) {
			return fmt.Errorf("%.40q has a quote that is not closed", text)
		}
		words := strings.Fields(operation)
		if len(words) == 0 {
			continue
		}
		opcode, closed := words[0], i < len(operations)-1
		// The opcodes of comments, such as c4, are also moves.
		comment := len(words) > 1 && patterns().commentOpcode.MatchString(opcode) && (closed || words[1] == quoted)
		usual := len(words) > 1 && patterns().usualOpcode.MatchString(opcode)
		other := closed && patterns().opcode.MatchString(opcode) && !isMove(opcode)
		if !comment && !usual && !other || slices.Contains(words, "moves") {
			return fmt.Errorf("%.40q after the position is neither a move nor an operation of EPD", opcode)
		}
	}
	return nil
}

// startsWithPosition reports whether a line starts with a position or an address.
func startsWithPosition(line string) bool {
	return isAddress(line) || patterns().position.MatchString(withoutLabel(line))
}

func withoutLabel(text string) string { return text[len(patterns().label.FindString(text)):] }

// patterns are compiled on first use, which spares the other commands' start.
var patterns = sync.OnceValue(func() (p struct{ label, position, movesLabel, quoted, opcode, commentOpcode, usualOpcode *regexp.Regexp }) {
	const (
		// A FEN has a third number while a countingRule runs.
		fen = `(?:[\w~]+/)+[\w~]+?(?:\[\S*\])?[\s_]+[wbWB](?:[\s_]+(?:-|[A-HKQa-hkq]+)(?:[\s_]+(?:-|(?:[a-h][1-8])+))?)?(?:[\s_]+\d+){0,3}`
		// contest is three squares and the side to move.
		contest = `(?:[A-Ha-h][1-8]\s+){3}[wbWB]`
	)
	p.label = regexp.MustCompile(`(?i)^(?:position(?:\s+|$))?(?:fen(?::\s*|\s+|$))?`)
	p.position = regexp.MustCompile(`(?s)^(` + StartPosition + `|` + fen + `|` + contest + `)([\s_;].*)?$`)
	p.movesLabel = regexp.MustCompile(`^moves\b:?`)
	// A line loses its last quote where it may be a spreadsheet's.
	p.quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|"[^";]*$`)
	p.opcode = regexp.MustCompile(`^[A-Za-z]\w*$`)
	p.commentOpcode = regexp.MustCompile(`^c\d$`)
	p.usualOpcode = regexp.MustCompile(`^(?:[abps]m|dm|ce|pv|id|hmvc|fmvn|ac[dns]|wdl|dt[mz]|v\d|D\d+)$`)
	return p
})
