package bestmove

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/uci"
)

func movesOf(text string) []game.Move {
	return harness.Map(strings.Fields(text), func(word string) game.Move {
		move, _ := uci.ParseMove(word)
		return move
	})
}

func mate(rank, moves int, bound uci.Bound, pv string) uci.Info {
	return uci.Info{Rank: rank, Score: uci.Score{Unit: uci.Mate, Value: moves, Bound: bound}, PV: movesOf(pv)}
}

func TestReview(t *testing.T) {
	const (
		won, mating = "7k/8/5K2/8/8/8/8/6R1 w - - 0 1", "f6f7 h8h7 g1h1"
		lost        = "k7/8/8/K3R3/8/8/8/8 b - - 0 1"   // mated in 5
		drawn       = "8/8/8/8/8/2K5/8/kR6 b - - 0 1"   // but Ka2 loses
		justInTime  = "7k/8/5K2/8/8/8/8/6R1 w - - 97 1" // the mate is the hundredth ply
		tooLate     = "7k/8/5K2/8/8/8/8/6R1 w - - 98 1"
		castles     = "5k2/8/8/8/8/8/8/4K2R w K - 0 1"
		full        = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2"
	)
	right, even := mate(1, 2, uci.Exact, mating), uci.Info{Rank: 1, Score: uci.Score{Unit: uci.Centipawns}}
	p, err := Open(problem.Spec{Rules: game.Chess()})
	if err != nil {
		t.Fatal(err)
	}
	p.Engine.Settings = []uci.Setting{{Name: uci.Chess960Option, Value: "true"}}
	for _, test := range []struct {
		name, fen string
		infos     []uci.Info
		best      string // and any move to ponder on
		want      string
	}{
		{"the truth", won, []uci.Info{right}, "f6f7 h8h7", ""},
		{"a full line without mate", won, []uci.Info{mate(1, 3, uci.Exact, "g1g2 h8h7 g2h2 h7g8 h2h1")}, "g1g2", "bad-line"},
		{"a slower claim", won, []uci.Info{mate(1, 9, uci.Exact, mating)}, "f6f7", ""},
		{"too soon", won, []uci.Info{mate(1, 1, uci.Exact, "")}, "f6f7", "false-mate"},
		{"too soon, and taken back", won, []uci.Info{mate(1, 1, uci.Exact, ""), right}, "f6f7", "false-mate"},
		{"the wrong side", won, []uci.Info{mate(1, -2, uci.Exact, "")}, "f6f7", "false-mate"},
		{"in a draw", drawn, []uci.Info{mate(1, -9, uci.Exact, "")}, "a1b1", "false-mate"},
		{"at least a mate in 1", won, []uci.Info{mate(1, 1, uci.Lower, "")}, "f6f7", "false-mate"},
		{"at most a mate in 1", won, []uci.Info{mate(1, 1, uci.Upper, ""), right}, "f6f7", ""},
		{"at best mated in 3", lost, []uci.Info{mate(1, -3, uci.Upper, "")}, "a8b7", "false-mate"},
		{"at worst mated in 3", lost, []uci.Info{mate(1, -3, uci.Lower, "")}, "a8b7", ""},
		{"a second move that is mated sooner", lost, []uci.Info{mate(2, -3, uci.Exact, "a8b8 a5b6 b8c8 e5d5 c8b8 d5d8")}, "a8b7", ""},
		{"a second move that does not mate", won, []uci.Info{right, mate(2, 9, uci.Lower, "g1g8")}, "f6f7", "false-mate"},
		{"an illegal line", won, []uci.Info{mate(1, 2, uci.Exact, "f6f7 h8g8")}, "f6f7", "bad-line"},
		{"an illegal reply", won, []uci.Info{right}, "f6f7 h8g8", "bad-line"},
		{"a short line", won, []uci.Info{mate(1, 2, uci.Exact, "f6f7")}, "f6f7", "short-line"},
		{"a short line, made good", won, []uci.Info{mate(1, 2, uci.Exact, "f6f7"), right}, "f6f7", ""},
		{"an illegal move", won, []uci.Info{right}, "f6g7", "illegal-move"},
		{"no move", won, []uci.Info{right}, "0000", "illegal-move"},
		{"a win given away", won, []uci.Info{even}, "g1g8", "lost-result missed-mate"},
		{"a draw given away", drawn, []uci.Info{even}, "a1a2", "lost-result"},
		{"a win put off too long", justInTime, []uci.Info{right}, "g1g2", "lost-result"},
		{"a win that the clock has spoilt", tooLate, []uci.Info{even}, "g1g8", ""},
		{"a mate on the hundredth ply", justInTime, []uci.Info{right}, "f6f7", ""},
		{"the same, scored as a draw", justInTime, []uci.Info{even}, "f6f7", "missed-mate"},
		{"a mate that comes too late", tooLate, []uci.Info{right}, "f6f7", "false-mate"},
		{"a second move that mates too late", justInTime, []uci.Info{right, mate(2, 4, uci.Lower, "g1g2")}, "f6f7", "false-mate"},
		{"a reply that is not the null move", won, []uci.Info{right}, "f6f7 a1a1", "bad-line"},
		{"castling as in Chess960", castles, []uci.Info{mate(1, 30, uci.Lower, "e1h1 f8e7 f1f2")}, "e1h1", ""},
		{"a mate on a full board", full, []uci.Info{mate(1, 1, uci.Exact, "d8h4")}, "d8h4", ""},
		{"no mate on a full board", full, []uci.Info{mate(1, 1, uci.Exact, "d8g5")}, "d8g5", "bad-line"},
		{"a mate too late on a full board", full, []uci.Info{mate(1, 1, uci.Exact, "a7a6 a2a3 d8h4")}, "a7a6", "bad-line"},
		{"an illegal move on a full board", full, nil, "d8h5", "illegal-move"},
	} {
		q, err := p.parseQuery(test.fen)
		if err == nil && test.fen != full {
			q.Right, err = p.values.Tables.Probe(t.Context(), q.Position)
		}
		if err != nil {
			t.Fatal(err)
		}
		moves := append(movesOf(test.best), uci.NullMove)
		found, err := p.review(t.Context(), q, uci.Search{Infos: test.infos, Best: moves[0], Ponder: moves[1]})
		if got := fmt.Sprint(harness.Map(found, func(f finding) harness.Kind { return f.kind })); err != nil || got != "["+test.want+"]" {
			t.Errorf("%s: got %v and %v, want [%s]", test.name, found, err, test.want)
		}
	}
}

func TestTheSampleHasMatesOnEachSideOfTheLimit(t *testing.T) {
	p, err := Open(problem.Spec{Name: "KRvK", Rules: game.Chess(), Sample: 100})
	if err != nil {
		t.Fatal(err)
	}
	d, err := p.Domain(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	ends := map[int]bool{}
	for batch := range d.Batches {
		for _, q := range batch {
			ends[q.clock+q.Right.Plies] = true
		}
	}
	if !ends[100] || !ends[101] {
		t.Errorf("the mates fall on the plies %v", ends)
	}
}
