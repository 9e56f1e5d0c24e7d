package agreement_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/oracle"
)

func targetNamed(name string) agreement.Target {
	return agreement.Targets[slices.IndexFunc(agreement.Targets, func(t agreement.Target) bool { return t.Name == name })]
}

// firstRecord gives a target a fault, and records the first noise that shows it.
func firstRecord(t *testing.T, name string, faulty func(*agreement.Solvers, agreement.Query) error) record.Record {
	t.Helper()
	target := targetNamed(name)
	plan := target.Light[0]
	plan.Name, plan.Holds = "", func(_ context.Context, solvers *agreement.Solvers, q agreement.Query) error {
		return faulty(solvers, q)
	}
	target.Light, target.Costly = []agreement.Plan{plan}, nil
	for seed := range uint64(100) {
		r, err := target.Record(t.Context(), positions.Noise(seed, agreement.InputBytes), time.Hour)
		if errors.Is(err, agreement.ErrPasses) {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		if _, err := r.Save(t.TempDir()); err != nil {
			t.Fatal(err)
		}
		return r
	}
	t.Fatal("no input fails")
	return record.Record{}
}

func TestShrinkingKeepsTheKindOfFailure(t *testing.T) {
	r := firstRecord(t, "FuzzOneMemo", func(solvers *agreement.Solvers, q agreement.Query) error {
		switch value, _ := solvers.Tables.Probe(t.Context(), q.Position); {
		case value.Plies >= 9:
			return &agreement.Disagreement{Topic: agreement.Value, Position: q.Position, Answers: []agreement.Answer{{Solver: "mine", Text: "draw"}}}
		case q.Position.Len() == 2:
			panic("another fault, which would be smaller")
		}
		return nil
	})
	if q := firstQuery(t, r); len(r.Entries) != 1 || q.Right != (game.Value{Result: game.Win, Plies: 9}) || r.Entries[0].Answers[0].Solver != "mine" {
		t.Errorf("got\n%s", r.Format())
	}
}

func TestInventedRulesShrink(t *testing.T) {
	r := firstRecord(t, "FuzzInventedMoves", func(solvers *agreement.Solvers, _ agreement.Query) error {
		if solvers.Rules.Stalemate() == game.Win {
			panic("stalemate")
		}
		return nil
	})
	plainest := positions.InventRules(positions.NewSource(nil)).Definition()
	otherRules := strings.Replace(r.Rules.Definition, "stalemateValue = win\n", "", 1)
	if q := firstQuery(t, r); otherRules != plainest || q.Position.Len() != 2 || q.Topic != agreement.Moves || r.Entries[0].Answers[0].Text != "panic: stalemate" {
		t.Errorf("got\n%s", r.Format())
	}
}

func TestHistoriesShrink(t *testing.T) {
	r := firstRecord(t, "FuzzHistories", func(_ *agreement.Solvers, q agreement.Query) error {
		if positions.Occurrences(q.History, q.Position) > 0 {
			return errors.New("a second occurrence")
		}
		return nil
	})
	if q := firstQuery(t, r); len(r.Entries) != 1 || len(q.History) != 4 || q.History[0] != q.Position {
		t.Errorf("got\n%s", r.Format())
	}
}

func TestSeedsDecodeToTheirRecords(t *testing.T) {
	r, err := record.Read("r", strings.NewReader(
		"crosscheck record 1\nkind: found\nproblem: kpk\nrules: chess\nquery: h6 b2 g8 b\nright: draw\nend"))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"FuzzSolversAgree", "FuzzOneMemo", "FuzzLibraryAgrees"} {
		seeds := targetNamed(name).Seeds(r)
		if len(seeds) != 1 {
			t.Fatalf("%s has %d seeds", name, len(seeds))
		}
		series, err := targetNamed(name).Decode(t.Context(), seeds[0])
		asked := harness.Map(series.Queries, series.Problem.Query)
		if err != nil || series.Problem.Rules.Name != "chess" || !slices.Contains(asked, "6k1/8/7K/8/8/8/1P6/8 b - -") {
			t.Errorf("under %v, %s asks %q (%v)", series.Problem.Rules, name, asked, err)
		}
	}
}

func firstQuery(t *testing.T, r record.Record) agreement.Query {
	rules, err := notation.RulesOf(r)
	if err != nil {
		t.Fatal(err)
	}
	queries, err := agreement.Recall(oracle.New(rules), r)
	if err != nil {
		t.Fatal(err)
	}
	return queries[0]
}
