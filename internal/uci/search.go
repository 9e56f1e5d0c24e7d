package uci

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/crosscheck/crosscheck/game"
)

// A Search keeps so many moves of its lines, where a line counts as lineCost more.
// Past that, which only a long search with many lines reaches, it drops the oldest.
const maxKept, lineCost = 1 << 17, 16

const positionCommand = "position fen "

// A Search is all that an engine said about one position.
type Search struct {
	Infos  []Info    // those with a score or a line, oldest first
	Best   game.Move // may be [NullMove]
	Ponder game.Move // [NullMove] if there is none
}

// Search searches a position: a FEN, and perhaps "moves" and some moves. When the time
// is up it sends stop: that is a fault, unless the limit allows a search without end.
func (e *Engine) Search(position string, limit Limit) (Search, error) {
	position = positionCommand + position
	e.record(position, limit.Command())
	// Waiting here keeps the last search's stray lines out of this one.
	if err := e.ready(position); err != nil {
		return Search{}, err
	}
	allowed := e.timeout + limit.moveTime
	stop := time.AfterFunc(allowed, func() { e.session.Send("stop") })
	var s Search
	kept := 0
	err := e.exchange([]string{limit.Command()}, "bestmove", allowed+stopGrace, func(line string) (bool, error) {
		switch command, words := split(line); command {
		case "bestmove":
			return true, s.conclude(line, words)
		case "info":
			info, err := ParseInfo(words)
			if err != nil {
				return false, fault(Malformed, "it printed %s: %v", quote(line), err)
			}
			kept = s.keep(info, kept)
		}
		return false, nil
	})
	stopped := !stop.Stop()
	if f, ok := errors.AsType[*Fault](err); ok && f.Kind == Timeout {
		return Search{}, fault(Timeout, "it gave no bestmove within %v, and then ignored stop for %v", allowed, stopGrace)
	}
	if err == nil && stopped && !limit.open {
		return Search{}, fault(Timeout, "it gave no bestmove within %v, until it was told to stop: does it obey %q?", allowed, limit.Command())
	}
	return s, err
}

// keep adds an info to the search, whose size before and after is kept.
func (s *Search) keep(info Info, kept int) int {
	if info.Score.Unit == NoScore && len(info.PV) == 0 {
		return kept
	}
	s.Infos = append(s.Infos, info)
	for kept += lineCost + len(info.PV); kept > maxKept; s.Infos = s.Infos[1:] {
		kept -= lineCost + len(s.Infos[0].PV)
	}
	return kept
}

func (s *Search) conclude(line string, words []string) error {
	if len(words) == 0 || !isMove(words[0]) {
		return fault(Malformed, "it printed %s, which names no move such as e2e4 or e7e8q", quote(line))
	}
	s.Best, _ = ParseMove(words[0])
	s.Ponder = NullMove
	if i := slices.Index(words, "ponder"); i > 0 && i+1 < len(words) {
		s.Ponder, _ = ParseMove(words[i+1])
	}
	return nil
}

// Conclusion returns the line that ended the search.
func (s Search) Conclusion() string {
	if s.Ponder == NullMove {
		return "bestmove " + FormatMove(s.Best)
	}
	return fmt.Sprintf("bestmove %s ponder %v", FormatMove(s.Best), s.Ponder)
}
