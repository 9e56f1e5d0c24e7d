package oracle_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

type probe = func(game.Position) (game.Value, error)

var draw = game.Value{Result: game.Draw}

func allDraws(game.Position) (game.Value, error) { return draw, nil }

// changed returns table with the entry for one position replaced.
func changed(table probe, at game.Position, v game.Value, err error) probe {
	return func(p game.Position) (game.Value, error) {
		if p == at {
			return v, err
		}
		return table(p)
	}
}

// A solution is a table found by the textbook method, on a graph of positions.
type solution struct {
	positions []game.Position
	values    map[game.Position]game.Value // draws are left out
}

func (s solution) probe(p game.Position) (game.Value, error) {
	if v, ok := s.values[p]; ok {
		return v, nil
	}
	return draw, nil
}

func solve(t *testing.T, referee *oracle.Referee, m game.Material) solution {
	s := solution{values: make(map[game.Position]game.Value)}
	parents, open := make(map[game.Position][]game.Position), make(map[game.Position]int)
	var queue []game.Position
	decide := func(p game.Position, result game.Result, plies int) {
		if _, done := s.values[p]; !done && result != game.Draw {
			s.values[p], queue = game.Value{Result: result, Plies: plies}, append(queue, p)
		}
	}
	for _, ending := range referee.Endings(m) {
		s.positions = slices.AppendSeq(s.positions, referee.Positions(ending))
	}
	for _, p := range s.positions {
		for _, move := range referee.Moves(p) {
			next, err := referee.Play(p, move)
			if err != nil {
				t.Fatal(err)
			}
			parents[next] = append(parents[next], p)
			open[p]++
		}
		if open[p] == 0 && referee.InCheck(p) {
			decide(p, game.Loss, 0)
		} else if open[p] == 0 {
			decide(p, referee.Rules().Stalemate(), 0)
		}
	}
	for i := 0; i < len(queue); i++ {
		v := s.values[queue[i]]
		for _, p := range parents[queue[i]] {
			if open[p]--; v.Result == game.Loss {
				decide(p, game.Win, v.Plies+1)
			} else if open[p] == 0 {
				decide(p, game.Loss, v.Plies+1)
			}
		}
	}
	return s
}

// smallRules make KPvK small but deep: a rook-like pawn confined to the first two
// ranks, with nothing to promote to.
func smallRules(t *testing.T, stalemate string) *game.Rules {
	return withPawn(t, "R", "promotionRegionWhite = *3 *4 *5 *6 *7 *8", "promotionPieceTypes = -", "stalemateValue = "+stalemate)
}

func TestCheckRejectsAnyChangedEntry(t *testing.T) {
	stalemates, entries := []string{"draw", "loss", "win"}, 12
	if testing.Short() {
		stalemates, entries = stalemates[:1], 5
	}
	for _, stalemate := range stalemates {
		referee, m := oracle.New(smallRules(t, stalemate)), material(t, "KPvK")
		truth := solve(t, referee, m)
		proof, err := referee.Check(t.Context(), m, truth.probe, oracle.CheckOptions{})
		if err != nil || proof.Positions != int64(len(truth.positions)) {
			t.Fatalf("stalemate is a %s: Check = %+v, %v; want %d positions proved", stalemate, proof, err, len(truth.positions))
		}
		white, black := proof.Sides[game.White], proof.Sides[game.Black]
		if white.Wins+white.Losses+black.Wins+black.Losses != int64(len(truth.values)) || black.Draws == 0 || black.Longest < 10 {
			t.Fatalf("stalemate is a %s: the counts are %+v; want %d decided, some draws and long mates", stalemate, proof.Sides, len(truth.values))
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range entries {
			p := truth.positions[random.IntN(len(truth.positions))]
			right, _ := truth.probe(p)
			wrong := slices.DeleteFunc([]game.Value{
				draw,
				{Result: game.Win, Plies: right.Plies}, {Result: game.Win, Plies: right.Plies + 1}, {Result: game.Win, Plies: right.Plies + 2},
				{Result: game.Loss, Plies: right.Plies}, {Result: right.Result, Plies: right.Plies - 2}, {Result: right.Result, Plies: right.Plies + 2},
			}, func(v game.Value) bool { return v == right })
			v := wrong[random.IntN(len(wrong))]
			_, err := referee.Check(t.Context(), m, changed(truth.probe, p, v, nil), oracle.CheckOptions{})
			if _, ok := errors.AsType[*oracle.Flaw](err); !ok {
				t.Errorf("%s changed from %v to %v: Check = %v, want a flaw", referee.Rules().FEN(p), right, v, err)
			}
		}
	}
}

func TestCheckRejectsFalseWinsThatSupportEachOther(t *testing.T) {
	whiteWins := func(p game.Position) (game.Value, error) {
		if p.Turn() == game.White {
			return game.Value{Result: game.Win, Plies: 3}, nil
		}
		return game.Value{Result: game.Loss, Plies: 2}, nil
	}
	if _, err := oracle.New(game.Chess()).Check(t.Context(), material(t, "KvK"), whiteWins, oracle.CheckOptions{}); err == nil {
		t.Error("Check proves that a bare king wins")
	}
}

func TestCheckRejectsEntriesThatAreNoValues(t *testing.T) {
	referee := oracle.New(game.Chess())
	p := position(t, game.Chess(), "8/8/8/3k4/8/8/8/K7 b") // in a sub-ending
	damaged := errors.New("damaged")
	tests := []struct {
		value game.Value
		err   error
		want  string
	}{
		{game.Value{}, nil, "has no value"},
		{draw, damaged, "cannot be probed: damaged"},
		{game.Value{Result: game.Draw, Plies: 1}, nil, "malformed"},
		{game.Value{Result: game.Win, Plies: -1}, nil, "malformed"},
		{game.Value{Result: game.Loss, Plies: 1 << 30}, nil, "malformed"},
		{game.Value{Result: 9}, nil, "malformed"},
	}
	for _, test := range tests {
		_, err := referee.Check(t.Context(), material(t, "KNvK"), changed(allDraws, p, test.value, test.err), oracle.CheckOptions{})
		flaw, ok := errors.AsType[*oracle.Flaw](err)
		if !ok || flaw.Position != p || flaw.Stored != test.value || errors.Unwrap(err) != test.err || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with the entry %+v, %v: Check = %v, want a flaw there that says %q", test.value, test.err, err, test.want)
		}
	}
}

