// Package game is the vocabulary that Crosscheck's solvers share: squares, men,
// positions, moves, values, and rules as data, with their notations.
//
// Attacks, move generation, check, symmetry and the ordering of values are left to
// each solver, so that a mistake in one of them cannot reach another.
//
// # Shared risks
//
// A mistake in this package reaches every solver alike, so their agreement cannot
// show it. Two parts come close to move logic, and are tested from outside:
//
//   - Reading a variant decides each man's steps, where it may stand, which of its
//     steps capture en passant, and which reset the clock. Its tests hold it to
//     diagrams of the moves, and to a walk of each man over the board.
//   - Reading and validating an en passant right retraces the last move. Its test
//     compares it with the moves that the referee of package oracle plays forward.
//
// scripts/ffish.sh compares both with Fairy-Stockfish, in random games.
package game
