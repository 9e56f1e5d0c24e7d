package agreement

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// faults wrap the real solvers. Each is handed a right answer, and may spoil it.
type faults struct {
	stored, found           func(game.Position, game.Value) (game.Value, error)
	retroMoves, searchMoves func(game.Position, []game.Move) ([]game.Move, error)
}

func spoil[T any](fault func(game.Position, T) (T, error), p game.Position, right T, err error) (T, error) {
	if fault == nil || err != nil {
		return right, err
	}
	return fault(p, right)
}

func faulty(right solver.Solver, value func(game.Position, game.Value) (game.Value, error), moves func(game.Position, []game.Move) ([]game.Move, error)) solver.Solver {
	s := right
	s.Solve = func(ctx context.Context, p game.Position) (game.Value, error) {
		v, err := right.Solve(ctx, p)
		return spoil(value, p, v, err)
	}
	s.Moves = func(p game.Position) ([]game.Move, error) {
		list, err := right.Moves(p)
		return spoil(moves, p, list, err)
	}
	return s
}

func (f *faults) plant(v *Verifier) {
	v.newSolvers = func(budget minimax.Options) *Solvers {
		s := SolversOf(v.tables, budget)
		s.All[0], s.All[1] = faulty(s.All[0], f.stored, f.retroMoves), faulty(s.All[1], f.found, f.searchMoves)
		return s
	}
}

// smallPawn makes a small ending of KPvK.
var smallPawn = []string{"promotionRegionWhite = *3 *4 *5 *6 *7 *8", "promotionPieceTypes = -"}

// Tables of other rules stand for faulty ones.
func TestCheckerFindsAWrongTable(t *testing.T) {
	v := NewVerifier(changedChess(t, smallPawn...), retro.Options{}, Options{})
	v.tables.Tablebase = retro.New(changedChess(t, append(smallPawn, "stalemateValue = loss")...), retro.Options{})
	r := v.newRun(parseMaterial(t, "KPvK"))
	if err := r.proveTables(t.Context()); err != nil || r.report.Agree() || r.report.Table.Disagreement.FEN == "" {
		t.Errorf("got %v and %+v, want a flaw at some position", err, r.report.Table)
	}
}

