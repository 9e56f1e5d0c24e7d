//go:build !purego

package oracle

import (
	"golang.org/x/sys/cpu"

	"github.com/crosscheck/crosscheck/game"
)

func init() {
	if !cpu.X86.HasAVX2 {
		return
	}
	decode = func(dst *sheet, src *game.BitSheet, open, distant *game.KingSet) {
		decodeAVX2(dst, &src.Wins, &src.Draws, &src.Losses, &src.Plies, open, distant)
	}
	stepKing = func(dst, src *sheet, king game.Color) {
		if king == game.White {
			stepWhiteKingAVX2(dst, src)
		} else {
			stepBlackKingAVX2(dst, src)
		}
	}
	raise, sweep, mismatch = raiseAVX2, sweepAVX2, mismatchAVX2
}

//go:noescape
func decodeAVX2(dst *sheet, wins, draws, losses *game.KingSet, plies *[12]game.KingSet, open, distant *game.KingSet)

//go:noescape
func raiseAVX2(dst, src *sheet)

//go:noescape
func stepWhiteKingAVX2(dst, src *sheet)

//go:noescape
func stepBlackKingAVX2(dst, src *sheet)

//go:noescape
func sweepAVX2(l *line, strides []stride, white int)

//go:noescape
func mismatchAVX2(dst *game.KingSet, stored, best *sheet)
