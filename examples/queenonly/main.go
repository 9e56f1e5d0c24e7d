// Queenonly is a contest solution to the problem kpk with one real bug: its pawn
// always becomes a queen. It passes the samples, and nearly every random test.
//
//	go build ./examples/queenonly
//	crosscheck stress kpk -- ./queenonly
package main

import (
	"bufio"
	"fmt"
	"os"
)

// Squares run from a1, which is 0, to h8. The tables say whether White wins, by
// the squares of the white king, the pawn and the black king.
var whiteToMove, blackToMove [64][64][64]bool

var kingMoves [64][]int

func distance(a, b int) int { return max(a%8-b%8, b%8-a%8, a/8-b/8, b/8-a/8) }

// pawnAttacks reports whether the pawn could capture on s, straight ahead.
func pawnAttacks(king, pawn, s int) bool {
	return s == pawn+8 || pawn < 16 && s == pawn+16 && king != pawn+8
}

func queenAttacks(king, queen, s int) bool {
	files, ranks, far := s%8-queen%8, s/8-queen/8, distance(queen, s)
	if far == 0 || files*ranks != 0 && files*files != ranks*ranks {
		return false
	}
	step := ranks/far*8 + files/far
	for at := queen + step; at != s; at += step {
		if at == king {
			return false
		}
	}
	return true
}

// queenWins reports whether a new queen is neither captured nor stalemates.
func queenWins(king, queen, enemy int) bool {
	if distance(enemy, queen) == 1 && distance(king, queen) > 1 {
		return false
	}
	for _, s := range kingMoves[enemy] {
		if distance(s, king) > 1 && !queenAttacks(king, queen, s) {
			return true
		}
	}
	return queenAttacks(king, queen, enemy)
}

func whiteWins(king, pawn, enemy int) bool {
	for _, s := range kingMoves[king] {
		if s != pawn && distance(s, enemy) > 1 && blackToMove[s][pawn][enemy] {
			return true
		}
	}
	switch one, two := pawn+8, pawn+16; {
	case one == king:
		return false
	case one >= 56:
		return queenWins(king, one, enemy) // the bug: a rook may win where a queen stalemates
	default:
		return blackToMove[king][one][enemy] || pawn < 16 && two != king && blackToMove[king][two][enemy]
	}
}

func blackLoses(king, pawn, enemy int) bool {
	canMove := false
	for _, s := range kingMoves[enemy] {
		if distance(s, king) > 1 && !pawnAttacks(king, pawn, s) {
			if s == pawn || !whiteToMove[king][pawn][s] {
				return false
			}
			canMove = true
		}
	}
	return canMove || pawnAttacks(king, pawn, enemy)
}

// solve finds the wins with the pawn on one square, given those further up.
func solve(pawn int) {
	for changed := true; changed; {
		changed = false
		for king := range 64 {
			for enemy := range 64 {
				if king == pawn || enemy == pawn || distance(king, enemy) <= 1 {
					continue
				}
				white, black := &whiteToMove[king][pawn][enemy], &blackToMove[king][pawn][enemy]
				if !*white && !pawnAttacks(king, pawn, enemy) && whiteWins(king, pawn, enemy) {
					*white, changed = true, true
				}
				if !*black && blackLoses(king, pawn, enemy) {
					*black, changed = true, true
				}
			}
		}
	}
}

func main() {
	for a := range 64 {
		for b := range 64 {
			if distance(a, b) == 1 {
				kingMoves[a] = append(kingMoves[a], b)
			}
		}
	}
	for pawn := 55; pawn >= 8; pawn-- {
		solve(pawn)
	}

	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	in.Scan() // the count
	for in.Scan() {
		line := in.Bytes()
		square := func(i int) int { return int(line[i]-'a') + 8*int(line[i+1]-'1') }
		table := &whiteToMove
		if line[9] == 'b' {
			table = &blackToMove
		}
		if table[square(0)][square(3)][square(6)] {
			fmt.Fprintln(out, "Win")
		} else {
			fmt.Fprintln(out, "Draw")
		}
	}
}