func parseMaterial(tb testing.TB, name string) game.Material {
	tb.Helper()
	m, err := game.ParseMaterial(name)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func changedChess(tb testing.TB, lines ...string) *game.Rules {
	tb.Helper()
	rules, err := game.ParseRules("test.ini", []byte("[test:chess]\n"+strings.Join(lines, "\n")), "")
	if err != nil {
		tb.Fatal(err)
	}
	return rules
}

func TestEachComparisonCanFail(t *testing.T) {
	rules := game.Chess()
	at, err := rules.ParseFEN("8/8/8/3k4/8/8/8/K7 w")
	if err != nil {
		t.Fatal(err)
	}
	value := func(wrong game.Value, err error) func(game.Position, game.Value) (game.Value, error) {
		return func(p game.Position, right game.Value) (game.Value, error) {
			if p == at {
				return wrong, err
			}
			return right, nil
		}
	}
	moves := func(change func([]game.Move) []game.Move, err error) func(game.Position, []game.Move) ([]game.Move, error) {
		return func(p game.Position, right []game.Move) ([]game.Move, error) {
			if p == at {
				return change(right), err
			}
			return right, nil
		}
	}
	var (
		broken  = errors.New("broken")
		draw    = game.Value{Result: game.Draw}
		loss    = game.Value{Result: game.Loss, Plies: 2}
		same    = func(m []game.Move) []game.Move { return m }
		missing = func(m []game.Move) []game.Move { return m[1:] }
		twice   = func(m []game.Move) []game.Move { return append(m, m[0]) }
	)
	tests := []struct {
		name   string
		faults faults
		want   string // the comparisons that fail
	}{
		{"no fault", faults{}, ""},
		{"a wrong entry", faults{stored: value(loss, nil)}, "values"},
		{"a failing probe", faults{stored: value(draw, broken)}, "values"},
		{"a wrong search", faults{found: value(loss, nil)}, "values"},
		{"a wrong distance", faults{found: value(game.Value{Result: game.Draw, Plies: 1}, nil)}, "values"},
		{"a search that gives up", faults{found: value(game.Value{}, nil)}, "values"},
		{"a failing search", faults{found: value(draw, broken)}, "values"},
		{"retro misses a move", faults{retroMoves: moves(missing, nil)}, "moves library"},
		{"retro refuses a position", faults{retroMoves: moves(same, broken)}, "moves library"},
		{"minimax repeats a move", faults{searchMoves: moves(twice, nil)}, "moves library"},
		{"minimax refuses a position", faults{searchMoves: moves(same, broken)}, "moves library"},
	}
	for _, test := range tests {
		v := NewVerifier(rules, retro.Options{}, Options{})
		test.faults.plant(v)
		report, err := v.Ending(t.Context(), parseMaterial(t, "KvK"), nil)
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		var failed []string
		for i, c := range []Comparison{report.Table, report.Values, *report.Moves, *report.Library} {
			if c.Disagreement == nil {
				continue
			}
			failed = append(failed, []string{"table", "values", "moves", "library"}[i])
			if i > 0 && (c.Wrong != 1 || c.Disagreement.FEN != rules.FEN(at)) {
				t.Errorf("%s: %d wrong, the first %+v; want one, at %s", test.name, c.Wrong, c.Disagreement, rules.FEN(at))
			}
		}
		if got := strings.Join(failed, " "); got != test.want || report.Agree() != (test.want == "") {
			t.Errorf("%s: %q fail and Agree is %t; want %q to fail", test.name, got, report.Agree(), test.want)
		}
	}
}

// Here retro's pawn captures diagonally, against the rules.
func TestLibraryJudgesWithinItsScope(t *testing.T) {
	v := NewVerifier(changedChess(t, append(smallPawn, "customPiece1 = p:fW", "pawnTypes = p")...), retro.Options{}, Options{})
	v.tables.Tablebase = retro.New(changedChess(t, smallPawn...), retro.Options{})
	r := v.newRun(parseMaterial(t, "KPvK"))
	if err := r.compareMoves(t.Context()); err != nil {
		t.Fatal(err)
	}
	report := r.report
	library := report.Library
	if len(library.Skipped) != 1 || len(library.Partial) != 1 || library.Compared+library.Skipped[0].Positions != report.Moves.Compared {
		t.Errorf("the library's counts are %+v, of %d positions", library, report.Moves.Compared)
	}
	if library.Wrong >= report.Moves.Wrong {
		t.Errorf("the library finds %d wrong and the referee %d; want fewer, as the pawn's attacks are out of its scope", library.Wrong, report.Moves.Wrong)
	}
}

// twoPawns makes a small ending of KPvKP.
var twoPawns = []string{
	"promotionPieceTypes = -", "stalemateValue = loss", "promotionRegionWhite = *5 *6 *7 *8", "promotionRegionBlack = *1 *2 *5 *6 *7",
}

// The checker lists the positions by itself, so its count is a check on ours.
func TestSweepMeetsEveryPosition(t *testing.T) {
	if testing.Short() {
		t.Skip("searches an ending of four men")
	}
	v, m := NewVerifier(changedChess(t, twoPawns...), retro.Options{}, Options{All: true}), parseMaterial(t, "KPvKP")
	r := v.newRun(m)
	proof, err := v.tables.Prove(t.Context(), m, nil)
	if err := cmp.Or(err, r.compareValues(t.Context())); err != nil {
		t.Fatal(err)
	}
	want := proof.EnPassant
	for _, side := range proof.Sides {
		want += side.Wins + side.Draws + side.Losses
	}
	if got := r.report.Values; got.Compared != want || got.Wrong != 0 || got.Skipped != nil || proof.EnPassant == 0 {
		t.Errorf("got %+v, want %d positions that agree, %d of them with a capture en passant", got, want, proof.EnPassant)
	}
}

func TestSweepFindsAWrongTable(t *testing.T) {
	v := NewVerifier(changedChess(t, smallPawn...), retro.Options{}, Options{})
	v.tables.Tablebase = retro.New(changedChess(t, append(smallPawn, "stalemateValue = loss")...), retro.Options{})
	r := v.newRun(parseMaterial(t, "KPvK"))
	if err := r.compareSwept(t.Context(), r.metrics[0], func(int, int) {}); err != nil || r.report.Values.Wrong == 0 || r.report.Values.Disagreement.FEN == "" {
		t.Errorf("got %v and %+v, want a disagreement at some position", err, r.report.Values)
	}
}

// A short limit makes most races of the kings cursed. Tables of another goal stand
// for faulty ones.
func TestClocksAreCompared(t *testing.T) {
	racingTo := func(goal string) *game.Rules {
		return changedChess(t, "flagPiece = k", "flagRegionWhite = d4", "flagRegionBlack = "+goal, "nMoveRule = 2")
	}
	for goal, right := range map[string]bool{"d4": true, "e4": false} {
		for _, swept := range []bool{false, true} {
			v := NewVerifier(racingTo("d4"), retro.Options{}, Options{DTZ: true})
			v.tables.DTZ().Tablebase = retro.New(racingTo(goal), retro.Options{}).DTZ()
			r := v.newRun(parseMaterial(t, "KvK"))
			compare := r.compareEach
			if swept {
				compare = r.compareSwept
			}
			err := compare(t.Context(), r.metrics[1], func(int, int) {})
			if got := r.report.DTZ.Values; err != nil || r.report.Agree() != right || got.Compared == 0 || got.Skipped != nil {
				t.Errorf("with tables for %s, swept %t: got %v and %+v", goal, swept, err, got)
			}
		}
	}
}

func TestSweepKeepsToItsMemory(t *testing.T) {
	v := NewVerifier(game.Chess(), retro.Options{}, Options{All: true, Memory: 1 << 20})
	r := v.newRun(parseMaterial(t, "KRvK"))
	if err := r.compareValues(t.Context()); err != nil || !r.report.Agree() || r.report.Values.Compared != 399_112 {
		t.Errorf("got %v and %+v, want every position of three men", err, r.report.Values)
	}
	r = v.newRun(parseMaterial(t, "KBvKN"))
	if err := r.compareValues(t.Context()); err == nil || !strings.Contains(err.Error(), "cannot hold KBvKN") {
		t.Errorf("got the error %v, want a refusal", err)
	}
}

func TestRangesText(t *testing.T) {
	for want, numbers := range map[string][]int{"none": nil, "4": {4}, "0-2, 5, 7-8": {0, 1, 2, 5, 7, 8}} {
		if got := rangesText(numbers); got != want {
			t.Errorf("%v: got %q, want %q", numbers, got, want)
		}
	}
}

func TestSampledEnding(t *testing.T) {
	if testing.Short() {
		t.Skip("proves an ending of four men")
	}
	var done, total int
	v := NewVerifier(changedChess(t, twoPawns...), retro.Options{}, Options{})
	(&faults{
		found: func(p game.Position, v game.Value) (game.Value, error) {
			if v.Result == game.Win {
				v.Plies += 2
			}
			return v, nil
		},
		searchMoves: func(p game.Position, moves []game.Move) ([]game.Move, error) {
			if last, ok := p.EnPassant(); ok {
				moves = slices.DeleteFunc(moves, func(m game.Move) bool { return m.To == (last.From+last.To)/2 })
			}
			return moves, nil
		},
	}).plant(v)
	report, err := v.Ending(t.Context(), parseMaterial(t, "KPvKP"), func(d, t int) { done, total = d, t })
	if err != nil {
		t.Fatal(err)
	}
	if report.Exhaustive || report.Table.Disagreement != nil || report.Table.Compared < 1_000_000 || done != total {
		t.Errorf("the report is %+v, after progress of %d in %d; want a proved table", report, done, total)
	}
	if report.Values.Wrong == 0 || len(report.Values.Skipped) != 1 {
		t.Errorf("the values give %+v; want wrong distances, and some unknown", report.Values)
	}
	if reach := report.Values.Reach; !slices.Contains(reach.Plies, 1) || !slices.IsSorted(reach.Plies) {
		t.Errorf("the search reached %+v, want the shortest wins among them", reach)
	}
	if report.Moves.Wrong == 0 {
		t.Error("the sample misses a search without en passant")
	}
}

func TestEndingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	verifier := NewVerifier(game.Chess(), retro.Options{}, Options{})
	(&faults{found: func(_ game.Position, v game.Value) (game.Value, error) { cancel(); return v, nil }}).plant(verifier)
	if report, err := verifier.Ending(ctx, parseMaterial(t, "KQvK"), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("verify = %+v, %v; want %v", report, err, context.Canceled)
	}
}

func BenchmarkEnding(b *testing.B) {
	for name, rules := range map[string]*game.Rules{"KPvK": game.Forward(), "KQvKR": game.Chess()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if report, err := NewVerifier(rules, retro.Options{}, Options{}).Ending(b.Context(), parseMaterial(b, name), nil); err != nil || !report.Agree() {
					b.Fatal(report, err)
				}
			}
		})
	}
}
