package ending

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/solver"
)

func TestTestsReachTheRarePositions(t *testing.T) {
	e := must(Open(problem.Spec{Name: "KPvKP", Rules: game.Chess()}))
	referee, probe := e.Tables.Referee, solver.ProbeOf(t.Context(), e.Tables)
	tests, _, err := e.Tests(t.Context(), rand.New(rand.NewPCG(1, 0)))
	if err != nil {
		t.Fatal(err)
	}
	for name, holds := range map[string]func(Query) bool{
		"deepest":   func(q Query) bool { return q.Right.Plies == 66 },
		"stalemate": func(q Query) bool { return len(referee.Moves(q.Position)) == 0 && q.Right.Result == game.Draw },
		"en-passant": func(q Query) bool {
			return len(referee.Moves(q.Position)) > len(referee.Moves(q.Position.WithEnPassant(game.Move{})))
		},
		"zugzwang": func(q Query) bool {
			passed := must(game.NewPosition(q.Position.Turn().Other(), slices.Collect(q.Position.Men())...))
			theirs := must(probe(passed)).Result
			return q.Right.Result == game.Loss && theirs != game.Win || q.Right.Result == game.Draw && theirs == game.Loss
		},
		"underpromotion": func(q Query) bool {
			kept := make(map[game.Kind]bool)
			for _, choice := range must(solver.Rank(referee, q.Position, probe)) {
				kept[choice.Move.Promotion] = kept[choice.Move.Promotion] || choice.Value.Result == q.Right.Result
			}
			return !kept['Q'] && (kept['R'] || kept['B'] || kept['N'])
		},
	} {
		i := slices.IndexFunc(tests, func(test harness.Test[Query]) bool { return test.Name == name })
		if i < 0 || len(tests[i].Queries) == 0 {
			t.Fatalf("there is no test %s", name)
		}
		for _, q := range tests[i].Queries {
			if !holds(q) {
				t.Errorf("the test %s holds %s", name, e.Query(q))
			}
		}
	}
}
