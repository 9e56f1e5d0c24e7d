package harness

import "io/fs"

// A Package is a problem as a hosted judge sets it, with programs that need no Crosscheck.
type Package struct {
	Title string

	// Sources has a folder "package", which holds the statement problem.tex and three
	// programs: validate.c for inputs, check.c for outputs, and the solution solve.c.
	// The first two include the judge.h of package testset.
	Sources fs.FS

	Slips []Slip
}

// A Slip makes a wrong submission of a [Package]'s solution, by replacing one piece of its text.
type Slip struct {
	Name, Habit  string // the habit completes "a solver that"
	Right, Wrong string
}
