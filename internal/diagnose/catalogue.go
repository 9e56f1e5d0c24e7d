package diagnose

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Mistake is an entry of the catalogue.
type Mistake struct {
	Name  string // such as "queen-only"
	Habit string // completes "a solver that": "never underpromotes"
}

// An entry is a mistake with a name, as an effect and the words of its tests.
type entry struct {
	Mistake
	effect effect
	tests  []string
}

// otherPawns returns the entries that borrow the pawn of other rules. They alone are
// tried in a diagnosis, as the general method would take each for two mistakes.
func otherPawns(rules *game.Rules) (entries []entry) {
	for _, known := range []struct {
		Mistake
		rules *game.Rules
	}{
		{Mistake{"diagonal-captures", "lets the pawn capture diagonally, as in ordinary chess"}, game.Chess()},
		{Mistake{"forward-captures", "plays by the rules forward, whose pawn captures straight ahead"}, game.Forward()},
	} {
		if borrowing, differs := otherPawn(rules, known.rules, known.Habit); differs {
			entries = append(entries, entry{Mistake: known.Mistake, effect: borrowing})
		}
	}
	return entries
}

func pawnMistakes(rules *game.Rules) []entry {
	doubleStep := []string{"White's pawn", "cover 2 squares"}
	entries := []entry{
		{Mistake{"short-control", "lets a second-rank pawn control only one square"}, ignoring{attacks}, doubleStep},
		{Mistake{"no-double-step", "has no double step"}, ignoring{movesAndAttacks}, doubleStep},
		{Mistake{"no-double-move", "lets a second-rank pawn control two squares but has no double step"}, ignoring{moves}, doubleStep},
		{Mistake{"step-back", "lets the king step back along the pawn's file"}, enteringCheck{draw}, []string{stepBack}},
		{Mistake{"queen-only", "never underpromotes"}, ignoring{moves}, []string{underpromote}},
		{Mistake{"any-promotion", "counts any promotion as a win"}, rulingOnMoves{whiteWins}, []string{promote}},
		{Mistake{"stalemate-wins", "counts stalemate as a win"}, rulingOnPositions{whiteWins}, []string{isStalemate, blackToMove}},
		{Mistake{"always-white", "ignores the side to move and always lets White move"}, otherTurn, []string{blackToMove}},
		{Mistake{"always-black", "ignores the side to move and always lets Black move"}, otherTurn, []string{whiteToMove}},
		{Mistake{"turn-reversed", "reads the side to move the wrong way round"}, otherTurn, nil},
	}
	if _, differs := otherPawn(rules, game.Forward(), ""); differs {
		// Only a pawn that captures as it moves has a double step to control squares with.
		entries = slices.DeleteFunc(entries, func(e entry) bool { return e.Name == "no-double-move" })
	}
	return append(otherPawns(rules), entries...)
}

// A Solver is a wrong solver of the catalogue.
type Solver struct {
	Mistake
	// Wrong is where its result is wrong. That leaves out the positions that it thinks
	// illegal, in which a program with the same mistake may say anything.
	Wrong []game.Position
}

// Catalogue returns the named wrong solvers of White's king and pawn against the
// king, which m must be, that change some result under the rules. The horizons are
// one ply too short: a test that rejects those rejects every shorter one.
func Catalogue(ctx context.Context, rules *game.Rules, tables Tables, m game.Material) ([]Solver, error) {
	all := newEndings(ctx, rules, tables, m)
	t := NewAnswers(m).answerTable(all)
	words := newVocabulary(t.ending)
	var solvers []Solver
	add := func(mistake Mistake, tried *hypothesis) {
		s := Solver{Mistake: mistake}
		for n := range t.size() {
			if p := t.position(n); t.counts(n) && tried.table[n] != illegal && t.fit(n, tried.table[n]) == misfits {
				s.Wrong = append(s.Wrong, p.public())
			}
		}
		if s.Wrong != nil {
			solvers = append(solvers, s)
		}
	}
	for _, e := range pawnMistakes(rules) {
		r := rightExits
		if slices.Contains(e.tests, isStalemate) {
			r = changedForOnePly
		}
		add(e.Mistake, t.try(all.right.with(change{e.effect, words.class(e.tests...)}), r))
	}
	addHorizon := func(name, end string, counted *hypothesis) {
		longest := 0
		for _, s := range counted.table {
			longest = max(longest, s.plies())
		}
		short := change{effect: horizon(longest-1, end)}
		add(Mistake{name, short.habit()}, t.extend(counted, short))
	}
	addHorizon("horizon", "mate", t.try(all.right, rightExits))
	addHorizon("promotion-horizon", "promotion", t.try(all.right.with(change{effect: countingToExit}), rightExits))
	if all.stopped() {
		return nil, all.err
	}
	return solvers, nil
}
