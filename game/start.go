package game

import "strings"

// A start is what the key startFen says of the men. Little of it bears on an
// ending, so it is read leniently.
type start struct {
	ranks []string // from the eighth down
	hand  string
}

func (v *variant) start() start {
	men, _, _ := strings.Cut(v.latest["startFen"].value, " ")
	board, hand, _ := strings.Cut(men, "[")
	ranks := strings.Split(board, "/")
	if len(ranks) == 9 {
		ranks, hand = ranks[:8], ranks[8]
	}
	return start{ranks, hand}
}

func (s start) hasWalls() bool { return strings.Contains(strings.Join(s.ranks, ""), "*") }

func (s start) hasMenInHand() bool { return strings.Trim(s.hand, "-]") != "" }

// hasOnFirstRank reports whether a man starts on its own side's first rank.
func (s start) hasOnFirstRank(c Color, k Kind) bool {
	return len(s.ranks) == 8 && strings.IndexByte(s.ranks[7*c.Other()], Man{Color: c, Kind: k}.Letter()) >= 0
}
