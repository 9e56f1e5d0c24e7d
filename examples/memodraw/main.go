// Memodraw solves the problem graph with a classic mistake, which docs/games.md has
// Crosscheck find: a repetition is a draw only on one path, yet its memo keeps the draw.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
)

func main() {
	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	in.Split(bufio.ScanWords)
	read := func() int {
		in.Scan()
		n, _ := strconv.Atoi(in.Text())
		return n
	}
	for range read() {
		moves := make([][]int, read()+1)
		for range read() {
			from := read()
			moves[from] = append(moves[from], read())
		}
		memo := make(map[int]int)
		for s := 1; s < len(moves); s++ {
			fmt.Fprint(out, []string{"loss ", "draw ", "win "}[score(moves, memo, s)+1])
		}
		fmt.Fprintln(out)
	}
}

func score(moves [][]int, memo map[int]int, s int) int {
	if known, ok := memo[s]; ok {
		return known
	}
	memo[s] = 0 // while it is on the path
	best := -1
	for _, next := range moves[s] {
		best = max(best, -score(moves, memo, next))
	}
	memo[s] = best
	return best
}
