package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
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
	simplest node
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

func (s *example) rootKind(follows score) rootKind {
	switch {
	case s.given == drawn:
		return missedWin
	case s.given.in(0) < follows.in(0):
		return missedEscape
	case s.given.in(0) > follows.in(0):
		return unsupportedWin
	case !slices.ContainsFunc(s.options, func(o option) bool { return o.worth == s.given }):
		return otherDistance
	case s.given > drawn:
		return slowWin
	}
	return shortDefence
}

// underRightRules returns a local check, not taken, of the answers under the right rules.
func (t *answerTable) underRightRules() *localCheck {
	return &localCheck{answerTable: t, model: t.all.right, look: within(t.ending, t.given, t.beyond)}
}

func (t *answerTable) findRoots(leaving []node) roots {
	var found roots
	view, simplest := t.underRightRules(), 0
	for n := range t.size() {
		if n%checkInterval == 0 && t.all.stopped() {
			break
		}
		if !t.counts(n) || !t.isWrong(n) {
			continue
		}
		p := t.position(n)
		follows := t.asGiven(view.model.value(&p, view.look))
		if follows == t.given[n] {
			continue
		}
		kind := view.example(n, true).rootKind(follows)
		_, leaves := slices.BinarySearch(leaving, n)
		found.count, found.atExits = found.count+1, found.atExits+number(leaves)
		found.kinds[kind]++
		// A wrong result is simpler than a wrong distance, and a short win than a long one.
		complexity := number(kind >= slowWin)<<20 + t.rightScores[n].plies()<<5 + p.spread()
		if found.count == 1 || complexity < simplest {
			found.simplest, simplest = n, complexity
		}
	}
	return found
}

// spread is how far the men stand from the first of them.
func (p *position) spread() (sum int) {
	for man := range p.in.men {
		sum += distance(p.at[0], p.at[man])
	}
	return sum
}

// root words the contradiction at a node.
func (t *answerTable) root(n node) (*Root, error) {
	s := t.underRightRules().example(n, true)
	public, side := s.p.public(), s.p.turn
	root := &Root{public, "you call this " + t.say(s.given, side) + ", but "}
	best := s.best()
	if over := s.model.over(&s.p); over != unset || best.route == nil {
		end := t.all.referee.Outcome(public).Termination
		root.Contradiction += fmt.Sprintf("it is %v, which is %v", end, outcomeOf(cmp.Or(over, s.model.withoutMoves(&s.p)), side))
		return root, nil
	}
	san, err := notation.SAN(t.all.referee, public, game.Move{From: best.from, To: best.to, Promotion: best.promotion})
	in, next := s.p.play(best.move)
	verb := "you call it"
	if in != t.ending && (t.asked[in] == nil || t.asked[in][next] == unset) {
		verb = "it is"
	}
	after := fmt.Sprintf("after %s %s %s", san, verb, t.say(s.look(in, next), side.Other()))
	switch {
	case best.worth > s.given:
		root.Contradiction += after
	case len(s.options) == 1:
		root.Contradiction += fmt.Sprintf("%v has only one legal move, and %s", side, after)
	default:
		root.Contradiction += fmt.Sprintf("%s, and by your answers %v has no better move", after, side)
	}
	return root, err
}

func (t *answerTable) say(s score, turn game.Color) string {
	switch words := outcomeOf(s, turn).String(); {
	case !t.distances || !s.decided():
		return words
	case s.plies() == 1:
		return words + " in 1 ply"
	default:
		return fmt.Sprintf("%s in %d plies", words, s.plies())
	}
}

// common returns what is true of every root.
func (r roots) common() (sentences []string) {
	if r.count < 2 {
		return nil
	}
	for kind, words := range [rootKinds]string{
		missedWin:      "the program gives a draw where its own answers prove a win",
		missedEscape:   "the program gives a loss where its own answers show a move that saves the game",
		unsupportedWin: "the program gives a win that no legal move supports",
		otherDistance:  "the result follows from the program's own answers, and the distance from no legal move",
	} {
		if r.kinds[kind] == r.count && words != "" {
			sentences = append(sentences, "at every root "+words)
		}
	}
	if r.atExits == r.count {
		sentences = append(sentences, "at every root a capture or a promotion is legal, so the mistake may lie in the ending that follows")
	}
	return sentences
}

// pattern returns a finding that says what the program may do but not when, and so
// reproduces no answer. It is tested on every position all the same.
func (t *answerTable) pattern(r roots) string {
	everywhere := fmt.Sprintf("at all %s the program ", harness.Count(r.count, "root"))
	switch {
	case t.ignoresTurn():
		return "the program gives each placement of the men the same answer whichever side is to move"
	case r.count < enoughBroken:
	case r.kinds[slowWin] == r.count:
		return everywhere + "counts the plies of a winning move that is not the fastest"
	case r.kinds[shortDefence] == r.count:
		return everywhere + "counts the plies of a defence that is not the longest"
	case r.kinds[slowWin]+r.kinds[shortDefence] == r.count:
		return everywhere + "counts the plies of a move that keeps the result but is not the best, for winner and loser alike"
	}
	return ""
}

// ignoresTurn reports whether the outcome given never depends on the side to move,
// though the right one often does, and not because it is always the same.
func (t *answerTable) ignoresTurn() bool {
	depends, seen := 0, make(map[outcome]bool)
	for white := range t.turnBit {
		if black := white | t.turnBit; t.counts(white) && t.counts(black) {
			given := outcomeOf(t.given[white], game.White)
			if given != outcomeOf(t.given[black], game.Black) {
				return false
			}
			seen[given] = true
			depends += number(outcomeOf(t.rightScores[white], game.White) != outcomeOf(t.rightScores[black], game.Black))
		}
	}
	return depends >= enoughBroken && len(seen) > 1
}
