// Package planted is a UCI engine for tests. It is the perfect engine, but for the one
// fault that it is started with, which changes the lines that go in or come out.
package planted

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/uci"
	"github.com/crosscheck/crosscheck/internal/uci/perfect"
	"github.com/crosscheck/crosscheck/retro"
)

type layer struct {
	sync.Mutex
	fault    string
	searches int      // since it started
	sawLoss  bool     // in one of those
	last     uci.Info // the last line of the search
}

// Main runs the engine on standard input. Its argument, if any, names the fault.
func Main() {
	log.SetFlags(0)
	l := &layer{fault: strings.Join(os.Args[1:], " ")}
	fmt.Println("Planted 1.0 by the Crosscheck authors")
	in, commands := io.Pipe()
	go func() {
		defer commands.Close()
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			fmt.Fprintln(commands, l.command(lines.Text()))
		}
	}()
	if err := perfect.Serve(context.Background(), in, l, perfect.Options{Rules: game.Chess(), Tables: retro.Options{Threads: 1}, MaxMen: game.MaxMen}); err != nil {
		log.Fatal(err)
	}
	if l.fault == "ignores-quit" {
		time.Sleep(time.Hour)
	}
}

// command returns what the perfect engine is told in the place of a line.
func (l *layer) command(line string) string {
	l.Lock()
	defer l.Unlock()
	if fault, ok := strings.CutPrefix(line, "setoption name Fault value "); ok {
		l.fault = fault
		return ""
	}
	switch command, _, _ := strings.Cut(line, " "); command + " " + l.fault {
	case "uci silent", "stop ignores-stop":
		return ""
	case "uci leaves-process":
		helper := exec.Command("sleep", "600")
		if err := helper.Start(); err != nil {
			log.Fatal(err)
		}
		log.Print(helper.Process.Pid)
	case "go ignores-stop", "go ignores-limit":
		return "go infinite"
	case "go multipv", "go worst-move":
		return "setoption name MultiPV value 500\n" + line
	case "setoption ignores-rules":
		return ""
	}
	return line
}

// Write takes one line of the perfect engine's.
func (l *layer) Write(text []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	line := strings.TrimSpace(string(text))
	switch words := strings.Fields(line); {
	case line == "uciok":
		fmt.Println("option name Hash type spin default 16 min 1 max 1024\noption name Fault type string default <empty>")
	case words[0] == "info" && words[1] != "string":
		l.last, _ = uci.ParseInfo(words[1:]) // the perfect engine's are sound
		line = l.info(l.last)
	case words[0] == "bestmove":
		line = l.conclusion(line)
		l.searches++
	case l.fault == "queens-only" && len(words[0]) == len("a7a8r:") && !strings.HasSuffix(words[0], "q:") && len(words) == 2:
		return len(text), nil
	}
	_, err := fmt.Println(line)
	return len(text), err
}

func (l *layer) info(info uci.Info) string {
	moves := info.Score.Value
	l.sawLoss = l.sawLoss || moves < 0
	switch l.fault {
	case "early-mate":
		if moves > 3 {
			info.Score.Value--
		}
	case "poisoned": // an earlier search of a loss spoils every later win
		if moves > 0 && l.sawLoss {
			info.Score.Value = -moves
		}
	case "worn": // a long dialogue spoils short wins, and the longest are always wrong
		if moves > 0 && (l.searches > 30 && moves < 8 || moves == 16) {
			info.Score.Value = -moves
		}
	case "illegal-pv":
		info.PV = append(info.PV, game.Move{})
	case "no-mates":
		info.Score = uci.Score{Unit: uci.Centipawns}
	case "crash":
		if moves > 0 {
			log.Fatal("assertion failed: best < infinity")
		}
	case "flood":
		for {
			fmt.Print(strings.Repeat(info.String()+"\n", 1000))
		}
	case "endless-line":
		for {
			fmt.Print(strings.Repeat("info ", 1000))
		}
	case "off-board":
		return "info pv a8a9"
	}
	return info.String()
}

func (l *layer) conclusion(line string) string {
	switch l.fault {
	case "illegal-move":
		return "bestmove a1a1"
	case "worst-move":
		return fmt.Sprint("bestmove ", l.last.PV[0])
	case "no-move":
		return "bestmove"
	case "two-moves":
		return line + "\n" + line
	}
	return line
}
