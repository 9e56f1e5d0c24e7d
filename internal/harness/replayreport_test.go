package harness

import (
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/internal/harness/record"
)

// A search that decides one query and not the next has not agreed with the record.
func TestASolverCountsByItsWorstAnswer(t *testing.T) {
	r := NewRecordResult(record.File{}, Rules{})
	r.Count(Opinion{Solver: "retro", Status: Agree})
	r.Count(Opinion{Solver: "minimax", Status: Agree})
	r.Count(Opinion{Solver: "minimax", Status: Unknown})
	var report ReplayReport
	report.Add(r)
	if report.Status != Agree || !slices.Equal(r.Agreed, []string{"retro"}) || !slices.Equal(r.Undecided, []string{"minimax"}) {
		t.Errorf("got %+v", r)
	}
}
