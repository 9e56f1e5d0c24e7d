package retro

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A hop is one way to reach a square.
type hop struct {
	path     uint64 // the squares that must be empty on the way
	to       game.Square
	promotes bool
	exposes  bool // to capture en passant
	zeroing  bool // it resets the clock though it is quiet; set only where DTZ is wanted
}

func compareHops(a, b hop) int {
	if a.to != b.to {
		return cmp.Compare(a.to, b.to)
	}
	return cmp.Compare(a.path, b.path)
}

// A mode is what a hop does on the square that it reaches.
type mode uint8

const (
	quiet mode = iota
	capture
	enPassant
	modes
)

// A piece is a [game.Piece] spelt out for every square. Its hops are in a normal
// form, so pieces that move alike are equal, however their steps were written.
type piece struct {
	color      game.Color
	kind       game.Kind
	squares    uint64
	goal       uint64
	promotions []game.Kind
	hops       [modes][64][]hop
	exposedBy  [64][]origin // the exposing hops that end on a square
	mobility   int          // how many quiet hops it has in all
	symmetries group
	stages     *stages        // nil if it can take back each of its moves
	right      *castlingRight // nil but for a rook that may castle
}

// An origin is a hop as seen from its end.
type origin struct {
	from game.Square
	path uint64
}

func newPiece(color game.Color, kind game.Kind, rules game.Piece, dtz bool) *piece {
	p := &piece{color: color, kind: kind, squares: uint64(rules.Squares), goal: uint64(rules.Goal)}
	if rules.PromotionZone != 0 {
		p.promotions = slices.Sorted(slices.Values(rules.Promotions))
	}
	for from := range rules.Squares.All() {
		p.addHops(rules, from, dtz)
	}
	p.stages = stagesOf(p)
	p.symmetries = 1 << identity
	for g := range everySymmetry.all() {
		// A symmetry made of two that hold needs no test.
		first, rest := g&-g, g&(g-1)
		if p.symmetries.has(first) && p.symmetries.has(rest) || p.mapsTo(p, g) {
			p.symmetries |= 1 << g
		}
	}
	return p
}

func (p *piece) addHops(rules game.Piece, from game.Square, dtz bool) {
	var buffers [modes][32]hop
	hops := [modes][]hop{buffers[0][:0], buffers[1][:0], buffers[2][:0]}
	var reached, reachedAnyTime uint64 // by steps that move, on an empty board
	for _, step := range rules.Steps {
		if step.Initial && !rules.InitialZone.Has(from) {
			continue
		}
		follow(step, from, func(h hop) {
			h.promotes = rules.PromotionZone.Has(h.to)
			if step.Moves {
				move := h
				move.zeroing = dtz && step.Zeroing
				hops[quiet] = append(hops[quiet], move)
				reached |= 1 << h.to
				if !step.Initial {
					reachedAnyTime |= 1 << h.to
				}
			}
			if step.Captures {
				hops[capture] = append(hops[capture], h)
			}
			if step.EnPassant && rules.EnPassantZone.Has(h.to) {
				hops[enPassant] = append(hops[enPassant], h)
			}
		})
	}
	hops[enPassant] = slices.DeleteFunc(hops[enPassant], func(h hop) bool { return reached>>h.to&1 != 0 })
	for m := range modes {
		p.hops[m][from] = normalForm(hops[m])
	}
	for i, h := range p.hops[quiet][from] {
		if reachedAnyTime>>h.to&1 == 0 && !h.promotes && between(from, h.to) != 0 {
			p.hops[quiet][from][i].exposes = true
			p.exposedBy[h.to] = append(p.exposedBy[h.to], origin{from, h.path})
		}
	}
	p.mobility += len(p.hops[quiet][from])
}

// follow visits each square that a step reaches on an empty board.
func follow(step game.Step, from game.Square, visit func(hop)) {
	var path uint64
	for range step.Range {
		file, rank := from.File()+step.Leap.Files, from.Rank()+step.Leap.Ranks
		if file < 0 || file > 7 || rank < 0 || rank > 7 {
			return
		}
		for _, via := range step.Via {
			path |= 1 << game.SquareAt(from.File()+via.Files, from.Rank()+via.Ranks)
		}
		from = game.SquareAt(file, rank)
		visit(hop{path: path, to: from})
		path |= 1 << from
	}
}

// normalForm sorts hops, and leaves out those that are open only when another to
// the same square is.
func normalForm(hops []hop) []hop {
	slices.SortFunc(hops, compareHops)
	kept := make([]hop, 0, len(hops))
	sameEnd := 0 // where the kept hops to the current square start
	for _, h := range hops {
		if sameEnd < len(kept) && kept[sameEnd].to != h.to {
			sameEnd = len(kept)
		}
		if !slices.ContainsFunc(kept[sameEnd:], func(k hop) bool { return k.path&^h.path == 0 }) {
			kept = append(kept, h)
		}
	}
	return kept
}

// between returns the squares strictly between two on a rank, file or diagonal,
// and none for two that share no such line.
func between(a, b game.Square) (squares uint64) {
	files, ranks := b.File()-a.File(), b.Rank()-a.Rank()
	if files != 0 && ranks != 0 && files != ranks && files != -ranks {
		return 0
	}
	stride := cmp.Compare(ranks, 0)*8 + cmp.Compare(files, 0)
	for s := int(a) + stride; s != int(b); s += stride {
		squares |= 1 << s
	}
	return squares
}

// mapsTo reports whether other moves as p does when seen through g.
func (p *piece) mapsTo(other *piece, g symmetry) bool {
	if g.squares(p.squares) != other.squares || g.squares(p.goal) != other.goal || !slices.Equal(p.promotions, other.promotions) {
		return false
	}
	for m := range modes {
		for from, hops := range p.hops[m] {
			images := other.hops[m][g.square(game.Square(from))]
			if len(images) != len(hops) {
				return false
			}
			var firstTo [64]uint8
			for i, h := range slices.Backward(images) {
				firstTo[h.to] = uint8(i) // if this wraps, the search below only starts early
			}
			for _, h := range hops {
				h.to, h.path = g.square(h.to), g.squares(h.path)
				if !slices.Contains(images[firstTo[h.to]:], h) {
					return false
				}
			}
		}
	}
	return true
}
