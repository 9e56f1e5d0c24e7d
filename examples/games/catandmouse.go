package games

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Graph lists the neighbours of each node. Node 0 is the mouse's hole.
type Graph [][]int

// A Chase is a state of [CatAndMouse].
type Chase struct {
	Mouse, Cat int
	CatMoves   bool
}

// CatAndMouse returns the game of LeetCode's problem 913, and its start. The mouse moves
// first, and wins by reaching the hole, which the cat may not enter. The cat wins by
// sharing a node with it.
func CatAndMouse(g Graph) (game.Game[Chase], Chase) {
	return game.Game[Chase]{
		Moves: func(c Chase) []Chase {
			next := make([]Chase, 0, 4)
			if !c.CatMoves {
				for _, to := range g[c.Mouse] {
					next = append(next, Chase{to, c.Cat, true})
				}
				return next
			}
			for _, to := range g[c.Cat] {
				if to != 0 {
					next = append(next, Chase{c.Mouse, to, false})
				}
			}
			return next
		},
		Over: func(c Chase) game.Result {
			switch {
			case c.Mouse == c.Cat && c.CatMoves:
				return game.Win
			case c.Mouse == c.Cat, c.Mouse == 0:
				return game.Loss
			}
			return game.Unknown
		},
	}, Chase{Mouse: 1, Cat: 2}
}

// GraphOf turns any bytes into a graph whose nodes number from least to most, within 3 to 16.
// The first byte gives that number. The next two choose the players' nodes, so that a small
// change can start the game in any state. Each later one may give an edge. As the problem
// promises, both players can always move.
func GraphOf(data []byte, least, most int) Graph {
	if len(data) < 3 {
		data = make([]byte, 3)
	}
	g := make(Graph, least+int(data[0])%(most-least+1))
	number := []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	for player := 1; player <= 2; player++ {
		i, j := slices.Index(number, player), 1+int(data[player])%(len(g)-1)
		number[i], number[j] = number[j], number[i]
	}
	join := func(a, b int) {
		if a != b && max(a, b) < len(g) && !slices.Contains(g[a], b) {
			g[a], g[b] = append(g[a], b), append(g[b], a)
		}
	}
	for _, edge := range data[3:min(len(data), 3+3*len(g))] {
		join(number[edge/16], number[edge%16])
	}
	for i := range g {
		if node := number[i]; !slices.ContainsFunc(g[node], func(to int) bool { return to != 0 }) {
			join(node, number[1+i%(len(g)-1)])
		}
	}
	return g
}
