// Package games has some games for Crosscheck's solvers and for package fuzz, which
// docs/games.md describes.
package games

import "github.com/crosscheck/crosscheck/game"

// A Board holds a bit for each cell that the player to move has, and for each that the
// other has. The zero value is the start.
type Board struct{ Mover, Other uint32 }

// TicTacToe returns the game of three in a row on three by three cells.
func TicTacToe() game.Game[Board] {
	return game.Game[Board]{
		Moves: func(b Board) (next []Board) {
			for cell := uint32(1); cell < 1<<9; cell <<= 1 {
				if (b.Mover|b.Other)&cell == 0 {
					next = append(next, Board{b.Other, b.Mover | cell})
				}
			}
			return next
		},
		Over: func(b Board) game.Result {
			for _, line := range []uint32{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421} {
				if b.Other&line == line {
					return game.Loss
				}
			}
			if b.Mover|b.Other == 0o777 {
				return game.Draw
			}
			return game.Unknown
		},
	}
}

// ConnectFour returns that game. A column takes a bit more than its height, which keeps
// lines from running into the next, and all must fit in 32. Moves reuses its slice.
func ConnectFour(width, height int) game.Game[Board] {
	column, full := uint32(1)<<height-1, uint32(0)
	for x := range width {
		full |= column << (x * (height + 1))
	}
	var next []Board
	return game.Game[Board]{
		Moves: func(b Board) []Board {
			next = next[:0]
			for x := range width {
				bottom := uint32(1) << (x * (height + 1))
				if cell := ((b.Mover | b.Other) + bottom) & (column * bottom); cell != 0 {
					next = append(next, Board{b.Other, b.Mover | cell})
				}
			}
			return next
		},
		Over: func(b Board) game.Result {
			for _, step := range [...]int{1, height, height + 1, height + 2} {
				if pairs := b.Other & (b.Other >> step); pairs&(pairs>>(2*step)) != 0 {
					return game.Loss
				}
			}
			if b.Mover|b.Other == full {
				return game.Draw
			}
			return game.Unknown
		},
	}
}
