package compare

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

func variant(t testing.TB, heading, settings string) *game.Rules {
	t.Helper()
	rules, err := game.ParseRules("test", []byte("["+heading+"]\n"+settings), "")
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func materialOf(t testing.TB, name string) game.Material {
	t.Helper()
	m, err := game.ParseMaterial(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func compared(t testing.TB, material string, a, b *game.Rules) *Report {
	t.Helper()
	r, err := Run(t.Context(), materialOf(t, material), a, b, retro.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// figures are all the numbers of a report. A change has its count, and the plies
// of its simplest and its deepest example.
type figures struct {
	Common, OnlyA, OnlyB, Changed, Faster, Slower int64
	Changes                                       map[[2]Outcome][3]int64
}

func figuresOf(r *Report) figures {
	f := figures{r.Common, r.OnlyA, r.OnlyB, r.Changed, r.Faster, r.Slower, map[[2]Outcome][3]int64{}}
	plies := func(e Example) int64 { return int64(len(e.A.Line) + len(e.B.Line)) }
	for _, c := range r.Changes {
		f.Changes[[2]Outcome{c.From, c.To}] = [3]int64{c.Count, plies(c.Simplest), plies(c.Deepest)}
	}
	return f
}

// countPlainly visits the referee's positions one by one, with no symmetry.
func countPlainly(r *Report) figures {
	f := figures{Changes: map[[2]Outcome][3]int64{}}
	for p := range r.endings[0].referee.Positions(r.material) {
		a, _ := r.endings[0].table.Probe(p)
		b, err := r.endings[1].table.Probe(p)
		switch {
		case err != nil:
			f.OnlyA++
			continue
		case a.Result != b.Result:
			f.Changed++
			key, plies := [2]Outcome{outcomeOf(p.Turn(), a.Result), outcomeOf(p.Turn(), b.Result)}, int64(a.Plies+b.Plies)
			c, seen := f.Changes[key]
			if !seen {
				c[1] = plies
			}
			f.Changes[key] = [3]int64{c[0] + 1, min(c[1], plies), max(c[2], plies)}
		case b.Plies < a.Plies:
			f.Faster++
		case b.Plies > a.Plies:
			f.Slower++
		}
		f.Common++
	}
	f.OnlyB = r.endings[1].legalPositions() - f.Common
	return f
}

func TestAgainstPlainCount(t *testing.T) {
	for _, test := range []struct{ name, material, settings string }{
		{"eight symmetries", "KRvK", "customPiece1 = r:R2"},
		{"turns only", "KvKR", "customPiece1 = r:KhrN"},
		{"one diagonal", "KQvK", "customPiece1 = q:WflB"},
		{"lopsided promotion", "KPvK", "customPiece1 = x:KrR\npromotionPieceTypes = x"},
		{"lopsided zone", "KvKP", "doubleStepRegionBlack = a7 b7\npromotionRank = 7\nstalemateValue = win"},
		{"bare kings", "KvK", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			if testing.Short() && test.name != "lopsided zone" {
				t.Skip("one case will do under -short")
			}
			r := compared(t, test.material, game.Chess(), variant(t, "b:chess", test.settings))
			if diff := cmp.Diff(countPlainly(r), figuresOf(r)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestHistogramsCountEveryPosition(t *testing.T) {
	histograms := compared(t, "KPvK", game.Chess(), game.Forward()).histograms()
	want := []count{{"250,416", "wins for White"}, {"82,496", "draws"}, {"0", "wins for Black"}}
	if diff := cmp.Diff(want, histograms[1].Totals); diff != "" {
		t.Errorf("the totals (-want +got):\n%s", diff)
	}
	if last := histograms[1].Bars[30]; last.Plies != "60–61" || last.White == "0" || histograms[0].Bars[30].White != "0" {
		t.Errorf("the last bar is %+v", last)
	}
}

func TestNoChange(t *testing.T) {
	var text strings.Builder
	compared(t, "KvK", game.Chess(), game.Chess()).Print(&text)
	for _, want := range []string{"7,224 legal under both", "0 legal only under chess (B)", "0 results change"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in\n%s", want, &text)
		}
	}
}

func TestDifferenceStopsWhenCanceled(t *testing.T) {
	r := compared(t, "KRvK", game.Chess(), game.Forward())
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := differenceOf(ctx, r.material, r.endings, func(int, int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkDifference(b *testing.B) {
	r := compared(b, "KPvKP", game.Chess(), game.Forward())
	for b.Loop() {
		if _, err := differenceOf(b.Context(), r.material, r.endings, nil); err != nil {
			b.Fatal(err)
		}
	}
}
