package compare

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// An atlas is what the explorer knows of a three-man ending under one of the
// rules. The page finds a line by trying steps and looking up where they lead, so
// it needs no stored moves and no test of legality.
type atlas struct {
	// Charts has one for the third man and one for each piece that it may become,
	// by their letters in FEN. Under "" is that of the kings alone, which goals
	// can make more than a draw.
	Charts map[string]*chart `json:"charts"`

	// These let the page say why a game is over.
	KingGoals     [2][]int `json:"kingGoals"`
	BareKingLoses struct {
		Waiting bool `json:"waiting"`
		ToMove  bool `json:"toMove"`
	} `json:"bareKingLoses"`
}

// A chart is the moves of a piece and the values of its ending.
type chart struct {
	Steps         []game.Step `json:"steps"`
	Squares       []int       `json:"squares"`
	InitialZone   []int       `json:"initialZone"`
	PromotionZone []int       `json:"promotionZone"`
	Goal          []int       `json:"goal"`
	Promotions    []string    `json:"promotions"`

	// Packed is the gzip of the codes' low bytes and then their high bytes.
	Packed []byte `json:"packed"`

	codes *[chartSize]code
}

// kingPairs is the number of ways to put down the two kings, legal or not. A pair
// is 64 times the white king's square plus the black king's.
const kingPairs = 64 * 64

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
func (e *ending) atlas(ctx context.Context, man game.Man) (*atlas, error) {
	a := newAtlas(e.rules, man)
	if err := a.Charts[""].addSheets(ctx, e, 0); err != nil {
		return nil, err
	}
	squares := pieceOf(e.rules, man).Squares
	for man.Square = range squares.All() {
		if err := a.Charts[letterOf(man)].addSheets(ctx, e, man.Square, man); err != nil {
			return nil, err
		}
	}
	for man.Square = range squares.All() {
		if err := a.addPromotions(ctx, e, man); err != nil {
			return nil, err
		}
	}
	for _, c := range a.Charts {
		c.pack()
	}
	return a, nil
}

// newAtlas returns an atlas that has the rules, and as yet no values.
func newAtlas(rules *game.Rules, third game.Man) *atlas {
	a := &atlas{Charts: map[string]*chart{"": {codes: new([chartSize]code)}}}
	a.BareKingLoses.Waiting = rules.Baring() != game.NoBaring
	a.BareKingLoses.ToMove = rules.Baring() == game.BareKingLoses
	for _, color := range turns {
		a.KingGoals[color] = squareNumbers(pieceOf(rules, game.Man{Color: color, Kind: game.King}).Goal)
	}
	for _, man := range positions.WithPromotions(rules, []game.Man{third}) {
		piece := pieceOf(rules, man)
		c := &chart{
			Steps:         piece.Steps,
			Squares:       squareNumbers(piece.Squares),
			InitialZone:   squareNumbers(piece.InitialZone),
			PromotionZone: squareNumbers(piece.PromotionZone),
			Goal:          squareNumbers(piece.Goal),
			codes:         new([chartSize]code),
		}
		for _, kind := range piece.Promotions {
			c.Promotions = append(c.Promotions, letterOf(game.Man{Color: man.Color, Kind: kind}))
		}
		a.Charts[letterOf(man)] = c
	}
	return a
}

// squareNumbers lists a set for JSON, in which a slice of squares would be base64.
func squareNumbers(set game.SquareSet) []int {
	numbers := []int{}
	for s := range set.All() {
		numbers = append(numbers, int(s))
	}
	return numbers
}

// addSheets charts, under a square, the values of some men wherever the kings stand.
func (c *chart) addSheets(ctx context.Context, e *ending, at game.Square, men ...game.Man) error {
	var sheet game.BitSheet
	for _, turn := range turns {
		if err := e.tables.ProbeSheet(ctx, &sheet, game.Layout{Turn: turn, Men: men}); err != nil {
			return err
		}
		for pair := range kingPairs {
			c.codes[chartIndex(turn, at, pair)] = codeOf(sheet.Value(game.Square(pair/64), game.Square(pair%64)))
		}
	}
	return nil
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
func (a *atlas) addPromotions(ctx context.Context, e *ending, man game.Man) error {
	if !nearPromotion(pieceOf(e.rules, man), man.Square) {
		return nil
	}
	for pair := range kingPairs {
		if a.Charts[letterOf(man)].codes[chartIndex(man.Color, man.Square, pair)] == 0 {
			continue
		}
		p, err := positions.PlaceKings(game.Layout{Turn: man.Color, Men: []game.Man{man}}, game.Square(pair/64), game.Square(pair%64))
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
func (a *atlas) follow(ctx context.Context, e *ending, p game.Position) error {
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

func (a *atlas) add(p game.Position, v game.Value) (isNew bool) {
	var kings [2]int
	var third game.Man
	for man := range p.Men() {
		if man.Kind == game.King {
			kings[man.Color] = int(man.Square)
		} else {
			third = man
		}
	}
	c := &a.Charts[letterOf(third)].codes[chartIndex(p.Turn(), third.Square, 64*kings[game.White]+kings[game.Black])]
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
