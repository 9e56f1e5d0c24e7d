// Package retro solves endings of up to five men by retrograde analysis, with
// the exact distance to mate, under any [game.Rules].
//
// It works on 4,096 positions at a time. A row has one bit for each placement of
// the two kings, and the squares of the other men say which row. A king's moves
// are then shifts within a row, and any other man's move is a link to another
// row, less the positions in which a king stands on its path. Un-moving a set of
// positions is an OR over links, whatever the piece, so fairy pieces, pawns,
// promotions and en passant all take one path.
//
// Each ply un-moves the lost positions to find wins, and the positions that are
// not yet won to find those with no escape. Only rows that link to the last
// ply's news are visited. A build costs at most plies × rows × links row
// operations, and a table keeps about a byte a position.
package retro
