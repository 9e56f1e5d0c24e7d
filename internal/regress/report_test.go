package regress

import (
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/internal/harness/record"
)

// A search that decides one query and not the next has not agreed with the record.
func TestASolverCountsByItsWorstAnswer(t *testing.T) {
	r := newResult(record.File{})
	r.agree("retro")
	r.agree("minimax")
	r.giveUp("minimax")
	var report Report
	report.add(r)
	if report.Status != Agree || !slices.Equal(r.Agreed, []string{"retro"}) || !slices.Equal(r.Undecided, []string{"minimax"}) {
		t.Errorf("got %+v", r)
	}
}
