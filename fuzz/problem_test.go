package fuzz_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/fuzz"
)

type sum struct{ Terms []int }

func add(s sum) (total int, _ error) {
	for _, term := range s.Terms {
		total += term
	}
	return total, nil
}

// sums sets a solver against add, on generated queries.
func sums(rival func(sum) (int, error)) fuzz.Problem[sum, int] {
	return fuzz.Problem[sum, int]{
		Solvers: map[string]func(sum) (int, error){"add": add, "rival": rival},
		Generate: func(data []byte) (s sum) {
			for _, b := range data[:min(len(data), 8)] {
				s.Terms = append(s.Terms, int(b))
			}
			return s
		},
	}
}

// poisoned returns sums whose rival is wrong about 9, once it has seen 7 in an earlier query.
func poisoned() (p fuzz.Problem[sum, int], reset func()) {
	spoilt := false
	return sums(func(s sum) (int, error) {
		if spoilt && slices.Contains(s.Terms, 9) {
			return -1, nil
		}
		spoilt = spoilt || slices.Contains(s.Terms, 7)
		return add(s)
	}), func() { spoilt = false }
}

func failingOn(term int, fail func() error) func(sum) (int, error) {
	return func(s sum) (int, error) {
		if slices.Contains(s.Terms, term) {
			return -1, fail()
		}
		return add(s)
	}
}

func TestProblemShrinksRecordsAndReplays(t *testing.T) {
	p := sums(failingOn(7, func() error { return nil }))
	p.Records, p.Reset = filepath.Join(t.TempDir(), "records"), func() {}
	d, ok := errors.AsType[*fuzz.Disagreement[sum, int]](p.Test(t.Context()))
	if !ok || !slices.Equal(d.Query.Terms, []int{7}) || d.Answers["add"] != 7 || d.Answers["rival"] != -1 || d.Asked != 10_000 {
		t.Fatalf("got %+v", d)
	}

	p.Generate = func([]byte) sum { return sum{} } // only the record can show it now
	if again, ok := errors.AsType[*fuzz.Disagreement[sum, int]](p.Test(t.Context())); !ok || again.Record != d.Record || again.Asked != 1 {
		t.Errorf("the replay gave %+v, want the failure of %s", again, d.Record)
	}
	p.Solvers["rival"] = add
	if err := p.Test(t.Context()); err != nil {
		t.Errorf("once mended: %v", err)
	}
}

func TestRecordOfAPoisonedMemoFailsFromAFreshStart(t *testing.T) {
	for _, resets := range []bool{false, true} {
		p, reset := poisoned()
		if p.Records = t.TempDir(); resets {
			p.Reset = reset
		}
		d, ok := errors.AsType[*fuzz.Disagreement[sum, int]](p.Test(t.Context()))
		if !ok || resets && !strings.Contains(d.Error(), "for {Terms:[9]} after {Terms:[7]}, ") {
			t.Fatalf("with Reset %t: got %v", resets, d)
		}
		fresh, _ := poisoned()
		fresh.Records, fresh.Generate = p.Records, func([]byte) sum { return sum{} }
		if again, ok := errors.AsType[*fuzz.Disagreement[sum, int]](fresh.Test(t.Context())); !ok || again.Record != d.Record {
			t.Errorf("with Reset %t: the replay gave %v, want the failure of %s", resets, again, d.Record)
		}
	}
}

func TestProblemKeepsErrorsAndPanics(t *testing.T) {
	if err := sums(failingOn(7, func() error { return fs.ErrClosed })).Test(t.Context()); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("got %v, want it to wrap the solver's error", err)
	}
	err := sums(failingOn(7, func() error { panic("oh") })).Test(t.Context())
	if err == nil || !strings.HasSuffix(err.Error(), "for {Terms:[7]}, add: 7, rival: panic: oh") {
		t.Errorf("got %v", err)
	}
}

func TestProblemThatProvesNothingFails(t *testing.T) {
	for want, spoil := range map[string]func(*fuzz.Problem[sum, int]){
		"two or more":          func(p *fuzz.Problem[sum, int]) { delete(p.Solvers, "add") },
		"Domain or a Generate": func(p *fuzz.Problem[sum, int]) { p.Generate = nil },
		"Domain is empty":      func(p *fuzz.Problem[sum, int]) { p.Domain = slices.Values([]sum{}) },
	} {
		p := sums(add)
		spoil(&p)
		if err := p.Test(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestQueryThatJSONLosesIsNotRecorded(t *testing.T) {
	type hidden struct{ n int }
	err := fuzz.Problem[hidden, int]{
		Solvers: map[string]func(hidden) (int, error){
			"zero": func(hidden) (int, error) { return 0, nil },
			"same": func(h hidden) (int, error) { return h.n, nil },
		},
		Domain: slices.Values([]hidden{{1}}), Records: t.TempDir(),
	}.Test(t.Context())
	if d, ok := errors.AsType[*fuzz.Disagreement[hidden, int]](err); !ok || d.Record != "" || !strings.Contains(err.Error(), "does not read back") {
		t.Errorf("got %v", err)
	}
}
