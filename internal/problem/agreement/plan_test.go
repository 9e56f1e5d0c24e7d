package agreement

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/retro"
)

func (p Plan) label() string {
	label := p.Name
	if p.size == fourMen {
		label += "-large"
	}
	if p.pawns {
		label += "-pawns"
	}
	if p.penned {
		label += "-penned"
	}
	return label
}

// The files stop standing for what their names say if the plans change their order.
func TestTheSeedCorpusHasEveryPlan(t *testing.T) {
	target, lights, mostMen := Targets[0], make(map[int]bool), 0
	for i, plan := range target.Costly {
		seed, err := record.LoadCrasher(filepath.Join("../../../fuzz/testdata/fuzz", target.Name, plan.label()))
		if err != nil {
			t.Fatal(err)
		}
		if _, costly := target.Lighten(seed.Data); costly != i+1 {
			t.Errorf("the seed %s has another plan", plan.label())
		}
		lights[int(seed.Data[1])%len(target.Light)] = true
		bare := Target{Rules: target.Rules, Light: []Plan{plan}}
		bare.Light[0].queries = nil
		series, _ := bare.Decode(t.Context(), seed.Data)
		mostMen = max(mostMen, series.Queries[0].Position.Len())
	}
	if len(lights) < len(target.Light) || mostMen < 5 {
		t.Errorf("the seeds have %d of %d light plans, and tables of up to %d men", len(lights), len(target.Light), mostMen)
	}
}

func TestAChangedByteChangesLittle(t *testing.T) {
	target := Target{Rules: anyRules, Light: []Plan{{Property: SameMoves, size: noTables}}}
	const squares = 3 + positions.VariantBytes + menBytes + 1
	small, all := 0, 0
	for seed := range uint64(50) {
		data := positions.Noise(seed, InputBytes)
		before, _ := target.Decode(t.Context(), data)
		data[squares+seed%3]++
		after, _ := target.Decode(t.Context(), data)
		stayed := slices.DeleteFunc(slices.Collect(after.Queries[0].Position.Men()), func(m game.Man) bool {
			was, _ := before.Queries[0].Position.At(m.Square)
			return was != m
		})
		if all++; len(stayed) >= before.Queries[0].Position.Len()-1 && before.Problem.Rules.Text == after.Problem.Rules.Text {
			small++
		}
	}
	if small < all*3/4 {
		t.Errorf("only %d of %d changes to a square left the other men alone", small, all)
	}
}

// Each property that has tables must notice those of other rules, and its record must
// replay: here with the right tables, and so as a pass.
func TestPropertiesNoticeWrongTables(t *testing.T) {
	race := "[race:chess]\npromotionPieceTypes = -\npromotionRegionWhite = *7 *8 b* c* d* e* f* g* h*\nflagPiece = p\nflagRegionWhite = "
	rules, errRules := game.ParseRules("race.ini", []byte(race+"*6"), "")
	other, errOther := game.ParseRules("race.ini", []byte(race+"*5"), "")
	p, err := rules.ParseFEN("7k/8/8/8/P7/8/8/K7 w")
	if err := errors.Join(errRules, errOther, err); err != nil {
		t.Fatal(err)
	}
	for _, property := range []Property{SameValues, longSearch, fullSearch, sweeps, storedTables, proved, provedPlainly} {
		t.Run(property.Name, func(t *testing.T) {
			wrong := NewSolvers(rules)
			wrong.Tables.Tablebase = retro.New(other, retro.Options{})
			result, err := property.Series(t.Context(), wrong, asked(p)).Run(t.Context(), 0)
			if err != nil || !result.Failed() {
				t.Fatalf("it passes (%v)", err)
			}
			noTime, stop := context.WithCancel(t.Context())
			stop()
			r, err := result.Recorded(noTime)
			if err != nil || r.Problem != familyName {
				t.Fatalf("%v, with the record\n%s", err, r.Format())
			}
			for solvers, want := range map[*Solvers]harness.Status{wrong: harness.Disagree, NewSolvers(rules): harness.Agree} {
				if opinions, err := solvers.replay(t.Context(), r); err != nil || opinions[0].Status != want {
					t.Errorf("the replay gives %v (%v), want %v", opinions, err, want)
				}
			}
		})
	}
}

// BenchmarkPlans shows what an input of each plan costs. With -fuzz=. in go test -c, it
// shows that under the fuzzer's counters, which make it several times slower.
func BenchmarkPlans(b *testing.B) {
	target := Targets[0]
	for _, plan := range slices.Concat(target.Light, target.Costly) {
		b.Run(plan.label(), func(b *testing.B) {
			target := Target{Rules: target.Rules, Light: []Plan{plan}}
			var slowest time.Duration
			for seed := uint64(0); b.Loop(); seed++ {
				start := time.Now()
				series, _ := target.Decode(b.Context(), positions.Noise(seed, InputBytes))
				if kind, cause, err := series.Try(b.Context()); kind != harness.Right || err != nil {
					b.Fatal(seed, series.Problem.Rules, cause, err)
				}
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(slowest.Seconds(), "s-slowest")
		})
	}
}
