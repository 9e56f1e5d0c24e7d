package agreement

import (
	"context"
	"math/bits"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// A Plan is a property, and the kind of case to try it on.
type Plan struct {
	Property

	size int // the most that the material may weigh; see [weight]

	pawns    bool // each side has a pawn
	penned   bool // the same, and pawns have few squares
	castling bool // some side may castle, if there is room for that
	unvaried bool // the rules are built in, so that the time of a full search is known

	queries Expansion // if it is nil, one position is asked
}

// Each part of a case has its own bytes, so that a change to one leaves the others alone.
const (
	menBytes    = 1 + game.MaxMen - 2
	squareBytes = 1 + game.MaxMen
	rightsBytes = 9 + 5 + 5 // to interact, to pin and to castle
	queryBytes  = 29
	caseBytes   = positions.VariantBytes + menBytes + squareBytes + rightsBytes + queryBytes
)

// positionBytes returns the bytes of a case that starts from p, without its rights.
func positionBytes(rules *game.Rules, p game.Position) []byte {
	men := otherMen(p)
	return slices.Concat(make([]byte, positions.VariantBytes), []byte{byte(len(men) - 1)}, positions.MenBytes(rules, men), positions.PositionBytes(p))
}

// series returns a case under a variant of the named rules. It has no queries if the men
// cannot be placed.
func (p Plan) series(ctx context.Context, name string, s positions.Source) harness.Series[Query, Finding] {
	variant := positions.InventVariant(s.Take(positions.VariantBytes), name, p.penned)
	men, squares, rights, queries := s.Take(menBytes), s.Take(squareBytes), s.Take(rightsBytes), s.Take(queryBytes)
	if p.unvaried {
		variant = positions.BuiltIn(builtIn[max(slices.Index(builtIn, name), 0)])
	}
	solvers := solversOf(variant)
	start, ok := positions.Invent(squares, solvers.Referee, p.material(men, solvers.Rules))
	if !ok {
		return p.Series(ctx, solvers, nil)
	}
	start = positions.Interacting(rights, solvers.Referee, start)
	start = positions.Pinning(rights.Take(5), solvers.Referee, start)
	if rights.Choose(4) == 3 || p.castling {
		// A rook takes the place of a man, and may be the heavier.
		if with := positions.WithCastling(rights, solvers.Referee, start); weight(solvers.Rules, otherMen(with)) <= p.size {
			start = with
		}
	}
	series := p.Series(ctx, solvers, asked(start))
	if p.queries != nil {
		// A solver that panics here will do so again when it is asked about the start.
		var choose harness.Func[game.Position, []Query] = func(start game.Position) ([]Query, error) {
			return p.queries(ctx, queries, solvers, start), nil
		}
		if chosen, err := choose.Call(start); err == nil {
			series.Queries = chosen
		}
	}
	return series
}

// material drops men until it fits the plan.
func (p Plan) material(s *positions.Source, rules *game.Rules) game.Material {
	count := 1 + s.Choose(game.MaxMen-2)
	men := positions.InventMen(s, rules)[:count]
	if p.pawns || p.penned {
		first := men[0].Color
		men = append([]game.Man{{Color: first, Kind: game.Pawn}, {Color: first.Other(), Kind: game.Pawn}}, men[min(count, 2):]...)
	}
	for weight(rules, men) > p.size {
		men = men[:len(men)-1]
	}
	return positions.WithKings(men...)
}

// otherMen returns all but the kings, on their squares.
func otherMen(p game.Position) []game.Man {
	return slices.DeleteFunc(slices.Collect(p.Men()), func(m game.Man) bool { return m.Kind == game.King })
}

// weight estimates the work on the tables of some men and two kings, as the number of
// ways to place the men and what they promote to.
func weight(rules *game.Rules, men []game.Man) int {
	ways := 1
	for _, man := range men {
		piece, _ := rules.Piece(man.Color, man.Kind)
		squares, forward := bits.OnesCount64(uint64(piece.Squares)), 1-2*int(man.Color)
		if slices.ContainsFunc(piece.Steps, func(s game.Step) bool { return s.Moves && s.Leap.Ranks*forward <= 0 }) {
			squares = 64 // the solvers cannot take his squares one at a time
		}
		ways *= squares + 64*len(piece.Promotions)
	}
	return ways
}

// recent keeps the tables of the last variants, since many changes to an input leave its
// rules as they were.
var recent struct {
	sync.Mutex
	tables map[positions.Variant]*solver.Tables
}

func solversOf(v positions.Variant) *Solvers {
	const most = 64
	recent.Lock()
	defer recent.Unlock()
	if recent.tables[v] == nil {
		if len(recent.tables)%most == 0 {
			recent.tables = make(map[positions.Variant]*solver.Tables)
		}
		recent.tables[v] = solver.NewTables(v.Rules(), retro.Options{})
	}
	return SolversOf(recent.tables[v], minimax.Options{})
}
