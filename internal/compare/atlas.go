package compare

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

// An atlas is what the explorer knows of a three-man ending under one of the
// rules: a chart for the third man, and one for each piece that it may become, by
// their letters in FEN. The page finds a line by trying steps and looking up where
// they lead, so it needs no stored moves and no notion of check.
type atlas map[string]*chart

// A chart is the moves of a piece and the values of its ending.
type chart struct {
	Steps         []game.Step `json:"steps"`
	InitialZone   []int       `json:"initialZone"`
	PromotionZone []int       `json:"promotionZone"`
	Promotions    []string    `json:"promotions"`

	// Packed is the gzip of the codes' low bytes and then their high bytes.
	Packed []byte `json:"packed"`

	codes *[chartSize]code
}

const chartSize = len(turns) * 64 * kingPairs

func chartIndex(turn game.Color, man game.Square, pair int) int {
	return (int(turn)*64+int(man))*kingPairs + pair
}

// A code is 0 for a position that is illegal or left out, 1 for a draw, and else
// 2 more than twice the plies, plus 1 if the side to move loses.
type code uint16

func codeOf(v game.Value) code {
	switch v.Result {
	case game.Draw:
		return 1
	case game.Win:
		return code(2*v.Plies + 2)
	case game.Loss:
		return code(2*v.Plies + 3)
	}
	return 0
}

func letterOf(man game.Man) string { return string(rune(man.Letter())) }

// atlas charts the ending of the two kings and one man.
func (e *ending) atlas(ctx context.Context, man game.Man) (atlas, error) {
	own := e.newChart(man)
	a := atlas{letterOf(man): own}
	piece, _ := e.rules.Piece(man.Color, man.Kind)
	for _, kind := range piece.Promotions {
		promoted := game.Man{Color: man.Color, Kind: kind}
		a[letterOf(promoted)] = e.newChart(promoted)
		own.Promotions = append(own.Promotions, letterOf(promoted))
	}
	sheet := new(retro.Sheet)
	for man.Square = range piece.Squares.All() {
		for _, turn := range turns {
			if err := e.table.ProbeKings(sheet, turn, man); err != nil {
				return nil, err
			}
			for pair := range kingPairs {
				own.codes[chartIndex(turn, man.Square, pair)] = codeOf(sheet[pair/64][pair%64])
			}
		}
	}
	for man.Square = range piece.Squares.All() {
		if err := a.addPromotions(ctx, e, man); err != nil {
			return nil, err
		}
	}
	for _, c := range a {
		c.pack()
	}
	return a, nil
}

func (e *ending) newChart(man game.Man) *chart {
	piece, _ := e.rules.Piece(man.Color, man.Kind)
	c := &chart{Steps: piece.Steps, codes: new([chartSize]code)}
	for s := range piece.InitialZone.All() {
		c.InitialZone = append(c.InitialZone, int(s))
	}
	for s := range piece.PromotionZone.All() {
		c.PromotionZone = append(c.PromotionZone, int(s))
	}
	return c
}

// nearPromotion reports whether a step leads from a square to the promotion zone
// on an empty board.
func nearPromotion(piece game.Piece, from game.Square) bool {
	for to := range piece.PromotionZone.All() {
		for _, step := range piece.Steps {
			for n := 1; n <= step.Range; n++ {
				if to.File()-from.File() == n*step.Leap.Files && to.Rank()-from.Rank() == n*step.Leap.Ranks {
					return true
				}
			}
		}
	}
	return false
}

// addPromotions charts what follows the best promotion of a man, wherever the kings
// stand. The rest of the promoted pieces' endings is left out, which keeps the
// page small however many there are.
func (a atlas) addPromotions(ctx context.Context, e *ending, man game.Man) error {
	if piece, _ := e.rules.Piece(man.Color, man.Kind); !nearPromotion(piece, man.Square) {
		return nil
	}
	for pair := range kingPairs {
		if a[letterOf(man)].codes[chartIndex(man.Color, man.Square, pair)] == 0 {
			continue
		}
		p, err := withKings([]game.Man{man}, man.Color, pair)
		if err != nil {
			return err
		}
		if err := a.follow(ctx, e, p); err != nil {
			return err
		}
	}
	return nil
}

// follow charts best play from p, until it meets what is charted already. Of a
// drawn line it charts only the first move.
func (a atlas) follow(ctx context.Context, e *ending, p game.Position) error {
	v, err := e.table.Probe(p)
	if err != nil {
		return err
	}
	for ctx.Err() == nil {
		next, value, found, err := e.bestSuccessor(ctx, p, v)
		if !found || next.Len() < 3 {
			return err
		}
		if isNew := a.add(next, value); !isNew || value.Result == game.Draw {
			return nil
		}
		p, v = next, value
	}
	return ctx.Err()
}

// bestSuccessor plays a move that keeps p's value v: a promotion, if one does.
func (e *ending) bestSuccessor(ctx context.Context, p game.Position, v game.Value) (next game.Position, value game.Value, found bool, err error) {
	moves, err := e.tables.Moves(p)
	if err != nil {
		return p, v, false, err
	}
	slices.SortStableFunc(moves, func(a, b game.Move) int { return appeal(b) - appeal(a) })
	for _, move := range moves {
		if next, err = afterMove(p, move); err == nil {
			value, err = e.tables.Probe(ctx, next)
		}
		if err != nil {
			return p, v, false, err
		}
		if outcomeOf(next.Turn(), value.Result) == outcomeOf(p.Turn(), v.Result) && value.Plies == max(v.Plies-1, 0) {
			return next, value, true, nil
		}
	}
	return p, v, false, nil
}

// appeal puts promotions before other moves, and a queen first.
func appeal(move game.Move) int {
	switch move.Promotion {
	case 0:
		return 0
	case game.Queen:
		return 2
	}
	return 1
}

// afterMove plays a legal move among three men, where there is no en passant. The
// referee would prove it legal first, which is most of the time that a page takes.
func afterMove(p game.Position, move game.Move) (game.Position, error) {
	men := make([]game.Man, 0, game.MaxMen)
	for man := range p.Men() {
		switch man.Square {
		case move.To:
			continue
		case move.From:
			man.Square, man.Kind = move.To, cmp.Or(move.Promotion, man.Kind)
		}
		men = append(men, man)
	}
	return game.NewPosition(p.Turn().Other(), men...)
}

func (a atlas) add(p game.Position, v game.Value) (isNew bool) {
	var kings [2]int
	var third game.Man
	for man := range p.Men() {
		if man.Kind == game.King {
			kings[man.Color] = int(man.Square)
		} else {
			third = man
		}
	}
	c := &a[letterOf(third)].codes[chartIndex(p.Turn(), third.Square, 64*kings[game.White]+kings[game.Black])]
	isNew, *c = *c == 0, codeOf(v)
	return isNew
}

func (c *chart) pack() {
	planes := make([]byte, 2*chartSize)
	for i, code := range c.codes {
		planes[i], planes[chartSize+i] = byte(code), byte(code>>8)
	}
	// Writing to memory cannot fail.
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(planes)
	_ = w.Close()
	c.Packed = packed.Bytes()
}
