package diagnose

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A valuer is a solver of king and pawn against king. Its value is unknown for
// a position that it thinks illegal: real programs answer those as they happen
// to, so no answer there counts for or against a mistake.
type valuer func(game.Position) game.Value

// A flaw is a mistake in solving kpk, and how to make it. It changes the rules,
// the goal, or what is made of the result.
type flaw struct {
	Mistake

	// topic keeps flaws that contradict each other from being combined.
	topic string
	// needs says under which rules the flaw makes sense; nil means all.
	needs func(pawn game.Piece) bool

	settings string // lines of variants.ini
	goal     goal
	distort  func(valuer) valuer
}

var flaws = []flaw{
	{
		Mistake: Mistake{"diagonal-captures", "lets the pawn capture diagonally, as in ordinary chess"},
		topic:   "pawn", needs: isForwardPawn,
		settings: "pawn = p",
	},
	{
		Mistake: Mistake{"forward-captures", "plays by the rules forward, whose pawn captures straight ahead"},
		topic:   "pawn", needs: func(pawn game.Piece) bool { return !isForwardPawn(pawn) },
		settings: "customPiece25 = p:fWifnD\npawnTypes = p",
	},
	{
		Mistake: Mistake{"short-control", "lets a second-rank pawn control only one square"},
		topic:   "pawn", needs: isForwardPawn,
		settings: "customPiece25 = p:fWifmnD\npawnTypes = p",
	},
	{
		Mistake:  Mistake{"no-double-step", "has no double step"},
		topic:    "double step",
		settings: "doubleStep = false",
	},
	{
		Mistake: Mistake{"no-double-move", "lets a second-rank pawn control two squares but has no double step"},
		topic:   "pawn", needs: isForwardPawn,
		settings: "customPiece25 = p:fWifcnD\npawnTypes = p",
	},
	{
		Mistake: Mistake{"step-back", "lets the king step back along the pawn's file"},
		topic:   "step back", needs: isForwardPawn,
		distort: stepBack,
	},
	{
		Mistake: Mistake{"queen-only", "never underpromotes"},
		topic:   "promotion", needs: promotesToQueen,
		settings: "promotionPieceTypes = q",
	},
	{
		Mistake: Mistake{"any-promotion", "counts any promotion as a win"},
		topic:   "promotion",
		goal:    anyPromotion,
	},
	{
		Mistake:  Mistake{"stalemate-wins", "counts stalemate as a win"},
		topic:    "stalemate",
		settings: "stalemateValue = loss", distort: whiteNeverLoses,
	},
	{
		Mistake: Mistake{"always-white", "ignores the side to move and always lets White move"},
		topic:   "turn",
		distort: withTurn(func(game.Color) game.Color { return game.White }),
	},
	{
		Mistake: Mistake{"always-black", "ignores the side to move and always lets Black move"},
		topic:   "turn",
		distort: withTurn(func(game.Color) game.Color { return game.Black }),
	},
	{
		Mistake: Mistake{"turn-reversed", "reads the side to move the wrong way round"},
		topic:   "turn",
		distort: withTurn(game.Color.Other),
	},
}

func isForwardPawn(pawn game.Piece) bool {
	forward, _ := game.Forward().Piece(game.White, game.Pawn)
	return slices.EqualFunc(pawn.Steps, forward.Steps, func(a, b game.Step) bool {
		return a.Leap == b.Leap && a.Range == b.Range && a.Moves == b.Moves && a.Captures == b.Captures && a.Initial == b.Initial
	})
}

func promotesToQueen(pawn game.Piece) bool { return slices.Contains(pawn.Promotions, game.Queen) }

// The men of a kpk position, in the order of [game.Position.Man].
const (
	whiteKing = iota
	whitePawn
	blackKing
)

// stepBack lets a king just in front of a second-rank pawn retreat to the square
// that he himself hides from it. The position he reaches is in no table, so it
// is not a win. No move leads to the position he left, so nothing else changes.
func stepBack(solve valuer) valuer {
	return func(p game.Position) game.Value {
		pawn, king := p.Man(whitePawn).Square, p.Man(blackKing).Square
		value := solve(p)
		if value.Result == game.Loss && p.Turn() == game.Black && pawn.Rank() == 1 && king == pawn+8 {
			retreat := game.Man{Color: game.Black, Kind: game.King, Square: king + 8}
			// With Black to move again, only the other king can make it illegal.
			after, err := game.NewPosition(game.Black, p.Man(whiteKing), p.Man(whitePawn), retreat)
			if err == nil && solve(after).Result != game.Unknown {
				return game.Value{Result: game.Draw}
			}
		}
		return value
	}
}

// whiteNeverLoses gives Draw where White is stalemated, as the contest has no
// other word for it.
func whiteNeverLoses(solve valuer) valuer {
	return func(p game.Position) game.Value {
		value := solve(p)
		if value.Result == lossFor(game.White, p) {
			return game.Value{Result: game.Draw}
		}
		return value
	}
}

func withTurn(read func(game.Color) game.Color) func(valuer) valuer {
	return func(solve valuer) valuer {
		return func(p game.Position) game.Value {
			// The men are those of a position, so there is no error.
			misread, _ := game.NewPosition(read(p.Turn()), p.Man(whiteKing), p.Man(whitePawn), p.Man(blackKing))
			value := solve(misread)
			if misread.Turn() != p.Turn() {
				value.Result = opposite(value.Result)
			}
			return value
		}
	}
}

// withHorizon calls every win of more than so many plies a draw.
func withHorizon(solve valuer, plies int) valuer {
	return func(p game.Position) game.Value {
		if value := solve(p); value.Plies <= plies {
			return value
		}
		return game.Value{Result: game.Draw}
	}
}

// lossFor returns the result, for the side to move in p, when c loses.
func lossFor(c game.Color, p game.Position) game.Result {
	if p.Turn() == c {
		return game.Loss
	}
	return game.Win
}

// opposite returns a result as the other side sees it.
func opposite(r game.Result) game.Result {
	switch r {
	case game.Win:
		return game.Loss
	case game.Loss:
		return game.Win
	}
	return r
}
