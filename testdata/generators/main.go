// Generators is a chess move generator that answers "go perft" over UCI.
//
//	generators         is correct
//	generators FAULT   has one fault
//	generators list    prints each fault's name, its stage and what it does
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"
)

var startFEN = strings.Fields("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -")

func main() {
	log.SetFlags(0)
	switch name := strings.Join(os.Args[1:], " "); name {
	case "":
	case "list":
		for _, f := range faults {
			fmt.Println(f.name, f.stage, f.sentence)
		}
		return
	default:
		i := slices.IndexFunc(faults, func(f *fault) bool { return f.name == name })
		if i < 0 {
			log.Fatalf("no fault is named %q; the argument list prints them", name)
		}
		faults[i].on = true
	}
	if err := serve(); err != nil {
		log.Fatal(err)
	}
}

func serve() error {
	b, err := parseFEN(startFEN)
	lines := bufio.NewScanner(os.Stdin)
	for err == nil && lines.Scan() {
		switch words := strings.Fields(lines.Text()); {
		case len(words) == 0:
		case words[0] == "uci":
			fmt.Print("id name Generators\nuciok\n")
		case words[0] == "isready":
			fmt.Println("readyok")
		case words[0] == "position":
			b, err = parsePosition(words[1:])
		case len(words) == 3 && words[0] == "go" && words[1] == "perft":
			err = divide(b, words[2])
		case words[0] == "quit":
			return nil
		}
	}
	if err != nil {
		return err
	}
	return lines.Err()
}

// divide works on a copy of the board, so a faulty undo spoils only one answer.
func divide(b board, plies string) error {
	depth, err := strconv.Atoi(plies)
	if err != nil || depth < 1 {
		return fmt.Errorf("the depth %q is not a positive number", plies)
	}
	var answer strings.Builder
	total := 0
	for _, m := range b.legalMoves() {
		nodes := b.perftAfter(m, depth-1)
		fmt.Fprintf(&answer, "%v: %d\n", m, nodes)
		total += nodes
	}
	_, err = fmt.Printf("%s\nNodes searched: %d\n\n", &answer, total)
	return err
}

// parsePosition plays the moves up to the first that it takes for illegal, as
// Stockfish does.
func parsePosition(words []string) (board, error) {
	var moves []string
	if i := slices.Index(words, "moves"); i >= 0 {
		words, moves = words[:i], words[i+1:]
	}
	switch {
	case len(words) == 1 && words[0] == "startpos":
		words = startFEN
	case len(words) > 4 && words[0] == "fen":
		words = words[1:]
	default:
		return board{}, fmt.Errorf("the position %q is neither startpos nor a FEN", words)
	}
	b, err := parseFEN(words)
	for _, name := range moves {
		legal := b.legalMoves()
		i := slices.IndexFunc(legal, func(m move) bool { return m.String() == name })
		if i < 0 {
			break
		}
		b.make(legal[i])
	}
	return b, err
}

// parseFEN reads the first four fields of a FEN.
func parseFEN(fields []string) (board, error) {
	b := board{enPassant: parseSquare(fields[3])}
	at := black.home()
	for _, letter := range fields[0] {
		switch {
		case letter == '/':
			at -= 16 + 8
		case '1' <= letter && letter <= '8':
			at += square(letter - '0')
		case at >= 0 && at < square(len(b.men)) && at.onBoard() && strings.ContainsRune("KQRBNPkqrbnp", letter):
			b.men[at] = man(letter)
			at++
		default:
			return board{}, fmt.Errorf("%q is not a board", fields[0])
		}
	}
	if fields[1] == "b" {
		b.turn = black
	}
	for i, letter := range rightLetters {
		if strings.ContainsRune(fields[2], letter) {
			b.rights |= 1 << i
		}
	}
	return b, nil
}
