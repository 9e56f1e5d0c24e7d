package agreement_test

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

const (
	sample   = "a6 a2 a4 b" // the king may go to a3 under chess, and to b3 under forward
	divisive = "a1 b2 b3 b" // lost under forward, and drawn under chess
)

func position(t *testing.T, text string) game.Position {
	t.Helper()
	p, err := contest.ParsePosition(text)
	if err != nil {
		if p, err = game.Chess().ParseFEN(text); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

// A solver with other rules stands for a faulty one.
func withFaultyTables() *agreement.Solvers {
	p := agreement.NewSolvers(game.Forward())
	p.Tables.Tablebase = retro.New(game.Chess(), retro.Options{})
	return p
}

func withOtherSearch(rules, other *game.Rules) *agreement.Solvers {
	p := agreement.NewSolvers(rules)
	p.All[1] = solver.OfSearch(minimax.New(other, minimax.Options{}))
	return p
}

func TestEachComparisonCanFail(t *testing.T) {
	ctx, moves, value := t.Context(), position(t, sample), position(t, divisive)
	second := func(_ any, err error) error { return err }
	for name, test := range map[string]struct {
		err  error
		want agreement.Topic
	}{
		"solvers":    {second(withOtherSearch(game.Forward(), game.Chess()).CompareValues(ctx, value)), agreement.Value},
		"successors": {withFaultyTables().CompareSuccessors(ctx, position(t, "a1 a2 a3 b")), agreement.Value},
		"history":    {second(withFaultyTables().CompareHistory(ctx, value, nil)), agreement.Value},
		"retro":      {withFaultyTables().CompareMoves(moves), agreement.Moves},
		"minimax":    {withOtherSearch(game.Forward(), game.Chess()).CompareMoves(moves), agreement.Moves},
		"library":    {second(withOtherSearch(game.Chess(), game.Forward()).CompareLibrary(moves)), agreement.Moves},
	} {
		if d, ok := errors.AsType[*agreement.Disagreement](test.err); !ok || d.Topic != test.want {
			t.Errorf("%s: got %v, want a disagreement on %s", name, test.err, test.want)
		}
	}
}

func TestUnknownIsWrongOnlyWithoutABudget(t *testing.T) {
	deep, shallow := position(t, "h6 b2 g8 b"), minimax.Options{MaxPlies: 3}
	p := agreement.NewSolvers(game.Forward())
	if _, err := p.Restart(shallow).CompareValues(t.Context(), deep); err != nil {
		t.Error(err)
	}
	p.All[1] = solver.OfSearch(minimax.New(game.Forward(), shallow))
	if _, err := p.CompareValues(t.Context(), deep); err == nil {
		t.Error("a search that gave up on three men passed")
	}
}

func TestSettleOutvotesAFaultySolver(t *testing.T) {
	q, err := withFaultyTables().Settle(t.Context(), agreement.Query{Topic: agreement.Moves, Position: position(t, sample)})
	if err != nil || notation.MoveList(q.Moves) != "moves a4b3 a4b4" {
		t.Errorf("got %q, %v", q.Moves, err)
	}
	if testing.Short() {
		return
	}
	harsh, err := game.ParseRules("harsh.ini", []byte("[harsh:chess]\nstalemateValue = loss"), "")
	if err != nil {
		t.Fatal(err)
	}
	p := agreement.NewSolvers(game.Chess())
	p.Tables.Tablebase = retro.New(harsh, retro.Options{})
	q, err = p.Settle(t.Context(), agreement.Query{Position: position(t, "k7/3N4/1K6/8/8/8/8/8 b")})
	if err != nil || q.Right.Result != game.Draw {
		t.Errorf("got %v, %v; want a stalemate to be a draw", q.Right, err)
	}
}

func TestRecount(t *testing.T) {
	const (
		mateIn3     = "k7/8/2K5/8/8/8/8/7R w" // by Kb6 or Kc7
		afterKb6    = "k7/8/1K6/8/8/8/8/7R b"
		afterKc7    = "k7/2K5/8/8/8/8/8/7R b"
		afterKb6Kb8 = "1k6/8/1K6/8/8/8/8/7R w"
	)
	for _, test := range []struct {
		position string
		history  []string
		want     string
	}{
		{mateIn3, nil, "win in 3 plies"},
		{mateIn3, []string{afterKb6, afterKc7}, "win in 3 plies"},
		{mateIn3, []string{afterKb6, afterKb6}, "win in 3 plies"},
		{mateIn3, []string{afterKb6, afterKb6, afterKc7, afterKc7}, "win in 5 plies"},
		{mateIn3, []string{mateIn3, mateIn3}, "draw"},
		{afterKb6, []string{afterKb6Kb8, afterKb6Kb8}, "draw"},
		{"8/8/8/4k3/8/8/8/KR6 w", nil, "unknown"},
	} {
		var history []game.Position
		for _, fen := range test.history {
			history = append(history, position(t, fen))
		}
		got, _, err := agreement.NewSolvers(game.Chess()).Recount(t.Context(), position(t, test.position), history)
		if err != nil || got.String() != test.want {
			t.Errorf("%s after %q: got %v, %v; want %s", test.position, test.history, got, err, test.want)
		}
	}
}

// A third strategy is one line. This one knows only results, and calls each a draw.
func TestAThirdStrategyTakesPart(t *testing.T) {
	drawn := solver.Solver{Name: "drawn", Solve: func(context.Context, game.Position) (game.Value, error) { return game.Value{Result: game.Draw}, nil }}
	defer func(before []solver.Strategy) { solver.Strategies = before }(solver.Strategies)
	solver.Strategies = append(slices.Clip(solver.Strategies), func(*solver.Tables, minimax.Options) solver.Solver { return drawn })

	ctx, solvers := t.Context(), agreement.NewSolvers(game.Chess())
	draw, win := position(t, "a1 b2 b3 b"), position(t, "k7/8/1K6/8/8/8/8/7R w")
	checks, err := solvers.Confirm(ctx, game.Material{}, 1, func(int) agreement.Query {
		return agreement.Query{Position: draw, Right: game.Value{Result: game.Draw}}
	})
	if err != nil || !slices.Contains(checks, "drawn") {
		t.Errorf("a draw is confirmed by %q, %v", checks, err)
	}
	if _, err := solvers.CompareValues(ctx, win); err == nil || !strings.Contains(err.Error(), "drawn: draw") {
		t.Errorf("a win gives %v, want the third strategy to differ", err)
	}
	opinions, err := solvers.Opinions(ctx, []agreement.Query{{Position: win, Right: game.Value{Result: game.Win, Plies: 1}}})
	if i := slices.IndexFunc(opinions, func(o harness.Opinion) bool { return o.Status != harness.Agree }); err != nil || i < 0 || opinions[i].Solver != "drawn" {
		t.Errorf("a record gives %+v, %v", opinions, err)
	}
	if _, err := solvers.CompareClocks(ctx, win); cmp.Or(err, solvers.CompareMoves(win)) != nil {
		t.Error("it was asked for a clock or for moves, which it does not give")
	}
}

func TestOnlyALargeSearchMayGiveUp(t *testing.T) {
	for fen, want := range map[string]harness.Status{"8/8/8/4k3/8/8/8/KRR5 w": harness.Unknown, "8/8/8/4k3/8/8/8/KR6 w": harness.Disagree} {
		solvers := agreement.NewSolvers(game.Chess())
		solvers.All[1] = solver.OfSearch(minimax.New(game.Chess(), minimax.Options{MaxPlies: 2}))
		opinions, err := solvers.Opinions(t.Context(), []agreement.Query{{Position: position(t, fen), Right: game.Value{Result: game.Win}}})
		if err != nil || opinions[2].Solver != solver.Minimax || opinions[2].Status != want {
			t.Errorf("%s: got %+v, %v; want %s", fen, opinions, err, want)
		}
	}
}
