package changed

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Known mistake is a change with a name.
type Known struct {
	Name   string // such as "queen-only"
	Habit  string // completes "a solver that": "never underpromotes"
	Effect Effect
	Class  Class
	Exits  ExitRule
}

// OtherPawns returns the mistakes that borrow the pawn of other rules. They alone are
// tried in a diagnosis, as the general method would take each for two mistakes.
func OtherPawns(rules *game.Rules) (mistakes []Known) {
	borrow := func(name, habit string, other *game.Rules) {
		if borrowing, differs := otherPawn(rules, other, habit); differs {
			mistakes = append(mistakes, Known{Name: name, Habit: habit, Effect: borrowing})
		}
	}
	borrow("diagonal-captures", "lets the pawn capture diagonally, as in ordinary chess", game.Chess())
	borrow("forward-captures", "plays by the rules forward, whose pawn captures straight ahead", game.Forward())
	return mistakes
}

// PawnMistakes returns the known mistakes of White's king and pawn against the king.
func PawnMistakes(rules *game.Rules) []Known {
	doubleStep := Class{{Feature: TheMover, Values: 1 << idOf(game.White, game.Pawn)}, {Feature: TheLength, Values: 1 << 2}}
	mistakes := []Known{
		{"short-control", "lets a second-rank pawn control only one square", Ignoring{Attacks}, doubleStep, RightExits},
		{"no-double-step", "has no double step", Ignoring{MovesAndAttacks}, doubleStep, RightExits},
		{"no-double-move", "lets a second-rank pawn control two squares but has no double step", Ignoring{Moves}, doubleStep, RightExits},
		{"step-back", "lets the king step back along the pawn's file", EnteringCheck{Draw}, Class{stepBack}, RightExits},
		{"queen-only", "never underpromotes", Ignoring{Moves}, Class{underpromote}, RightExits},
		{"any-promotion", "counts any promotion as a win", RulingOnMoves{WhiteWins}, Class{promote}, RightExits},
		{"stalemate-wins", "counts stalemate as a win", RulingOnPositions{WhiteWins}, Class{blackToMove, isStalemate}, ChangedForOnePly},
		{"always-white", "ignores the side to move and always lets White move", otherTurn, Class{blackToMove}, RightExits},
		{"always-black", "ignores the side to move and always lets Black move", otherTurn, Class{whiteToMove}, RightExits},
		{"turn-reversed", "reads the side to move the wrong way round", otherTurn, nil, RightExits},
	}
	if _, differs := otherPawn(rules, game.Forward(), ""); differs {
		// Only a pawn that captures as it moves has a double step to control squares with.
		mistakes = slices.DeleteFunc(mistakes, func(k Known) bool { return k.Effect == Ignoring{Moves} && slices.Equal(k.Class, doubleStep) })
	}
	return append(OtherPawns(rules), mistakes...)
}

// otherPawn returns the mistake of taking the pawn from other rules, if it differs.
func otherPawn(rules, other *game.Rules, words string) (*Method, bool) {
	var pawns [2]*Piece
	differs := false
	for _, side := range []game.Color{game.White, game.Black} {
		rule, ok := rules.Piece(side, game.Pawn)
		if !ok {
			return nil, false
		}
		borrowed, _ := other.Piece(side, game.Pawn)
		own := newPiece(game.Pawn, rule)
		rule.Steps = borrowed.Steps
		pawns[side] = newPiece(game.Pawn, rule)
		differs = differs || !slices.Equal(own.attacks[NoFault][:], pawns[side].attacks[NoFault][:])
	}
	return &Method{words, func(m *Model) {
		m.Pieces[idOf(game.White, game.Pawn)], m.Pieces[idOf(game.Black, game.Pawn)] = pawns[game.White], pawns[game.Black]
		m.otherAttacks = true
	}}, differs
}
