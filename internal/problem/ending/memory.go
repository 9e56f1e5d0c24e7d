package ending

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
)

// Needs are the bytes that work on a problem takes beside its tables, as measured.
type Needs struct{ Tests, Diagnosis int64 }

// NeedsOf returns those of the named problem. They are greatest for four men, where
// the work keeps several values for every placement.
func NeedsOf(name string) Needs {
	if m, err := game.ParseMaterial(name); err == nil && m.Len() == changed.MaxMen {
		return Needs{Tests: 160 << 20, Diagnosis: 640 << 20}
	}
	return Needs{Tests: 80 << 20}
}
