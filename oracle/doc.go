// Package oracle is the referee that the solvers answer to. It solves nothing,
// and shares no move logic with them.
//
// A [Referee] plays by any [game.Rules], proves a table that it is handed with
// [Referee.Check] or [Referee.CheckSheets], and gets an outside opinion on moves from
// a chess library.
// [Attacked] counts attacks on a crowded board, square by square.
package oracle
