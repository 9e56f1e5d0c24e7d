package ending

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
	"github.com/crosscheck/crosscheck/retro"
)

// Needs are the bytes that work on a problem takes beside its tables, roughly.
type Needs struct{ Tests, Diagnosis int64 }

// NeedsOf returns those of the named problem. They are greatest for four men, where
// the work keeps several values for every placement.
func NeedsOf(name string) Needs {
	if m, err := game.ParseMaterial(name); err == nil && m.Len() == changed.MaxMen {
		return Needs{Tests: 160 << 20, Diagnosis: 640 << 20}
	}
	return Needs{Tests: 80 << 20}
}

// ThoroughMemory returns about the least [retro.Options.Memory] with which
// [agreement.ThoroughSolvers] can sweep m, or zero if they do not.
func ThoroughMemory(rules *game.Rules, m game.Material) int64 {
	const forThreeMen, withoutPawns, withPawns = 4 << 20, 11 << 20, 27 << 20
	const sweptMen = 4
	if m.Len() != sweptMen {
		return 0
	}
	jobs, _ := retro.New(rules, retro.Options{}).Jobs([]game.Material{m}) // the build reports any error
	promotes := func(man game.Man) bool {
		piece, _ := rules.Piece(man.Color, man.Kind)
		return len(piece.Promotions) > 0
	}
	var tables, sweep int64 = 0, forThreeMen
	for _, job := range jobs {
		switch tables = max(tables, job.Memory); {
		case job.Material.Len() < sweptMen:
		case slices.ContainsFunc(job.Material.Men(), promotes):
			sweep += withPawns
		default:
			sweep += withoutPawns
		}
	}
	return max(4*tables, sweep/3*4)
}