// With pawns that never leave the ranks 2 to 4, nobody is ever mated.
func TestCheckCoversEnPassant(t *testing.T) {
	if testing.Short() {
		t.Skip("proves an ending of four men")
	}
	rules := variant(t, "promotionPieceTypes = -", "promotionRegionWhite = *5 *6 *7 *8", "promotionRegionBlack = *1 *2 *5 *6 *7")
	referee, m := oracle.New(rules), material(t, "KPvKP")
	var want int64
	for kings := range referee.Positions(material(t, "KvK")) {
		for file := range 7 {
			for _, files := range [][2]int{{file, file + 1}, {file + 1, file}} {
				step := game.Move{From: game.SquareAt(files[0], 1), To: game.SquareAt(files[0], 3)}
				p, err := game.NewPosition(kings.Turn(), kings.Man(0), kings.Man(1),
					game.Man{Color: game.White, Kind: game.Pawn, Square: step.To},
					game.Man{Color: game.Black, Kind: game.Pawn, Square: game.SquareAt(files[1], 3)})
				if err == nil && referee.Legal(p.WithEnPassant(step)) == nil {
					want++
				}
			}
		}
	}
	proof, err := referee.Check(t.Context(), m, allDraws, oracle.CheckOptions{})
	if err != nil || proof.EnPassant != want || want == 0 {
		t.Errorf("Check = %+v, %v; want %d positions with en passant", proof, err, want)
	}
	p := position(t, rules, "8/8/7k/8/1pP5/8/8/K7 b - c3")
	_, err = referee.Check(t.Context(), m, changed(allDraws, p, game.Value{Result: game.Loss, Plies: 8}, nil), oracle.CheckOptions{})
	if flaw, ok := errors.AsType[*oracle.Flaw](err); !ok || rules.FEN(flaw.Position) != "8/8/7k/8/1p6/8/2P5/K7 w - -" {
		t.Errorf("Check = %v, want a flaw before the double step", err)
	}
}

func TestCheckReportsTheSameFlawOnAnyThreads(t *testing.T) {
	referee := oracle.New(game.Chess())
	var first string
	for _, threads := range []int{1, 2, 3, 8} {
		_, err := referee.Check(t.Context(), material(t, "KQvK"), allDraws, oracle.CheckOptions{Threads: threads})
		if err == nil || threads > 1 && err.Error() != first {
			t.Fatalf("Check on %d threads = %v, and on one %s", threads, err, first)
		}
		first = err.Error()
	}
}

func TestCheckReportsProgressAndStops(t *testing.T) {
	referee := oracle.New(game.Chess())
	var done, total int
	options := oracle.CheckOptions{Progress: func(d, t int) { done, total = d, t }}
	if _, err := referee.Check(t.Context(), material(t, "KvK"), allDraws, options); err != nil || done == 0 || done != total {
		t.Errorf("Check = %v, after progress of %d in %d", err, done, total)
	}
	ctx, cancel := context.WithCancel(t.Context())
	options.Progress = func(int, int) { cancel() }
	if _, err := referee.Check(ctx, material(t, "KBBvKN"), allDraws, options); err != context.Canceled {
		t.Errorf("Check = %v, want %v", err, context.Canceled)
	}
}

func TestCheckRefusesUnknownMen(t *testing.T) {
	for _, m := range []game.Material{{}, material(t, "KAvK")} {
		if _, err := oracle.New(game.Chess()).Check(t.Context(), m, allDraws, oracle.CheckOptions{}); err == nil {
			t.Errorf("Check proves %q", m)
		}
	}
}

// BenchmarkCheck measures the checker alone, with a probe that costs nothing.
func BenchmarkCheck(b *testing.B) {
	referee, m := oracle.New(game.Chess()), material(b, "KBvK")
	for b.Loop() {
		if _, err := referee.Check(b.Context(), m, allDraws, oracle.CheckOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}
