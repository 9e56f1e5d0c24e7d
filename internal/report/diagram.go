package report

import (
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// Diagram draws p from White's side, with coordinates, in nine lines that each
// end in a newline.
func Diagram(p game.Position) string {
	var text strings.Builder
	for i, rank := range strings.Fields(p.Board().String()) {
		fmt.Fprintf(&text, "%d  %s\n", 8-i, strings.Join(strings.Split(rank, ""), " "))
	}
	text.WriteString("   a b c d e f g h\n")
	return text.String()
}
