package perfect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/uci"
)

// A search is the reply to one go. Its methods do nothing if it is nil.
type search struct {
	hurry, allow context.CancelFunc // not to wait for the tables; to give the move
	done         chan struct{}
}

func (s *search) release() {
	if s != nil {
		s.allow()
	}
}

func (s *search) finish() {
	if s.release(); s != nil {
		<-s.done
	}
}

func (s *search) stop() {
	if s != nil {
		s.hurry()
	}
	s.finish()
}

// work is what goes on for one ending. It outlives a search that is stopped, so that a
// long build is not begun again at each move.
type work struct {
	tables   *solver.Tables
	material game.Material
	ctx      context.Context
	cancel   context.CancelFunc
	running  sync.WaitGroup
}

func (w *work) turnTo(ctx context.Context, tables *solver.Tables, m game.Material) context.Context {
	if w.tables != tables || w.material != m {
		if w.cancel != nil {
			w.cancel()
		}
		w.tables, w.material = tables, m
		w.ctx, w.cancel = context.WithCancel(ctx)
	}
	return w.ctx
}

// An analysis is the best lines, or why there are none.
type analysis struct {
	lines []uci.Info
	err   error
}

// start begins a search. It takes no notice of limits, since a move from half a table
// would be a guess.
func (e *engine) start(words []string) {
	now, history, err := e.replay()
	if i := slices.Index(words, "perft"); i >= 0 && err == nil {
		e.perft(now.Position, words[i+1:])
		return
	}
	var moves []game.Move // as they are written
	found := make(chan analysis, 1)
	if err == nil {
		moves = e.candidates(now.Position, words)
	}
	switch men := now.Position.Len(); {
	case err != nil:
		found <- analysis{err: err}
	case len(moves) == 0:
		found <- analysis{lines: []uci.Info{{Score: scoreOf(solver.Worth{Value: game.Value{Result: e.tables.Referee.Outcome(now.Position).Result}})}}}
	case men > e.MaxMen:
		found <- analysis{err: fmt.Errorf("the position is out of reach: it has %d men, and the limit is %d", men, e.MaxMen)}
	default:
		arbiter, notation, count := e.tables.Arbiter(e.work.turnTo(e.ctx, e.tables, now.Position.Material())), e.notation, e.lines
		arbiter.History = history
		e.work.running.Go(func() {
			lines := bestLines(arbiter, notation, now, moves, count)
			found <- analysis{lines, arbiter.Err}
		})
	}
	hurried, hurry := context.WithCancel(e.ctx)
	allowed, allow := context.WithCancel(hurried)
	s := &search{hurry, allow, make(chan struct{})}
	if e.search = s; !slices.Contains(words, "infinite") && !slices.Contains(words, "ponder") {
		allow()
	}
	e.work.running.Go(func() {
		defer close(s.done)
		defer hurry()
		conclusion := e.report(await(hurried, found), moves)
		<-allowed.Done()
		e.say(conclusion)
	})
}

// stopGrace lets a stop that follows go at once have its answer from tables that are there.
const stopGrace = 200 * time.Millisecond

func await(hurried context.Context, found <-chan analysis) analysis {
	select {
	case a := <-found:
		return a
	case <-hurried.Done():
	}
	select {
	case a := <-found:
		return a
	case <-time.After(stopGrace):
		return analysis{err: errors.New("the tables are still being built or proved")}
	}
}

// candidates returns the legal moves, or those of them that searchmoves names.
func (e *engine) candidates(p game.Position, words []string) (all []game.Move) {
	var named []game.Move
	for _, move := range e.tables.Referee.Moves(p) {
		move = e.notation.WriteMove(p, move)
		if all = append(all, move); slices.Contains(words, move.String()) {
			named = append(named, move)
		}
	}
	if named != nil {
		return named
	}
	return all
}

// report prints an analysis, and returns the line that ends the search.
func (e *engine) report(a analysis, legal []game.Move) string {
	var best []game.Move
	switch {
	case a.err != nil && legal != nil:
		e.tell("%v, so the move is only a legal one", a.err)
		best = legal[:1]
	case a.err != nil:
		e.tell("%v", a.err)
	default:
		for _, info := range a.lines {
			e.say(info)
		}
		best = a.lines[0].PV
	}
	if len(best) == 0 {
		return "bestmove (none)"
	}
	return uci.Search{Best: best[0], Ponder: append(slices.Clip(best), uci.NullMove)[1]}.Conclusion()
}

// bestLines returns so many of the best candidates, with the whole line of each mate.
func bestLines(arbiter *solver.Arbiter, notation uci.Setup, now solver.Moment, candidates []game.Move, count int) (lines []uci.Info) {
	wanted := func(m game.Move) bool { return slices.Contains(candidates, notation.WriteMove(now.Position, m)) }
	for i, o := range arbiter.Best(now, count, wanted) {
		info := uci.Info{Depth: max(o.Plies, 1), Rank: i + 1, Score: scoreOf(o.Worth), PV: []game.Move{notation.WriteMove(now.Position, o.Move)}}
		for o.Plies > 1 && !o.AtLeast {
			at := o.Next
			replies := arbiter.Best(at, 1, nil)
			if len(replies) == 0 || replies[0].Plies != o.Plies-1 {
				break // the search has spent its budget, or failed
			}
			o = replies[0]
			info.PV = append(info.PV, notation.WriteMove(at.Position, o.Move))
		}
		lines = append(lines, info)
	}
	return lines
}

func scoreOf(w solver.Worth) uci.Score {
	score := uci.Score{Unit: uci.Mate, Value: solver.MateScore(w.Value)}
	switch {
	case w.Result == game.Draw:
		score.Unit = uci.Centipawns
	case w.AtLeast && w.Result == game.Win:
		score.Bound = uci.Upper
	case w.AtLeast:
		score.Bound = uci.Lower
	}
	return score
}

// perft counts the ways to play some plies after each move, as Stockfish does.
func (e *engine) perft(p game.Position, words []string) {
	plies := 1
	if len(words) > 0 {
		plies, _ = strconv.Atoi(words[0])
	}
	referee, total := e.tables.Referee, int64(0)
	for _, move := range referee.Moves(p) {
		next, _ := referee.Play(p, move) // it is legal
		count := referee.Perft(next, max(plies-1, 0))
		e.say(fmt.Sprintf("%v: %d", e.notation.WriteMove(p, move), count))
		total += count
	}
	e.say(fmt.Sprint("Nodes searched: ", total))
}
