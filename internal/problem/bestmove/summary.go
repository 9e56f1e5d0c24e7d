package bestmove

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation"
)

// A Summary counts the faults and weaknesses of the first pass of a test.
type Summary struct {
	Go         string    `json:"go"`
	Searches   int       `json:"searches"`
	Faults     Counts    `json:"faults"`
	Weaknesses Counts    `json:"weaknesses"`
	ByDistance []*Band   `json:"by_distance"`
	Examples   []Example `json:"examples"` // the simplest of each kind that was seen
	Play       *Games    `json:"play,omitempty"`

	problem *Problem
	faulty  []Query // the first that showed a fault
}

const maxFaulty = 20

// Counts holds how many searches showed each kind of fault or weakness.
type Counts map[harness.Kind]int

// A Band counts the searches of the positions with one result, in a range of distance.
type Band struct {
	Result     string `json:"result"`
	MinPlies   int    `json:"min_plies"`
	MaxPlies   int    `json:"max_plies"`
	Searches   int    `json:"searches"`
	Weaknesses Counts `json:"weaknesses"`

	result game.Result
}

// An Example is one search with a fault or a weakness.
type Example struct {
	Kind     harness.Kind `json:"kind"`
	FEN      string       `json:"fen"`
	Expected string       `json:"expected"`
	Given    string       `json:"given"`
	Cause    string       `json:"cause"`

	complexity uint32
}

// Games counts the won positions that were played out.
type Games struct {
	Played    int           `json:"games"`
	Converted int           `json:"converted"`
	Failures  []GameFailure `json:"failures"`
}

// A GameFailure is a game that the engine did not win.
type GameFailure struct {
	FEN   string `json:"fen"`
	Cause string `json:"cause"`
	PGN   string `json:"pgn"`
}

func zeroCounts(kinds []harness.Kind) Counts {
	counts := Counts{}
	for _, kind := range kinds {
		counts[kind] = 0
	}
	return counts
}

// NewObserver begins a new summary.
func (p *Problem) NewObserver() harness.Observer[Query, Answer] {
	p.summary = &Summary{
		Go: p.Limit.String(), Faults: zeroCounts(faults), Weaknesses: zeroCounts(weaknesses),
		ByDistance: []*Band{}, Examples: []Example{}, problem: p,
	}
	if p.Play {
		p.summary.Play = &Games{Failures: []GameFailure{}}
	}
	return p.summary
}

// Observe counts a run of the first pass.
func (s *Summary) Observe(run harness.Observation[Query, Answer]) {
	if run.Phase != harness.FirstPass {
		return
	}
	for i, a := range run.Answers {
		for _, t := range a.turns {
			s.count(t)
		}
		if a.game == nil {
			continue
		}
		if s.Play.Played++; a.game.Comment == "" {
			s.Play.Converted++
		} else {
			s.Play.Failures = append(s.Play.Failures, GameFailure{run.Queries[i].text, a.game.Comment, notation.PGN(s.problem.referee, *a.game)})
		}
	}
}

func (s *Summary) count(t turn) {
	band := s.bandOf(t.Right)
	s.Searches++
	band.Searches++
	if t.hasFault() && len(s.faulty) < maxFaulty {
		s.faulty = append(s.faulty, t.Query)
	}
	for _, f := range t.findings {
		if slices.Contains(faults, f.kind) {
			s.Faults[f.kind]++
		} else {
			s.Weaknesses[f.kind]++
			band.Weaknesses[f.kind]++
		}
		example := Example{f.kind, s.problem.Rules.FEN(t.Position), s.problem.Expected(t.Query), f.said, f.cause, complexity(t.Query)}
		switch i, seen := slices.BinarySearchFunc(s.Examples, example, func(a, b Example) int { return byGravity(a.Kind, b.Kind) }); {
		case !seen:
			s.Examples = slices.Insert(s.Examples, i, example)
		case example.complexity < s.Examples[i].complexity:
			s.Examples[i] = example
		}
	}
}

// bandOf returns the band of a value. Each is twice as wide as the one before, since
// a search loses sight of a mate within a few plies.
func (s *Summary) bandOf(v game.Value) *Band {
	band := &Band{Result: v.Result.String(), result: v.Result}
	if v.Plies > 0 {
		for band.MinPlies, band.MaxPlies = 1, 4; band.MaxPlies < v.Plies; band.MaxPlies *= 2 {
			band.MinPlies = band.MaxPlies + 1
		}
	}
	i, found := slices.BinarySearchFunc(s.ByDistance, band, func(a, b *Band) int {
		return cmp.Or(cmp.Compare(a.result, b.result), a.MinPlies-b.MinPlies)
	})
	if !found {
		band.Weaknesses = zeroCounts(weaknesses)
		s.ByDistance = slices.Insert(s.ByDistance, i, band)
	}
	return s.ByDistance[i]
}

// Diagnose counts the faults by kind.
func (s *Summary) Diagnose(context.Context, harness.Observation[Query, Answer], harness.Ask[Query, Answer]) (d harness.Diagnosis, err error) {
	for _, kind := range faults {
		if n := s.Faults[kind]; n > 0 {
			d.Findings = append(d.Findings, fmt.Sprintf("%s in %s of %s searches", kind, harness.Number(n), harness.Number(s.Searches)))
		}
	}
	switch {
	case d.Findings == nil && s.problem.Strict:
		d.Findings = []string{"no claim is false, but --strict makes a weakness a failure"}
	case d.Findings != nil && s.problem.Rules.Name() != game.Chess().Name():
		d.Findings = append(d.Findings, "it may not play by these rules: --movegen --uci shows whether it knows their moves")
	}
	return d, nil
}

// Print writes the weaknesses by distance, the examples, and the games not won.
func (s *Summary) Print(w io.Writer) {
	if s.Searches == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(label string, searches int, counts Counts) {
		cells := harness.Map(weaknesses, func(kind harness.Kind) string {
			if counts[kind] == 0 {
				return "0"
			}
			return fmt.Sprintf("%s (%.1f%%)", harness.Number(counts[kind]), 100*float64(counts[kind])/float64(searches))
		})
		fmt.Fprintf(table, "%s\t%s\t%s\n", label, harness.Number(searches), strings.Join(cells, "\t"))
	}
	fmt.Fprintf(table, "\nAt go %s\tSearches\t%s\t%s\t%s\n", s.Go, LostResult, ShortLine, MissedMate)
	for _, band := range s.ByDistance {
		label := band.Result
		if band.MaxPlies > 0 {
			label += fmt.Sprintf(" in %d-%d plies", band.MinPlies, band.MaxPlies)
		}
		row(label, band.Searches, band.Weaknesses)
	}
	row("all", s.Searches, s.Weaknesses)
	table.Flush()

	for _, e := range s.Examples {
		fmt.Fprintf(w, "\nSimplest %s: %s, a %s\n  %s\n  %s\n", e.Kind, e.FEN, e.Expected, e.Given, e.Cause)
	}
	if s.Play != nil {
		fmt.Fprintf(w, "\nIt converted %s of %s.\n", harness.Number(s.Play.Converted), harness.Count(s.Play.Played, "won position"))
		for _, failure := range s.Play.Failures {
			fmt.Fprint(w, "\n", failure.PGN)
		}
	}
}
