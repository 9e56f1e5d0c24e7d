package registry

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/retro"
)

// Lines of KvK, the ending in which a right program only has to say "draw".
const (
	fatal = "8/8/5k2/8/8/1K6/8/8 b - - 0 1"
	other = "8/8/8/8/8/8/2K1k3/8 w - - 0 1"

	// These two are asked one after the other.
	third  = "7k/8/8/8/8/8/8/K7 b - - 0 1"
	fourth = "8/8/8/8/8/8/8/1K1k4 b - - 0 1"
)

// programs are the programs under test: this binary, given "act NAME".
var programs = map[string]func(){
	"right": drawing(func(string, int) bool { return true }),
	"wrong": drawing(func(line string, _ int) bool { return line != fatal }),
	"crash": drawing(func(line string, _ int) bool {
		if line == fatal {
			panic("no entry \x1b[2J")
		}
		return true
	}),
	"hang": drawing(func(line string, _ int) bool {
		if line == fatal {
			time.Sleep(time.Minute)
		}
		return true
	}),
	"leak": func() {
		poisoned := false
		drawing(func(line string, _ int) bool {
			poisoned = poisoned || line == fatal
			return line != other || !poisoned
		})()
	},
	"leak-then-crash": func() {
		freed := false
		drawing(func(line string, _ int) bool {
			if freed = freed || line == fatal; freed && line == other {
				os.Exit(9)
			}
			return true
		})()
	},
	"leak-of-three": func() {
		poisoned, previous := false, ""
		drawing(func(line string, _ int) bool {
			if poisoned && previous == third && line == fourth {
				os.Exit(9)
			}
			poisoned, previous = poisoned || line == other, line
			return true
		})()
	},
	"slow": drawing(func(string, int) bool {
		time.Sleep(time.Millisecond)
		return true
	}),
	"small-array": drawing(func(_ string, i int) bool { return ![1000]bool{}[i] }),
	"flaky": func() {
		// Every other run finds a file that the one before has left.
		stale := os.Remove(os.Args[3]) == nil
		if !stale {
			os.WriteFile(os.Args[3], nil, 0o666)
		}
		drawing(func(line string, _ int) bool { return stale || line != fatal })()
	},
	"deaf": func() {},
	"junk": func() { io.Copy(io.Discard, os.Stdin); fmt.Print("\x1b]0;title\a\x00\xff") },
	"too-many": func() {
		drawing(func(string, int) bool { return true })()
		fmt.Println("draw")
	},
	"endless": func() {
		for {
			fmt.Print(strings.Repeat("draw\n", 1000))
		}
	},

	"prober":          probing(func(v game.Value) string { return v.String() }),
	"bitbase":         probing(func(v game.Value) string { return strings.ToUpper(v.Result.String()) + "\r" }),
	"prober-in-moves": probing(func(v game.Value) string { return fmt.Sprint(v.Result, (v.Plies+1)/2) }),

	"builder":  building(false, contest.Knight),
	"swapped":  building(true, contest.Knight),
	"knight-n": building(false, game.Knight),
}

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "act" {
		programs[os.Args[2]]()
		return
	}
	// Under the race detector, each run would otherwise sleep a second at its exit.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	m.Run()
}

func acting(args ...string) child.Program {
	return child.Program{Command: append([]string{os.Args[0], "act"}, args...), Timeout: time.Minute}
}

// answering returns a program that prints a line for each line that it reads.
func answering(reply func(line string, index int) string) func() {
	return func() {
		in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
		defer out.Flush()
		for i := 0; in.Scan(); i++ {
			fmt.Fprintln(out, reply(in.Text(), i))
		}
	}
}

func drawing(isDraw func(line string, index int) bool) func() {
	return answering(func(line string, i int) string {
		if isDraw(line, i) {
			return "draw"
		}
		return "win"
	})
}

func probing(format func(game.Value) string) func() {
	return func() {
		tables := retro.New(game.Chess(), retro.Options{})
		answering(func(line string, _ int) string {
			return format(must(tables.Probe(context.Background(), must(game.Chess().ParseFEN(line)))))
		})()
	}
}

func building(swap bool, knight game.Kind) func() {
	return func() {
		builder := must(construct.New(construct.Options{}))
		for _, pair := range must(contest.ReadPairs("stdin", os.Stdin)) {
			if swap {
				pair.White, pair.Black = pair.Black, pair.White
			}
			fmt.Println(contest.FormatBoard(new(must(builder.Board(context.Background(), pair))), knight))
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}
