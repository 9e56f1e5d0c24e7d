package attacks

import (
	"embed"

	"github.com/crosscheck/crosscheck/internal/harness"
)

//go:embed package
var sources embed.FS

var judgePackage = harness.Package{Title: "Men Under Attack", Sources: sources, Slips: []harness.Slip{
	{Name: "knight-as-n", Habit: "writes N for a knight", Right: `"KBRQ", "kbrq"`, Wrong: `"NBRQ", "nbrq"`},
	{Name: "colours-swapped", Habit: "gives White the larger count", Right: "print(board, w < b)", Wrong: "print(board, 0)"},
	{Name: "short-sliders", Habit: "lets no man slide more than two squares", Right: "steps < 7", Wrong: "steps < 2"},
}}
