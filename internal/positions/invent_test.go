package positions_test

import (
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/oracle"
)

func noisy(seed uint64) *positions.Source { return positions.NewSource(positions.Noise(seed, 64)) }

func TestPositionsAreLegalAndHaveTheirBytes(t *testing.T) {
	referee := oracle.New(game.Chess())
	distinct := make(map[game.Position]bool)
	for seed := range uint64(1000) {
		s := noisy(seed)
		p, ok := positions.Invent(s, referee, positions.WithKings(positions.InventMen(s, game.Chess())[seed%4:]...))
		if err := referee.Legal(positions.Interacting(s, referee, p)); !ok || err != nil {
			t.Fatalf("seed %d: %t, %v", seed, ok, err)
		}
		distinct[p] = true

		s = positions.NewSource(append(positions.MenBytes(game.Chess(), positions.OtherMen(p.Material())), positions.PositionBytes(p)...))
		if back, _ := positions.Invent(s, referee, positions.WithKings(positions.InventMen(s, game.Chess())[:p.Len()-2]...)); back != p {
			t.Fatalf("%s came back as %s", game.Chess().FEN(p), game.Chess().FEN(back))
		}
	}
	if len(distinct) < 990 {
		t.Errorf("only %d positions are distinct", len(distinct))
	}
}

func TestRulesReadTheirBytesAndNoMore(t *testing.T) {
	s := positions.NewSource(append(positions.Noise(0, positions.RulesBytes), 77))
	if positions.InventRules(s); s.Choose(256) != 77 {
		t.Error("RulesBytes is wrong")
	}
}

func TestRulesVary(t *testing.T) {
	hasStep := func(kind game.Kind, wanted func(game.Step) bool) func(*game.Rules) bool {
		return func(r *game.Rules) bool {
			piece, _ := r.Piece(game.White, kind)
			return slices.ContainsFunc(piece.Steps, wanted)
		}
	}
	var all []*game.Rules
	for seed := range uint64(300) {
		all = append(all, positions.InventRules(noisy(seed)))
	}
	for trait, has := range map[string]func(*game.Rules) bool{
		"a blockable rider":   hasStep('Y', func(s game.Step) bool { return s.Via != nil && s.Range > 1 }),
		"an initial capture":  hasStep('X', func(s game.Step) bool { return s.Initial && s.Captures }),
		"a piece that passes": hasStep('X', func(s game.Step) bool { return s.EnPassant }),
		"a sideways pawn":     hasStep('P', func(s game.Step) bool { return s.Moves && s.Leap.Ranks == 0 }),
		"a backward pawn":     hasStep('P', func(s game.Step) bool { return s.Moves && s.Leap.Ranks < 0 }),
		"stalemate wins":      func(r *game.Rules) bool { return r.Stalemate() == game.Win },
		"stalemate loses":     func(r *game.Rules) bool { return r.Stalemate() == game.Loss },
		"baring":              func(r *game.Rules) bool { return r.Baring() == game.BareKingLoses },
		"a reply to baring":   func(r *game.Rules) bool { return r.Baring() == game.BareKingMayReply },
		"castling with Y":     func(r *game.Rules) bool { return r.Castlings(game.Black)[0].Rook == 'Y' },
		"a goal": func(r *game.Rules) bool {
			king, _ := r.Piece(game.Black, game.King)
			return king.Goal != 0
		},
		"early promotion": func(r *game.Rules) bool {
			pawn, _ := r.Piece(game.White, game.Pawn)
			return pawn.PromotionZone.Has(game.SquareAt(3, 5))
		},
		"a lopsided piece": func(r *game.Rules) bool {
			sum := 0
			piece, _ := r.Piece(game.White, 'X')
			for _, step := range piece.Steps {
				sum += step.Leap.Files
			}
			return sum != 0
		},
	} {
		if !slices.ContainsFunc(all, has) {
			t.Errorf("no rules have %s", trait)
		}
	}
}
