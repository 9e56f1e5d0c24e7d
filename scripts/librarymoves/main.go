// Librarymoves is github.com/corentings/chess as a subject for crosscheck stress
// --movegen: it reads one FEN of chess a line, and prints the library's legal moves.
package main

import (
	"bufio"
	"cmp"
	"fmt"
	"log"
	"os"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

func main() {
	referee := oracle.New(game.Chess())
	lines, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	for lines.Scan() {
		p, err := game.Chess().ParseFEN(lines.Text())
		if err != nil {
			log.Fatal(err)
		}
		board, err := referee.LibraryBoard(p)
		if err != nil {
			log.Fatal(err)
		}
		moves, err := board.Moves()
		if err != nil {
			log.Fatal(err)
		}
		for _, move := range moves {
			fmt.Fprint(out, move, " ")
		}
		fmt.Fprintln(out)
	}
	if err := cmp.Or(lines.Err(), out.Flush()); err != nil {
		log.Fatal(err)
	}
}
