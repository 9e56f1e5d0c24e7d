// Package diagnose is a catalogue of the ways in which solvers go wrong.
//
// Each entry is a working solver with that one mistake, so its answers are
// computed and never listed. They serve to choose tests that reject the
// mistake, and to recognise it in another program's answers.
//
// A diagnosis is given only if the wrong solver gives all of the program's
// answers, the right ones as well as the wrong ones.
package diagnose

import (
	"fmt"

	"github.com/crosscheck/crosscheck/internal/report/phrase"
)

// A Mistake is an entry of the catalogue.
type Mistake struct {
	Name  string // such as "queen-only"
	Habit string // completes "a solver that": "never underpromotes"
}

// diagnosis says that a solver with the habit gives so many of the wrong
// answers. It has no answer to give for the others.
func diagnosis(habit string, matched, wrong int) string {
	switch {
	case wrong == 1:
		return "the only wrong answer matches a solver that " + habit
	case matched == wrong:
		return fmt.Sprintf("all %s wrong answers match a solver that %s", phrase.Number(wrong), habit)
	}
	return fmt.Sprintf("%s of the %s wrong answers match a solver that %s; the rest are in positions that it would think illegal",
		phrase.Number(matched), phrase.Number(wrong), habit)
}
