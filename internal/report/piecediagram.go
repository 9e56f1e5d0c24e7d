package report

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// legend gives the marks of a diagram.
var legend = [...]struct {
	mark    byte
	meaning string
}{
	{'*', "moves or captures"},
	{'m', "only moves"},
	{'c', "only captures"},
	{'e', "only captures, also en passant"},
	{'i', "only moves, and only as an initial move"},
	{'x', "only captures, and only as an initial move"},
	{'!', "moves or captures, at least one of them only as an initial move"},
	{'+', "is passed, and can block a leap"},
}

// A use says what the steps that reach a square can do there.
type use struct {
	moves, captures, enPassant    bool
	initialMoves, initialCaptures bool
	passed                        bool
}

func (u use) mark() byte {
	switch {
	case u.moves && u.captures:
		return '*'
	case (u.moves || u.initialMoves) && (u.captures || u.initialCaptures):
		return '!'
	case u.moves:
		return 'm'
	case u.captures && u.enPassant:
		return 'e'
	case u.captures:
		return 'c'
	case u.initialMoves:
		return 'i'
	case u.initialCaptures:
		return 'x'
	case u.passed:
		return '+'
	}
	return '.'
}

// diagram draws the moves of a kind of man on an empty board, with the man, as @,
// in the middle. It shows White's man, or Black's if White has none.
func diagram(rules *game.Rules, kind game.Kind) []string {
	piece, ok := rules.Piece(game.White, kind)
	forward := 1
	if !ok {
		piece, _ = rules.Piece(game.Black, kind)
		forward = -1
	}
	uses := usesOf(piece.Steps, hasInitialMoves(rules))
	radius := radiusOf(piece.Steps)
	var rows []string
	for rank := radius; rank >= -radius; rank-- {
		var row []byte
		for file := -radius; file <= radius; file++ {
			row = append(row, uses[game.Offset{Files: forward * file, Ranks: forward * rank}].mark())
		}
		if rank == 0 {
			row[radius] = '@'
		}
		rows = append(rows, string(row))
	}
	return rows
}

// hasInitialMoves reports whether any man can make a move that en passant answers.
func hasInitialMoves(rules *game.Rules) bool {
	return slices.ContainsFunc(rules.Kinds(), func(kind game.Kind) bool {
		white, _ := rules.Piece(game.White, kind)
		black, _ := rules.Piece(game.Black, kind)
		return white.InitialZone|black.InitialZone != 0
	})
}

func usesOf(steps []game.Step, enPassant bool) map[game.Offset]use {
	uses := map[game.Offset]use{}
	for _, step := range steps {
		var at game.Offset
		for range step.Range {
			for _, via := range step.Via {
				u := uses[sum(at, via)]
				u.passed = true
				uses[sum(at, via)] = u
			}
			at = sum(at, step.Leap)
			u := uses[at]
			if step.Initial {
				u.initialMoves, u.initialCaptures = u.initialMoves || step.Moves, u.initialCaptures || step.Captures
			} else {
				u.moves, u.captures = u.moves || step.Moves, u.captures || step.Captures
			}
			u.enPassant = u.enPassant || step.EnPassant && enPassant
			uses[at] = u
		}
	}
	return uses
}

func sum(a, b game.Offset) game.Offset {
	return game.Offset{Files: a.Files + b.Files, Ranks: a.Ranks + b.Ranks}
}

// radiusOf returns how far a diagram must reach to show where each limited step
// ends, and that each other step repeats.
func radiusOf(steps []game.Step) int {
	const boardRadius = 7
	radius := 2
	for _, step := range steps {
		leap := max(step.Leap.Files, -step.Leap.Files, step.Leap.Ranks, -step.Leap.Ranks)
		if endless := (step.Range+1)*leap > boardRadius && step.Range > 1; endless {
			radius = max(radius, 3, 2*leap)
		} else {
			radius = max(radius, step.Range*leap+1)
		}
	}
	return min(radius, boardRadius)
}
