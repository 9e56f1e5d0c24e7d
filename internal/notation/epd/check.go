package epd

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// A Report is the outcome of [Check]. Each line counts once.
type Report struct {
	File string `json:"file"`
	harness.Rules
	Lines    int `json:"lines"`
	Right    int `json:"right"`
	Wrong    int `json:"wrong"`
	Unproved int `json:"unproved"`  // with more than MaxMen men, and legal moves
	Skipped  int `json:"skipped"`   // with more than MaxMen men, and no move
	NoClaims int `json:"no_claims"` // within reach, but with nothing to check
	Refused  int `json:"refused"`   // bad lines that Read kept
	MaxMen   int `json:"max_men"`

	Findings []Finding `json:"findings"` // in the order of the file
}

// A Finding is a wrong claim, or a bad line.
type Finding struct {
	Line  int    `json:"line_number"`
	ID    string `json:"id,omitempty"`
	FEN   string `json:"fen,omitempty"`
	Claim string `json:"claim,omitempty"`
	Cause string `json:"cause"`
}

// Check judges the claims of the positions that have at most maxMen men, against
// tables that it first has proved. Of the others it checks what needs no table.
// Progress may be nil.
func Check(ctx context.Context, tables *solver.Tables, file string, lines []Line, maxMen int, progress func(done, total int)) (Report, error) {
	r := Report{File: file, Rules: report.CountedLabel(tables.Referee.Rules()), Lines: len(lines), MaxMen: maxMen, Findings: []Finding{}}
	var todo []Line
	for _, line := range lines {
		switch {
		case line.Err != nil:
			r.Refused++
			r.Findings = append(r.Findings, Finding{Line: line.Number, Cause: line.Err.Error()})
		case line.Position.Len() > maxMen && !line.hasMoves():
			r.Skipped++
		case len(line.Claims) == 0:
			r.NoClaims++
		default:
			todo = append(todo, line)
		}
	}
	provable := map[game.Material]bool{}
	for _, line := range todo {
		if line.Position.Len() <= maxMen {
			provable[line.Position.Material()] = true
		}
	}
	if err := tables.Fits(ctx, slices.Collect(maps.Keys(provable))); err != nil {
		return Report{}, err
	}
	// One ending at a time, so that no table is dropped and then needed again.
	slices.SortStableFunc(todo, func(a, b Line) int {
		return cmp.Compare(a.Position.Material().String(), b.Position.Material().String())
	})
	for i, line := range todo {
		if err := r.check(ctx, tables, line); err != nil {
			return Report{}, fmt.Errorf("%s:%d: %w", file, line.Number, err)
		}
		if progress != nil {
			progress(i+1, len(todo))
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return a.Line - b.Line })
	return r, nil
}

func (r *Report) check(ctx context.Context, tables *solver.Tables, line Line) error {
	j, before, provable := newJudge(ctx, tables, line), len(r.Findings), line.Position.Len() <= r.MaxMen
	for _, claim := range line.Claims {
		var cause string
		if !provable {
			cause = weighUnproved(tables.Referee, line, claim)
		} else if cause = j.weigh(claim); j.Err != nil {
			return j.Err
		} else if cause != "" && line.Clock > 0 {
			cause += ", with the clock at " + strconv.Itoa(line.Clock)
		}
		if cause != "" {
			r.Findings = append(r.Findings, Finding{line.Number, line.ID, tables.Referee.Rules().FEN(line.Position), claim.String(), cause})
		}
	}
	switch {
	case len(r.Findings) > before:
		r.Wrong++
	case provable:
		r.Right++
	default:
		r.Unproved++
	}
	return ctx.Err()
}

// Print writes a line for each finding, and then the counts.
func (r Report) Print(w io.Writer) {
	for _, f := range r.Findings {
		text := f.Cause
		if f.Claim != "" {
			text = fmt.Sprintf("%.60q is wrong in %s: %s", f.Claim, f.FEN, f.Cause)
		}
		if f.ID != "" {
			text = fmt.Sprintf("%.60s: %s", f.ID, text)
		}
		fmt.Fprintf(w, "%s:%d: %s\n", r.File, f.Line, child.Printable([]byte(text)))
	}
	fmt.Fprintf(w, "%s, rules %s: %s right, %s wrong", harness.Count(r.Lines, "line"), r.Rules, harness.Number(r.Right), harness.Number(r.Wrong))
	for _, rest := range []struct {
		count int
		what  string
	}{
		{r.Unproved, "with legal moves but no proof of result or distance"},
		{r.Skipped, fmt.Sprintf("skipped with more than %d men", r.MaxMen)}, {r.NoClaims, "with no claim"}, {r.Refused, "refused"},
	} {
		if rest.count > 0 {
			fmt.Fprintf(w, ", %s %s", harness.Number(rest.count), rest.what)
		}
	}
	fmt.Fprintln(w)
}

// DefaultMaxMen keeps a suite's six-man positions from starting hours of work unasked.
const DefaultMaxMen = min(5, game.MaxMen)
