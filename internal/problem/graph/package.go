package graph

import (
	"embed"

	"github.com/crosscheck/crosscheck/internal/harness"
)

//go:embed package
var sources embed.FS

var judgePackage = harness.Package{Title: "Win, Draw or Loss", Sources: sources, Slips: []harness.Slip{
	{Name: "draw-as-loss", Habit: "takes whatever it cannot win for a loss", Right: `{"draw",`, Wrong: `{"loss",`},
	{Name: "fixed-depth", Habit: "takes a depth limit of 1000 plies for a draw", Right: "head < tail;", Wrong: "head < tail && plies[queue[head]] < 1000;"},
	{Name: "first-move-decides", Habit: "gives up a state at its first losing move", Right: "--open_moves[from] == 0", Wrong: "1"},
}}
