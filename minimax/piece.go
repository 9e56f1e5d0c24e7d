package minimax

import "github.com/crosscheck/crosscheck/game"

// A code names a kind of one colour in six bits. Zero means no man.
type code uint8

func codeOf(c game.Color, k game.Kind) code { return code(k-'A'+1)<<1 | code(c) }

func (c code) color() game.Color { return game.Color(c & 1) }

// A piece is a [game.Piece] prepared for the mailbox.
type piece struct {
	code  code
	color game.Color
	kind  game.Kind

	steps      []step
	promotions []*piece

	squares, initialZone, enPassantZone, promotionZone, goal game.SquareSet

	// What the piece could do on an empty board, by the offset of the target.
	attacks          [256][]*step
	moves, initially [256]bool

	mirrors mirrors // those under which it and its promotions move alike
	worth   int     // a guess that only orders moves
}

// A step is a [game.Step] in mailbox offsets.
type step struct {
	leap  offset
	limit int
	via   []offset

	moves, captures, enPassant, initial bool

	resets bool // the clock, even if it captures nothing
}

// addPiece returns the piece of a colour and kind, and prepares it if need be.
func (r *ruleset) addPiece(rules *game.Rules, color game.Color, kind game.Kind) *piece {
	c := codeOf(color, kind)
	if r.pieces[c] != nil {
		return r.pieces[c]
	}
	spec, _ := rules.Piece(color, kind)
	p := &piece{
		code: c, color: color, kind: kind,
		initialZone: spec.InitialZone, enPassantZone: spec.EnPassantZone, promotionZone: spec.PromotionZone,
		squares: spec.Squares, goal: spec.Goal, mirrors: mirrorsOf(spec),
	}
	r.hasGoals = r.hasGoals || p.goal != 0
	r.pieces[c] = p
	for _, s := range spec.Steps {
		p.addStep(s)
	}
	for _, kind := range spec.Promotions {
		promoted := r.addPiece(rules, color, kind)
		p.promotions = append(p.promotions, promoted)
		p.mirrors &= promoted.mirrors
	}
	return p
}

func (p *piece) addStep(spec game.Step) {
	longest := max(spec.Leap.Files, -spec.Leap.Files, spec.Leap.Ranks, -spec.Leap.Ranks)
	s := &step{
		leap:  offsetOf(spec.Leap),
		limit: min(spec.Range, 7/longest),
		moves: spec.Moves, captures: spec.Captures, enPassant: spec.EnPassant, initial: spec.Initial, resets: spec.Zeroing,
	}
	for _, via := range spec.Via {
		s.via = append(s.via, offsetOf(via))
	}
	p.steps = append(p.steps, *s)

	var target offset
	for range s.limit {
		target += s.leap
		if s.captures {
			p.attacks[target] = append(p.attacks[target], s)
			p.worth++
		}
		p.moves[target] = p.moves[target] || s.moves && !s.initial
		p.initially[target] = p.initially[target] || s.moves && s.initial
	}
}

// couldMove reports whether p could go from one square to another on an empty
// board.
func (p *piece) couldMove(from, to square) bool {
	return p.moves[to.minus(from)] || p.initially[to.minus(from)] && from.in(p.initialZone)
}
