// Package retro solves endings of up to six men by retrograde analysis, with the
// exact distance to mate or to the next reset of the clock, under any [game.Rules].
//
// It works on 4,096 positions at a time. A row has one bit for each placement of
// the two kings, and the squares of the other men say which row. A king's moves
// are then shifts within a row, and any other man's move is a link to another
// row, less the positions in which a king stands on its path. Un-moving a set of
// positions is an OR over links, whatever the piece, so fairy pieces, pawns,
// promotions and en passant all take one path.
//
// An ending is solved a slice at a time: the rows among which play can go back and
// forth. Each ply un-moves the lost positions to find wins, and the positions that
// are not yet won to find those with no escape. A build costs at most plies × rows
// × links row operations, and a table keeps about a byte a position, in blocks
// that move between memory and disk as the limit requires.
package retro
