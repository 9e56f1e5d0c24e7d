package ending

import (
	"errors"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

func changedChess(lines string) *game.Rules {
	return must(game.ParseRules("test.ini", []byte("[test:chess]\n"+lines), ""))
}

// A solver with other rules stands for a faulty one.
func TestConfirmBelievesNoSolverAlone(t *testing.T) {
	sound, faulty := game.Chess(), changedChess("stalemateValue = loss")
	stalemate := must(sound.ParseFEN("k7/3N4/1K6/8/8/8/8/8 b"))
	for name, test := range map[string]struct {
		tables, search *game.Rules
		right          game.Result
		want           error
	}{
		"all is well":        {sound, sound, game.Draw, nil},
		"a wrong table":      {faulty, sound, game.Draw, solver.ErrFault},
		"a wrong search":     {sound, faulty, game.Draw, solver.ErrFault},
		"both wrong alike":   {faulty, faulty, game.Draw, solver.ErrFault},
		"the query is wrong": {sound, sound, game.Win, harness.ErrRefuted},
	} {
		e := must(Open(problem.Spec{Name: "KNvK", Rules: sound}))
		e.Tables.Tablebase = retro.New(test.tables, retro.Options{})
		e.Solvers().All[1] = solver.OfSearch(minimax.New(test.search, minimax.Options{}))
		checks, err := e.Confirm(t.Context(), []Query{{stalemate, game.Value{Result: test.right}}})
		if !errors.Is(err, test.want) || err == nil && !slices.Equal(checks, []string{"retro", "minimax", "table-checker"}) {
			t.Errorf("%s: got %q and %v, want %v", name, checks, err, test.want)
		}
	}
}
