// Package perfect is a UCI engine that plays endings from proved tables.
package perfect

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/internal/uci"
	"github.com/crosscheck/crosscheck/retro"
)

const (
	maxLines        = 500     // of MultiPV
	maxCommandBytes = 1 << 20 // a game of many thousand moves
)

// Options configure [Serve].
type Options struct {
	Rules  *game.Rules // until the GUI chooses others
	Tables retro.Options
	MaxMen int // a position of more is out of reach
}

type engine struct {
	Options
	ctx context.Context

	speaking sync.Mutex
	out      io.Writer

	path, variant string
	lines         int
	notation      uci.Setup      // for its way to write castling
	tables        *solver.Tables // nil if the variant does not load
	position      string         // the arguments of the last such command

	search *search // the last one, if any
	work   work
}

// Serve obeys the commands of in until quit, or until they end and the last search has.
// It writes each line of its replies in one call.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	e := &engine{Options: options, ctx: ctx, out: out, variant: options.Rules.Name(), lines: 1, position: "startpos"}
	e.adopt(options.Rules)
	defer e.work.running.Wait()
	defer cancel()

	// A read cannot be interrupted, and ctx must be.
	commands, scanner := make(chan []string), bufio.NewScanner(in)
	scanner.Buffer(nil, maxCommandBytes)
	go func() {
		defer close(commands)
		for scanner.Scan() {
			select {
			case commands <- strings.Fields(strings.TrimPrefix(scanner.Text(), "\ufeff")):
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case words, open := <-commands:
			if !open {
				e.search.finish()
				return cmp.Or(ctx.Err(), scanner.Err())
			} else if !e.obey(words) {
				return nil
			}
		}
	}
}

// obey passes over unknown words before a command, as the protocol asks.
func (e *engine) obey(words []string) (goOn bool) {
	for i, command := range words {
		switch rest := words[i+1:]; command {
		case "uci":
			e.greet()
		case "isready":
			e.say("readyok")
		case "setoption":
			e.set(rest)
		case "position":
			e.position = strings.Join(rest, " ")
		case "go":
			e.search.finish()
			e.start(rest)
		case "ponderhit":
			e.search.release()
		case "stop", "quit":
			e.search.stop()
		case "ucinewgame", "debug", "register":
		default:
			continue
		}
		return command != "quit"
	}
	if len(words) > 0 {
		e.tell("unknown command: %.40s", words[0])
	}
	return true
}

func (e *engine) say(line any) {
	e.speaking.Lock()
	defer e.speaking.Unlock()
	fmt.Fprintln(e.out, line)
}

func (e *engine) tell(format string, args ...any) {
	e.say("info string " + strings.Join(strings.Fields(child.Printable(fmt.Appendf(nil, format, args...))), " "))
}

func (e *engine) greet() {
	names := []string{e.Rules.Name()}
	for _, file := range slices.Compact([]string{"", e.path}) {
		list, _ := game.ListRules(file) // set has told of any error
		for _, v := range list {
			if v.Err == nil && !slices.Contains(names, v.Name) {
				names = append(names, v.Name)
			}
		}
	}
	e.say("id name Crosscheck")
	e.say("id author the Crosscheck authors")
	e.say(fmt.Sprint("option name MultiPV type spin default 1 min 1 max ", maxLines))
	e.say("option name Ponder type check default false")
	e.say("option name " + uci.Chess960Option + " type check default false")
	e.say("option name " + uci.VariantOption + " type combo default " + names[0] + " var " + strings.Join(names, " var "))
	e.say("option name " + uci.PathOption + " type string default <empty>")
	e.say("uciok")
}

func (e *engine) set(words []string) {
	name, value, _ := strings.Cut(strings.TrimPrefix(strings.Join(words, " "), "name "), " value")
	value = strings.TrimSpace(value)
	switch is := func(option string) bool { return strings.EqualFold(name, option) }; {
	case is("MultiPV"):
		n, _ := strconv.Atoi(value)
		e.lines = min(max(n, 1), maxLines)
	case is(uci.Chess960Option):
		e.notation.Settings = []uci.Setting{{Name: name, Value: value}}
	case is(uci.PathOption):
		e.path = strings.TrimPrefix(value, "<empty>")
		e.loadVariant()
	case is(uci.VariantOption):
		e.variant = value
		e.loadVariant()
	case !is("Ponder"):
		e.tell("there is no option %.40q", name)
	}
}

// loadVariant leaves the engine without rules if it fails: it must not play by others.
func (e *engine) loadVariant() {
	rules, err := e.Rules, error(nil)
	if e.path != "" {
		rules, err = game.LoadRules(e.path + ":" + e.variant)
	} else if e.variant != rules.Name() {
		rules, err = game.LoadRules(e.variant)
	}
	if err != nil {
		e.tell("%v", err)
		e.tables = nil
	} else if e.tables == nil || rules.Definition() != e.notation.Rules.Definition() {
		e.adopt(rules)
		e.tell("the rules are %s", report.CountedLabel(rules).Text)
	}
}

func (e *engine) adopt(rules *game.Rules) {
	e.tables, e.notation.Rules = solver.NewTables(rules, e.Tables), rules
}

// replay returns the moment of the last position command, and the positions that have
// stood since the clock was reset, its own included.
func (e *engine) replay() (now solver.Moment, history []game.Position, err error) {
	if e.tables == nil {
		return now, nil, fmt.Errorf("the variant %.40q did not load", e.variant)
	}
	referee := e.tables.Referee
	start, moves, _ := strings.Cut(e.position, " moves")
	if start == "startpos" {
		now.Position, err = referee.Rules().Start()
	} else {
		now, err = solver.ParseMoment(referee.Rules(), strings.TrimPrefix(start, "fen "))
	}
	if err == nil {
		err = referee.Legal(now.Position)
	}
	for words := strings.Fields(moves); err == nil; words = words[1:] {
		if now.Clock == 0 {
			history = nil
		}
		// A right to capture en passant that allows no move does not tell positions apart.
		if !positions.RightCounts(referee, now.Position) {
			now.Position = now.Position.WithEnPassant(game.Move{})
		}
		if history = append(history, now.Position); len(words) == 0 {
			break
		}
		var move game.Move
		var next game.Position
		if move, err = game.ParseMove(words[0]); err == nil {
			move = e.notation.ReadMove(now.Position, move)
			next, err = referee.Play(now.Position, move)
		}
		if err == nil {
			now = now.After(referee, move, next)
		}
	}
	return now, history, err
}
