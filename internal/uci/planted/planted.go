// Package planted is a UCI engine for tests. It plays chess perfectly from the
// tables, except for the one fault that it is started with.
package planted

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

type engine struct {
	fault    string
	tables   *solver.Tables
	path     string // the option VariantPath
	position game.Position
	searched []game.Position // since ucinewgame
	held     string          // a bestmove that waits for stop
}

// Main runs the engine on standard input. Its argument, if any, names the fault.
func Main() {
	log.SetFlags(0)
	e := &engine{fault: strings.Join(os.Args[1:], " "), tables: solver.NewTables(game.Chess(), retro.Options{Threads: 1})}
	fmt.Println("Planted 1.0 by the Crosscheck authors")
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if words := strings.Fields(lines.Text()); len(words) > 0 && !e.obey(words[0], words[1:]) {
			break
		}
	}
	if e.fault == "ignores-quit" {
		time.Sleep(time.Hour)
	}
}

func (e *engine) obey(command string, words []string) (goOn bool) {
	switch command {
	case "uci":
		e.greet()
	case "isready":
		fmt.Println("readyok")
	case "setoption":
		e.set(words[1], strings.Join(words[min(3, len(words)):], " "))
	case "ucinewgame":
		e.searched = nil
	case "position":
		e.setUp(strings.Join(words[1:], " "))
	case "go":
		if words[0] == "perft" {
			e.perft()
		} else {
			e.search(words[0] == "infinite")
		}
	case "stop":
		fmt.Print(e.held)
		e.held = ""
	case "quit":
		return false
	default:
		fmt.Printf("Unknown command: %s\n", command)
	}
	return true
}

func (e *engine) greet() {
	if e.fault == "silent" {
		return
	}
	if e.fault == "leaves-process" {
		helper := exec.Command("sleep", "600")
		must(0, helper.Start())
		log.Print(helper.Process.Pid)
	}
	fmt.Print(`id name Planted 1.0
option name Hash type spin default 16 min 1 max 1024
option name Clear Hash type button
option name Fault type string default <empty>
option name UCI_Variant type combo default chess var chess
option name VariantPath type string default <empty>
uciok
`)
}

func (e *engine) set(name, value string) {
	switch name {
	case "Fault":
		e.fault = value
	case "VariantPath":
		e.path = value
	case "UCI_Variant":
		e.tables = solver.NewTables(must(game.LoadRules(e.path+":"+value)), retro.Options{Threads: 1})
	}
}

func (e *engine) setUp(text string) {
	fen, moves, _ := strings.Cut(strings.TrimPrefix(text, "fen "), " moves ")
	e.position = must(e.tables.Referee.Rules().ParseFEN(fen))
	for word := range strings.FieldsSeq(moves) {
		e.position = must(e.tables.Referee.Play(e.position, must(game.ParseMove(word))))
	}
}

func (e *engine) perft() {
	moves := e.tables.Referee.Moves(e.position)
	if e.fault == "queens-only" {
		moves = slices.DeleteFunc(moves, func(m game.Move) bool { return m.Promotion != 0 && m.Promotion != game.Queen })
	}
	for _, move := range moves {
		fmt.Printf("%v: 1\n", move)
	}
	fmt.Printf("\nNodes searched: %d\n\n", len(moves))
}

func (e *engine) probe(p game.Position) (game.Value, error) {
	return e.tables.Probe(context.Background(), p)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
