// Package problem says what a problem is: its queries, how an answer is judged,
// and how both are put into words. A problem does not know who answers.
//
// [Problem] is all that a test needs. Each further ability is a small interface of
// its own. The problems themselves are in the packages below this one, and package
// registry lists them.
package harness

import (
	"time"

	"github.com/crosscheck/crosscheck/game"
)

// A Problem judges answers A to queries Q. A query carries whatever is needed to
// judge its answer.
type Problem[Q, A any] interface {
	Info() Info

	// Judge returns how an answer is wrong, or [Right].
	Judge(Q, A) Kind

	// These three word a query, its right answer and a given answer for people.
	Query(Q) string
	Expected(Q) string
	Given(A) string
}

// Info describes a problem.
type Info struct {
	Name    string        // as the user names it: kpk, KQvKR
	Family  string        // as records name it: kpk, ending
	Rules   *game.Rules   // nil if it has none
	Timeout time.Duration // for one run of a program, by default

	// Settings are lines that a record keeps, on how the subject was asked.
	Settings []string
	// Varies is set if a subject may rightly answer otherwise from run to run. A
	// failure then stands even if it does not come again.
	Varies bool
	// Minor lists the kinds that are reported only if there is no other.
	Minor []Kind
}

// A Kind is a way in which a subject fails. A problem may have kinds of its own.
type Kind string

// The kinds that all problems share.
const (
	Right       Kind = "" // no failure
	WrongAnswer Kind = "wrong-answer"
	Crash       Kind = "crash"
	Timeout     Kind = "timeout"
	Malformed   Kind = "malformed"
	Flaky       Kind = "flaky" // it did different things on one input
)

// Verdict returns [Right] or [WrongAnswer].
func Verdict(right bool) Kind {
	if right {
		return Right
	}
	return WrongAnswer
}

// Map returns f of each element of a list.
func Map[From, To any](list []From, f func(From) To) []To {
	results := make([]To, len(list))
	for i, element := range list {
		results[i] = f(element)
	}
	return results
}
