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
		// In chess the opinion is the library's list, unfiltered.
		opinion, err := referee.LibraryMoves(p)
		if err != nil {
			log.Fatal(err)
		}
		for _, move := range opinion.Moves {
			fmt.Fprint(out, move, " ")
		}
		fmt.Fprintln(out)
	}
	if err := cmp.Or(lines.Err(), out.Flush()); err != nil {
		log.Fatal(err)
	}
}
