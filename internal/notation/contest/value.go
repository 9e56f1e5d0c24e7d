package contest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// ParseValue reads the value of a position in any ending: "win", "win 19" or
// "win in 19 plies", in either case, and the like for the other results. A draw's
// number is passed over.
func ParseValue(line string) (value game.Value, hasPlies bool, err error) {
	const longest = 32 // bytes
	var words []string
	if line = strings.TrimSpace(line); len(line) <= longest {
		words = strings.Fields(strings.ToLower(line))
	}
	if len(words) == 4 && words[1] == "in" && (words[3] == "plies" || words[3] == "ply") {
		words = []string{words[0], words[2]}
	}
	var plies uint64
	if hasPlies = len(words) == 2; hasPlies {
		plies, err = strconv.ParseUint(words[1], 10, 24)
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
