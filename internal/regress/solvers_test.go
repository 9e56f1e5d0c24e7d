package regress

import (
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/verify"
	"github.com/crosscheck/crosscheck/minimax"
)

// A search that decides one query and not the next has not agreed with the record.
func TestSpentBudget(t *testing.T) {
	for _, test := range []struct {
		deep      string
		plies     int
		status    Status
		undecided []string
	}{
		{"8/8/8/4k3/8/8/8/KRR5 w", 13, Agree, []string{solver.Minimax}},
		{"8/8/8/4k3/8/8/8/KR6 w", 29, Disagree, nil}, // the default budget must decide three men
	} {
		file := record.File{Record: record.Record{Problem: record.Ending, Rules: game.Chess()}}
		r := replay{newResult(file), file.Record, verify.NewSolvers(file.Rules)}
		r.solvers.All[1].(solver.Search).SetOptions(minimax.Options{MaxPlies: 2})
		for fen, plies := range map[string]int{"k7/8/1K6/8/8/8/8/7R w": 1, test.deep: test.plies} {
			p, err := file.Rules.ParseFEN(fen)
			if err != nil {
				t.Fatal(err)
			}
			if err := r.askAboutPosition(t.Context(), record.Query{Position: p, Right: game.Value{Result: game.Win, Plies: plies}}); err != nil {
				t.Fatal(err)
			}
		}
		var report Report
		report.add(r.Result)
		if report.Status != test.status || !slices.Equal(r.Undecided, test.undecided) || !slices.Equal(r.Agreed, []string{solver.Retro, verify.Oracle}) {
			t.Errorf("%s: got %+v", test.deep, r.Result)
		}
	}
}
