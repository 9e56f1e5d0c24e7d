package uci

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Limit says when a search ends: the words after go.
type Limit struct {
	text string
	// moveTime is what the engine may spend before its timeout begins to run.
	moveTime time.Duration
	// open is set if the engine may rightly search until it is stopped.
	open bool
}

// ParseLimit reads the arguments of go, such as "nodes 10000". It refuses those that
// would change what a score claims.
func ParseLimit(text string) (Limit, error) {
	words := strings.Fields(text)
	if len(words) > 0 && words[0] == "go" {
		words = words[1:]
	}
	if len(words) == 0 {
		return Limit{}, errors.New(`want a limit such as "nodes 10000", "depth 12" or "movetime 50"`)
	}
	limit := Limit{text: strings.Join(words, " ")}
	numbered := []string{"nodes", "depth", "movetime", "mate", "wtime", "btime", "winc", "binc", "movestogo"}
	for i := 0; i < len(words); i++ {
		word := words[i]
		if word == "infinite" {
			limit.open = true
			continue
		}
		if !slices.Contains(numbered, word) {
			return Limit{}, fmt.Errorf("%.40q is not infinite or one of %s", word, strings.Join(numbered, ", "))
		}
		if i++; i == len(words) {
			return Limit{}, fmt.Errorf("%s needs a number after it", word)
		}
		n, err := strconv.ParseUint(words[i], 10, 40)
		if err != nil {
			return Limit{}, fmt.Errorf("%s needs a number after it, not %.40q", word, words[i])
		}
		switch word {
		case "movetime", "wtime", "btime":
			limit.moveTime = max(limit.moveTime, time.Duration(n)*time.Millisecond)
		case "mate":
			limit.open = true
		}
	}
	return limit, nil
}

func (l Limit) String() string { return l.text }

// Command returns the line that starts the search.
func (l Limit) Command() string { return "go " + l.text }
