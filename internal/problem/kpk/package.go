package kpk

import (
	"embed"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

//go:embed package
var sources embed.FS

// judgePackage returns nil for other rules than those of its statement and programs.
func judgePackage(rules *game.Rules) *harness.Package {
	if !rules.SamePlay(game.Forward()) {
		return nil
	}
	return &harness.Package{Title: "The Forward Pawn", Sources: sources, Slips: []harness.Slip{
		{Name: "no-double-step", Habit: "forgets the pawn's double step", Right: "at / 8 == 1 &&", Wrong: "0 &&"},
		{Name: "queen-only", Habit: "promotes only to a queen", Right: " | lost[ROOK][to][king]", Wrong: ""},
		{Name: "stalemate-wins", Habit: "takes stalemate for mate", Right: " & (around(safe) | attacked)", Wrong: ""},
	}}
}
