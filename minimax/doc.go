// Package minimax solves positions of up to six men by a memoized,
// depth-limited search forward from the position asked about.
//
// The search deepens one question at a time: can this side win within so many
// plies? Its memo holds only bounds that are true however a position is reached,
// so an answer does not depend on earlier queries. A win or a loss comes with
// its exact distance. A draw is proved by a set of positions that the defender
// can stay inside for ever. When the budget runs out first, the result is
// [game.Unknown].
//
// [Solver.SolveClock] searches under the move limit. A [Sweep] deepens the search
// of all positions of an ending together, which is quicker than asking for each.
//
// The package has its own board, move generator and symmetries, and shares
// nothing but package game with the solvers that it is compared with.
package minimax
