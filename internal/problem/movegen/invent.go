package movegen

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// The bytes of a case come in parts of fixed size, so that a change in one leaves the others
// alone: the theme and two choices, the theme's own, and a few plies. Each further pair of
// bytes is one more man, or one more ply of a game.
const (
	themeAt, turnAt, poseAt, lengthAt = 0, 1, 2, 3

	motifAt   = 4
	kingsAt   = motifAt + 40
	pliesAt   = kingsAt + 2
	headBytes = pliesAt + 2*shortLine

	shortLine, longestLine = 6, 600

	// SeedBytes are enough for a crowded board.
	SeedBytes = headBytes + 2*game.FullBoard
)

// A theme is one way to invent a case.
type theme struct {
	motif  func(*setup)
	isGame bool
}

var themes = []theme{
	{motif: func(*setup) {}},
	{motif: (*setup).opening, isGame: true},
	{motif: (*setup).enPassant},
	{motif: (*setup).castling},
	{motif: (*setup).promotion},
	{motif: (*setup).pins},
	{motif: (*setup).battery},
	// These two have the most ways to go wrong, alone and with other special moves.
	{motif: (*setup).enPassant},
	{motif: (*setup).castling},
	{motif: func(s *setup) { s.castling(); s.enPassant() }},
	{motif: func(s *setup) { s.castling(); s.promotion() }},
}

// size returns a number of plies for a game, or else of bystanders.
func (t theme) size(random *rand.Rand) int {
	sizes := []int{3, 6, 12, 48}
	if t.isGame {
		sizes = []int{40, 120, 200, longestLine}
	}
	return random.IntN(sizes[random.IntN(len(sizes))])
}

// Generate returns the queries that some bytes stand for.
func (p *Problem) Generate(_ context.Context, data []byte) ([]Query, error) {
	if p.hasMaterial() {
		position, ok := p.inventEnding(data)
		if !ok {
			return nil, fmt.Errorf("found no legal position of %v", p.values.Material)
		}
		return []Query{Plain(position)}, nil
	}
	data = append(slices.Clip(data), make([]byte, max(headBytes-len(data), 0))...)
	queries := p.invent(data)
	for i, q := range queries {
		if i == len(queries)-1 {
			queries[i] = p.posed(q, data[poseAt])
		} else if !p.Plays {
			queries[i] = Plain(q.End)
		}
	}
	return queries, nil
}

// invent returns a query for each position along a line. There must be headBytes of data.
func (p *Problem) invent(data []byte) []Query {
	theme := themes[int(data[themeAt])%len(themes)]
	s := &setup{Problem: p, Source: positions.NewSource(data[motifAt:kingsAt]), turn: game.Color(data[turnAt] % 2)}
	theme.motif(s)
	s.Source = positions.NewSource(data[kingsAt:pliesAt])
	s.addKings()
	plies := data[pliesAt:][:2*[...]int{0, 0, 1, 1, 2, 3, 4, shortLine}[data[lengthAt]%8]]
	if rest := data[headBytes:]; theme.isGame {
		plies = rest[:min(len(rest), 2*longestLine)]
	} else {
		s.Source = positions.NewSource(rest)
		s.addBystanders()
	}
	line := []Query{Plain(s.position())}
	if s.first != nil {
		if next, err := p.play(line[0], s.first(line[0].End)); err == nil {
			line = append(line, next)
		}
	}
	return p.walk(line, positions.NewSource(plies))
}

// twoPlies is a budget within which most full boards are counted for two plies.
const twoPlies = 2000

// posed returns q as the subject can be asked it. One that plays moves is at times given just
// the FEN, and mostly has to count: a move that is badly taken back shows only there.
func (p *Problem) posed(q Query, choice byte) Query {
	if !p.Plays {
		return Plain(q.End)
	}
	if choice/8%4 == 3 {
		q = Plain(q.End)
	}
	return p.deepened(q, [...]float64{0, 0, 0, 400, twoPlies, twoPlies, twoPlies, 8000}[choice%8])
}

// walk adds moves to a line. It favours those that change rights or men, and men that go
// back to where they were, as a king does that has lost its right to castle.
func (p *Problem) walk(line []Query, source *positions.Source) []Query {
	const homeSquares game.SquareSet = 0x91<<56 | 0x91 // of the kings and the rooks
	var latest [2]game.Move                            // by colour
	for !source.Spent() {
		q := line[len(line)-1]
		moves, board, own := p.referee.Moves(q.End), q.End.Board(), &latest[q.End.Turn()]
		if len(moves) == 0 {
			break
		}
		last, passing := q.End.EnPassant()
		style := source.Choose(8)
		favoured := slices.DeleteFunc(slices.Clone(moves), func(m game.Move) bool {
			switch style {
			case 1, 2:
				return m != game.Move{From: own.To, To: own.From}
			case 3:
				return m.From != own.To
			case 4, 5:
				atHome := q.End.Castling() != 0 && (homeSquares.Has(m.From) || homeSquares.Has(m.To))
				return !atHome && m.Promotion == 0 && !(passing && m.To == (last.From+last.To)/2)
			}
			return style == 6 && board[m.To] == 0
		})
		if len(favoured) > 0 {
			moves = favoured
		}
		*own = positions.Pick(source, moves...)
		q, _ = p.play(q, *own) // it is legal
		line = append(line, q)
	}
	return line
}
