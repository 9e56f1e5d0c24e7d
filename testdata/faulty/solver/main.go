// Solver answers three-man chess endings.
//
//	solver kpk     the contest problem, where the pawn captures straight ahead
//	solver fen     one FEN a line; prints win, draw or loss
//	solver plies   the same, with the plies to mate
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

const (
	white = 0
	black = 1
	draw  = -1
)

// In a position White has the third man. Squares run from a1 = 0 to h8 = 63.
type position struct{ wk, man, bk, turn int }

// A table holds the plies until White mates, or draw.
type table []int8

type direction struct{ df, dr int }

var (
	straight = []direction{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	allWays  = []direction{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

	forward   bool // the pawn captures straight ahead
	kingSteps [64][]int
	tables    [128]table // by the letter of the third man
)

func file(sq int) int { return sq & 7 }
func rank(sq int) int { return sq >> 3 }
func abs(x int) int   { return max(x, -x) }
func sign(x int) int  { return max(-1, min(1, x)) }

func distance(a, b int) int {
	return max(abs(file(a)-file(b)), abs(rank(a)-rank(b)))
}

// step returns the next square in a direction, or -1 off the board.
func step(sq int, d direction) int {
	f, r := file(sq)+d.df, rank(sq)+d.dr
	if f < 0 || f > 7 || r < 0 || r > 7 {
		return -1
	}
	return r*8 + f
}

func initKingSteps() {
	for sq := range 64 {
		for _, d := range allWays {
			if to := step(sq, d); to >= 0 {
				kingSteps[sq] = append(kingSteps[sq], to)
			}
		}
	}
}

const tableSize = 2 * 64 * 64 * 64

func index(p position) int { return p.man<<13 | p.wk<<7 | p.bk<<1 | p.turn }

func decode(i int) position {
	return position{wk: i >> 7 & 63, man: i >> 13, bk: i >> 1 & 63, turn: i & 1}
}

func newTable() table {
	t := make(table, tableSize)
	for i := range t {
		t[i] = draw
	}
	return t
}

func pawnAttacks(p position, sq int) bool {
	if forward {
		if sq == p.man+8 {
			return true
		}
		return rank(p.man) == 1 && sq == p.man+16 && p.wk != p.man+8
	}
	return rank(sq) == rank(p.man)+1 && abs(file(sq)-file(p.man)) == 1
}

func pieceAttacks(kind byte, p position, sq int) bool {
	df, dr := file(sq)-file(p.man), rank(sq)-rank(p.man)
	onLine := df == 0 || dr == 0
	onDiagonal := abs(df) == abs(dr)
	if !onLine && !(kind == 'Q' && onDiagonal) {
		return false
	}
	delta := sign(dr)*8 + sign(df)
	for s := p.man + delta; s != sq; s += delta {
		if s == p.wk {
			return false
		}
	}
	return true
}

// attacks reports whether the third man attacks sq.
func attacks(kind byte, p position, sq int) bool {
	if sq == p.man {
		return false
	}
	if kind == 'P' {
		return pawnAttacks(p, sq)
	}
	return pieceAttacks(kind, p, sq)
}

func inCheck(kind byte, p position) bool { return attacks(kind, p, p.bk) }

func legal(kind byte, p position) bool {
	if p.man == p.wk || p.man == p.bk || distance(p.wk, p.bk) <= 1 {
		return false
	}
	return p.turn == black || !inCheck(kind, p)
}

// blackMoves appends the squares that the black king can go to.
func blackMoves(kind byte, p position, moves []int) []int {
	for _, to := range kingSteps[p.bk] {
		if distance(to, p.wk) <= 1 {
			continue
		}
		if attacks(kind, p, to) {
			continue
		}
		moves = append(moves, to)
	}
	return moves
}

// whiteUnmoves appends the positions from which White can have moved to p.
func whiteUnmoves(kind byte, p position, before []position) []position {
	for _, from := range kingSteps[p.wk] {
		if q := (position{from, p.man, p.bk, white}); legal(kind, q) {
			before = append(before, q)
		}
	}
	directions := straight
	if kind == 'Q' {
		directions = allWays
	}
	for _, d := range directions {
		for from := step(p.man, d); from >= 0; from = step(from, d) {
			if from == p.wk || from == p.bk {
				break
			}
			if q := (position{p.wk, from, p.bk, white}); legal(kind, q) {
				before = append(before, q)
			}
		}
	}
	return before
}

// solvePiece works backward from the mates with a queen or a rook.
func solvePiece(kind byte) table {
	t := newTable()
	left := make([]int8, tableSize) // Black's moves that are not yet known to lose
	var queue, moves []int
	for i := range tableSize {
		p := decode(i)
		if p.turn != black || !legal(kind, p) {
			continue
		}
		moves = blackMoves(kind, p, moves[:0])
		left[i] = int8(len(moves))
		if len(moves) == 0 && inCheck(kind, p) {
			t[i] = 0
			queue = append(queue, i)
		}
	}
	var before []position
	for len(queue) > 0 {
		i := queue[0]
		queue = queue[1:]
		p := decode(i)
		if p.turn == black {
			before = whiteUnmoves(kind, p, before[:0])
			for _, q := range before {
				if j := index(q); t[j] == draw {
					t[j] = t[i] + 1
					queue = append(queue, j)
				}
			}
			continue
		}
		for _, from := range kingSteps[p.bk] {
			q := position{p.wk, p.man, from, black}
			if !legal(kind, q) {
				continue
			}
			j := index(q)
			left[j]--
			if left[j] == 0 {
				t[j] = t[i] + 1
				queue = append(queue, j)
			}
		}
	}
	return t
}

// whiteValue looks one move ahead in the pawn's table, with White to move.
func whiteValue(t table, p position) int8 {
	best := int8(draw)
	try := func(v int8) {
		if v != draw && (best == draw || v+1 < best) {
			best = v + 1
		}
	}
	for _, to := range kingSteps[p.wk] {
		if to != p.man && distance(to, p.bk) > 1 {
			try(t[index(position{to, p.man, p.bk, black})])
		}
	}
	empty := func(sq int) bool { return sq != p.wk && sq != p.bk }
	one, two := p.man+8, p.man+16
	if empty(one) {
		q := position{p.wk, one, p.bk, black}
		if rank(one) == 7 {
			// A lone bishop or knight cannot mate.
			try(probe('Q', q))
			try(probe('R', q))
		} else {
			try(t[index(q)])
		}
	}
	if rank(p.man) == 1 && empty(one) && empty(two) {
		try(t[index(position{p.wk, two, p.bk, black})])
	}
	return best
}

// blackValue looks one move ahead in the pawn's table, with Black to move.
func blackValue(t table, p position) int8 {
	var buffer [8]int
	moves := blackMoves('P', p, buffer[:0])
	if len(moves) == 0 {
		return draw // stalemate, for king and pawn cannot mate
	}
	longest := int8(0)
	for _, to := range moves {
		if to == p.man {
			return draw
		}
		v := t[index(position{p.wk, p.man, to, white})]
		if v == draw {
			return draw
		}
		longest = max(longest, v)
	}
	return longest + 1
}

// sweep updates the positions with the pawn on one square, and counts the changes.
func sweep(t table, pawn int) int {
	changes := 0
	for wk := range 64 {
		for bk := range 64 {
			for turn := range 2 {
				p := position{wk, pawn, bk, turn}
				if !legal('P', p) {
					continue
				}
				var v int8
				if turn == white {
					v = whiteValue(t, p)
				} else {
					v = blackValue(t, p)
				}
				if i := index(p); v != t[i] {
					t[i] = v
					changes++
				}
			}
		}
	}
	return changes
}

// solvePawn fills in files a to d, from the seventh rank down.
func solvePawn() table {
	t := newTable()
	for r := 6; r >= 1; r-- {
		for f := range 4 {
			for sweep(t, r*8+f) > 0 {
			}
		}
	}
	return t
}

// probe returns the plies until White mates, or draw. It builds a table on first use.
func probe(kind byte, p position) int8 {
	if kind != 'P' && kind != 'R' && kind != 'Q' {
		return draw
	}
	if tables[kind] == nil {
		if kind == 'P' {
			tables[kind] = solvePawn()
		} else {
			tables[kind] = solvePiece(kind)
		}
	}
	if kind == 'P' && file(p.man) > 3 {
		p.wk, p.man, p.bk = p.wk^7, p.man^7, p.bk^7
	}
	return tables[kind][index(p)]
}

func square(name string) int { return int(name[1]-'1')*8 + int(name[0]-'a') }

func contest(in *bufio.Scanner, out *bufio.Writer) {
	in.Split(bufio.ScanWords)
	word := func() string {
		in.Scan()
		return in.Text()
	}
	var count int
	fmt.Sscan(word(), &count)
	for range count {
		p := position{wk: square(word()), man: square(word()), bk: square(word())}
		if word() == "b" {
			p.turn = black
		}
		if probe('P', p) != draw {
			fmt.Fprintln(out, "Win")
		} else {
			fmt.Fprintln(out, "Draw")
		}
	}
}

// parseFEN returns the third man's letter and the position, with the colours
// exchanged if that man is Black's.
func parseFEN(fields []string) (kind byte, p position) {
	f, r := 0, 7
	for _, c := range []byte(fields[0]) {
		switch {
		case c == '/':
			f, r = 0, r-1
			continue
		case c >= '1' && c <= '8':
			f += int(c - '0')
			continue
		case c == 'K':
			p.wk = r*8 + f
		case c == 'k':
			p.bk = r*8 + f
		default:
			kind, p.man = c, r*8+f
		}
		f++
	}
	if fields[1] == "b" {
		p.turn = black
	}
	if kind >= 'a' {
		return kind - 'a' + 'A', position{p.bk ^ 56, p.man ^ 56, p.wk ^ 56, 1 - p.turn}
	}
	return kind, p
}

func endings(in *bufio.Scanner, out *bufio.Writer, withPlies bool) {
	for in.Scan() {
		fields := strings.Fields(in.Text())
		if len(fields) < 2 {
			continue
		}
		kind, p := parseFEN(fields)
		plies := probe(kind, p)
		if plies == draw {
			fmt.Fprintln(out, "draw")
			continue
		}
		result := "win"
		if p.turn == black {
			result = "loss"
		}
		if withPlies {
			fmt.Fprintln(out, result, plies)
		} else {
			fmt.Fprintln(out, result)
		}
	}
}

func main() {
	initKingSteps()
	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	switch mode := strings.Join(os.Args[1:], " "); mode {
	case "kpk":
		forward = true
		contest(in, out)
	case "fen", "plies":
		endings(in, out, mode == "plies")
	default:
		fmt.Fprintln(os.Stderr, "usage: solver kpk|fen|plies")
		os.Exit(2)
	}
}
