package solve

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/retro"
)

func TestWholeDomainTwice(t *testing.T) {
	if testing.Short() {
		t.Skip("answers every position")
	}
	_, cases, _ := bytes.Cut(wholeInput(t, game.Forward()), []byte("\n"))
	solver, err := Retro(t.Context(), game.Forward())
	if err != nil {
		t.Fatal(err)
	}
	answers, err := solver.AnswerAll("all", bytes.NewReader(bytes.Repeat(cases, 2)))
	if err != nil || len(answers) != 2*332_912 || !slices.Equal(answers[:332_912], answers[332_912:]) {
		t.Fatalf("got %d answers, %v; want the same 332,912 twice", len(answers), err)
	}
	wins := slices.DeleteFunc(answers[:332_912], func(a contest.Answer) bool { return a != contest.Win })
	if want := 138_608 + 111_808; len(wins) != want {
		t.Errorf("got %d wins, want %d", len(wins), want)
	}
}

func TestFirstBadLineIsReportedWhereverItIs(t *testing.T) {
	solver, err := Retro(t.Context(), game.Forward())
	if err != nil {
		t.Fatal(err)
	}
	const good, illegal, junk = "a2 d7 e7 w\n", "a1 c2 b1 b\n", "junk\n"
	for _, before := range []int{0, 1, 10_000} {
		for _, after := range []int{0, 10_000} {
			for _, bad := range [][2]string{{illegal, junk}, {junk, illegal}} {
				input := strings.Repeat(good, before) + bad[0] + strings.Repeat(good, after) + bad[1]
				answers, err := solver.AnswerAll("in", strings.NewReader(input))
				if refusal, ok := errors.AsType[*contest.FormatError](err); !ok || refusal.Line != before+1 || answers != nil {
					t.Errorf("%q after %d good lines: got %d answers, %v", bad[0], before, len(answers), err)
				}
			}
		}
	}
}

func TestAgreedRefusesWhatIsNotProved(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the table checker")
	}
	samples := contest.SamplePositions()
	asked, other := samples[2], samples[3] // both are wins
	tables := retro.New(game.Forward(), retro.Options{})
	right := func(p game.Position) (game.Value, error) { return tables.Probe(t.Context(), p) }
	slowAt := func(bad game.Position) probe {
		return func(p game.Position) (game.Value, error) {
			value, err := right(p)
			if p == bad {
				value.Plies += 2
			}
			return value, err
		}
	}
	spent := func(game.Position) (game.Value, error) { return game.Value{}, ErrUndecided }
	for name, test := range map[string]struct {
		table, search probe
		want          error
	}{
		"the distances differ":          {right, slowAt(asked), ErrDisputed},
		"both share a fault":            {slowAt(asked), slowAt(asked), ErrDisputed},
		"the table is flawed elsewhere": {slowAt(other), right, ErrDisputed},
		"the search gives up":           {right, spent, ErrUndecided},
	} {
		if value, err := agreed(t.Context(), game.Forward(), test.table, test.search)(asked); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, %v; want %v", name, value, err, test.want)
		}
	}
}
