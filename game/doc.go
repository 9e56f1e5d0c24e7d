// Package game is the vocabulary that Crosscheck's solvers share: squares, men,
// positions, moves, values, and rules as data, with their notations.
//
// It holds no move logic. Attacks, move generation, check, symmetry and the
// ordering of values are left to each solver, so that a mistake in one of them
// cannot reach another.
package game
