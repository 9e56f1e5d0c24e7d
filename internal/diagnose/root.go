package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation"
)

// A Root is a wrong answer that does not follow from the program's own answers one
// ply later, so that the mistake acts there.
type Root struct {
	Position      game.Position
	Contradiction string // such as "you call this a draw, but after Kb6 you call it a win for White"
}

// roots is what one pass over the wrong answers finds.
type roots struct {
	count    int
	atExits  int // those with a capture or a promotion that leaves three men or more
	simplest changed.Node
	kinds    [rootKinds]int
}

// A rootKind says how a root departs from what follows for it.
type rootKind uint8

const (
	missedWin      rootKind = iota // a draw, though a side wins
	missedEscape                   // a loss, though some move avoids it
	unsupportedWin                 // a win, though no move wins
	slowWin                        // the distance of a winning move that is not the fastest
	shortDefence                   // the distance of a losing move that is not the longest
	otherDistance
	rootKinds
)

var rootWords = [rootKinds]string{
	missedWin:      "the program gives a draw where its own answers prove a win",
	missedEscape:   "the program gives a loss where its own answers show a move that saves the game",
	unsupportedWin: "the program gives a win that no legal move supports",
	slowWin:        "the program counts the plies of a winning move that is not the fastest",
	shortDefence:   "the program counts the plies of a defence that is not the longest",
	otherDistance:  "the result follows from the program's own answers, and the distance from no legal move",
}

func rootKindOf(s *changed.Example, follows changed.Score) rootKind {
	switch {
	case s.Given == changed.Drawn:
		return missedWin
	case s.Given.In(0) < follows.In(0):
		return missedEscape
	case s.Given.In(0) > follows.In(0):
		return unsupportedWin
	case !slices.ContainsFunc(s.Options, func(o changed.Option) bool { return o.Worth == s.Given }):
		return otherDistance
	case s.Given > changed.Drawn:
		return slowWin
	}
	return shortDefence
}

func (t *evidence) findRoots(leaving []changed.Node) roots {
	var found roots
	rules, simplest := t.UnderRightRules(), 0
	for n := range t.Size() {
		if n%changed.CheckInterval == 0 && t.All.Stopped() {
			break
		}
		if !t.Counts(n) || !t.isWrong(n) {
			continue
		}
		p := t.Position(n)
		follows := t.AsGiven(rules.Model.Value(&p, rules.Look))
		if follows == t.Given[n] {
			continue
		}
		kind := rootKindOf(rules.Example(n, true), follows)
		_, leaves := slices.BinarySearch(leaving, n)
		found.count, found.atExits = found.count+1, found.atExits+changed.OneIf(leaves)
		found.kinds[kind]++
		// A wrong result is simpler than a wrong distance, and a short win than a long one.
		complexity := changed.OneIf(kind >= slowWin)<<20 + t.RightScores[n].Plies()<<5 + p.Spread()
		if found.count == 1 || complexity < simplest {
			found.simplest, simplest = n, complexity
		}
	}
	return found
}

// root words the contradiction at a node.
func (t *evidence) root(n changed.Node) (*Root, error) {
	s := t.UnderRightRules().Example(n, true)
	public, side := s.P.Public(), s.P.Turn
	root := &Root{public, "you call this " + t.say(s.Given, side) + ", but "}
	best := s.Best()
	if over := s.Model.Over(&s.P); over != changed.Unset || best.Route == nil {
		end := t.All.Referee.Outcome(public).Termination
		root.Contradiction += fmt.Sprintf("it is %v, which is %v", end, changed.OutcomeOf(cmp.Or(over, s.Model.WithoutMoves(&s.P)), side))
		return root, nil
	}
	san, err := notation.SAN(t.All.Referee, public, game.Move{From: best.From, To: best.To, Promotion: best.Promotion})
	in, next := s.P.Play(best.Move)
	verb := "you call it"
	if in != t.Ending && (t.asked[in] == nil || t.asked[in][next] == changed.Unset) {
		verb = "it is"
	}
	after := fmt.Sprintf("after %s %s %s", san, verb, t.say(s.Look(in, next), side.Other()))
	switch {
	case best.Worth > s.Given:
		root.Contradiction += after
	case len(s.Options) == 1:
		root.Contradiction += fmt.Sprintf("%v has only one legal move, and %s", side, after)
	default:
		root.Contradiction += fmt.Sprintf("%s, and by your answers %v has no better move", after, side)
	}
	return root, err
}

func (t *evidence) say(s changed.Score, turn game.Color) string {
	switch words := changed.OutcomeOf(s, turn).String(); {
	case !t.Distances || !s.Decided():
		return words
	case s.Plies() == 1:
		return words + " in 1 ply"
	default:
		return fmt.Sprintf("%s in %d plies", words, s.Plies())
	}
}

// common says how the roots depart from the program's own answers.
func (r roots) common() (sentences []string) {
	if r.count < 2 {
		return nil
	}
	for kind, words := range rootWords {
		switch count := r.kinds[kind]; count {
		case 0:
		case r.count:
			sentences = append(sentences, "at every root "+words)
		default:
			sentences = append(sentences, "at "+harness.Count(count, "root")+" "+words)
		}
	}
	if r.atExits == r.count {
		sentences = append(sentences, "at every root a capture or a promotion is legal, so the mistake may lie in the ending that follows")
	}
	return sentences
}

// pattern returns a finding that says what the program may do but not when, and so
// reproduces no answer. It is tested on every position all the same.
func (t *evidence) pattern(r roots) string {
	everywhere := fmt.Sprintf("at all %s ", harness.Count(r.count, "root"))
	switch {
	case t.ignoresTurn():
		return "the program gives each placement of the men the same answer whichever side is to move"
	case r.count < leastPattern:
	case r.kinds[slowWin] == r.count:
		return everywhere + rootWords[slowWin]
	case r.kinds[shortDefence] == r.count:
		return everywhere + rootWords[shortDefence]
	case r.kinds[slowWin]+r.kinds[shortDefence] == r.count:
		return everywhere + "the program counts the plies of a move that keeps the result but is not the best, for winner and loser alike"
	}
	return ""
}

// ignoresTurn reports whether the outcome given never depends on the side to move,
// though the right one often does, and not because it is always the same.
func (t *evidence) ignoresTurn() bool {
	depends, seen := 0, make(map[changed.Outcome]bool)
	for white := range t.TurnBit {
		if black := white | t.TurnBit; t.Counts(white) && t.Counts(black) {
			given := changed.OutcomeOf(t.Given[white], game.White)
			if given != changed.OutcomeOf(t.Given[black], game.Black) {
				return false
			}
			seen[given] = true
			depends += changed.OneIf(changed.OutcomeOf(t.RightScores[white], game.White) != changed.OutcomeOf(t.RightScores[black], game.Black))
		}
	}
	return depends >= leastPattern && len(seen) > 1
}
