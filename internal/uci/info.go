package uci

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// An Info is the part of an info line that claims something about the position.
type Info struct {
	Depth int
	Rank  int // its multipv: 1 for the best line, and where none is given
	Score Score
	PV    []game.Move
}

// A Score is a value for the side to move.
type Score struct {
	Unit  Unit
	Value int // for Mate, in moves, and negative if the side to move is mated
	Bound Bound
}

// A Unit says what a score counts.
type Unit string

// The units.
const (
	NoScore    Unit = ""
	Centipawns Unit = "cp"
	Mate       Unit = "mate"
)

// A Bound says how the true score may differ from the one given.
type Bound string

// The bounds.
const (
	Exact Bound = ""
	Lower Bound = "lowerbound" // it may be better
	Upper Bound = "upperbound" // it may be worse
)

// likeMove matches a word that is meant for a move, such as a8a9 or Qg7#. To pass it
// over as unknown would hide a broken line.
var likeMove = regexp.MustCompile(`^[A-Z]?[a-h]?x?[a-z]\d`)

// ParseInfo reads the words after info. They may come in any order, and unknown
// ones are passed over.
func ParseInfo(words []string) (Info, error) {
	info := Info{Rank: 1}
	number := func(i int) (int, bool) {
		if i >= len(words) {
			return 0, false
		}
		n, err := strconv.ParseInt(words[i], 10, 32)
		return int(n), err == nil
	}
	for i := 0; i < len(words); i++ {
		switch word := words[i]; word {
		case "string":
			return info, nil
		case "depth":
			info.Depth, _ = number(i + 1)
		case "multipv":
			rank, _ := number(i + 1)
			info.Rank = max(rank, 1)
		case string(Centipawns), string(Mate):
			n, ok := number(i + 1)
			if !ok && word == string(Mate) {
				return Info{}, errors.New("mate needs a whole number after it")
			}
			if word == string(Mate) || info.Score.Unit != Mate {
				info.Score.Unit, info.Score.Value = Unit(word), n
			}
		case string(Lower):
			info.Score.Bound = Lower
		case string(Upper):
			info.Score.Bound = Upper
		case "pv":
			info.PV = make([]game.Move, 0, len(words)-i-1)
			for ; i+1 < len(words); i++ {
				move, ok := ParseMove(words[i+1])
				if !ok && likeMove.MatchString(words[i+1]) {
					return Info{}, fmt.Errorf("%.40q is not a move such as e2e4 or e7e8q", words[i+1])
				} else if !ok {
					break
				}
				info.PV = append(info.PV, move)
			}
		}
	}
	return info, nil
}

// String returns the info as an engine would print it.
func (i Info) String() string {
	text := "info"
	if i.Depth > 0 {
		text += fmt.Sprint(" depth ", i.Depth)
	}
	if i.Rank > 1 {
		text += fmt.Sprint(" multipv ", i.Rank)
	}
	if i.Score.Unit != NoScore {
		text += " score " + i.Score.String()
	}
	if len(i.PV) > 0 {
		text += " pv " + joinMoves(i.PV)
	}
	return text
}

func (s Score) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s %d %s", s.Unit, s.Value, s.Bound))
}
