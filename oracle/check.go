package oracle

import (
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// CheckOptions say what a checker proves, and how. The zero value gives the
// defaults.
type CheckOptions struct {
	// DTZ says that the table's distances are not to the end of the game, but to
	// the next move that resets the clock, as [game.Rules.Category] takes them.
	DTZ bool

	// Castling adds the positions that have castling rights.
	Castling bool

	// Illegal makes [Referee.Check] also probe the positions in which the waiting
	// side is in check, and require an error or the zero value for them.
	Illegal bool

	// Threads is the number of goroutines; by default, one for each core.
	Threads int

	// Progress, if set, is called as the work goes on, one call at a time.
	Progress func(done, total int)
}

// A Proof says what a checker found to be right.
type Proof struct {
	Endings   []game.Material // as listed by [Referee.Endings]
	Positions int64           // in all of them, those with rights included
	EnPassant int64           // the positions in which a capture en passant is legal
	Castling  int64           // the other positions with a right to castle

	// Sides counts the last ending's positions without any right, by the colour
	// to move.
	Sides [2]Tally
}

// A Tally counts positions by their result for the side to move.
type Tally struct {
	Wins, Draws, Losses int64
	Longest             int // the greatest distance, in plies
}

func (t *Tally) count(v game.Value) {
	switch v.Result {
	case game.Win:
		t.Wins++
	case game.Draw:
		t.Draws++
	case game.Loss:
		t.Losses++
	}
	t.Longest = max(t.Longest, v.Plies)
}

func (t Tally) plus(u Tally) Tally {
	return Tally{t.Wins + u.Wins, t.Draws + u.Draws, t.Losses + u.Losses, max(t.Longest, u.Longest)}
}

// Check proves that probe gives the true value, result and distance, of every
// legal position of m and of all its sub-endings. That includes the positions
// in which a capture en passant is legal. Check uses no symmetry, and calls
// probe from several goroutines, by default with legal positions only.
//
// Each value must be the one that its successors' values imply. Distances fall
// by one ply along a best line, so false values cannot hold each other up in a
// cycle, and only the true table passes.
//
// A wrong table gives a [*Flaw]: the same one every time, from the smallest
// ending that has any.
//
// Check's own memory is at most 1 MiB a thread, or 64 MiB a thread if a side has
// four men or more.
func (r *Referee) Check(ctx context.Context, m game.Material, probe func(game.Position) (game.Value, error), options CheckOptions) (Proof, error) {
	if err := r.checkable(m, options); err != nil {
		return Proof{}, err
	}
	proof := Proof{Endings: r.Endings(m)}
	parts := r.split(proof.Endings)
	err := proveAll(ctx, parts, options, func() partProver { return &prover{probe: probe, options: options} })
	if err != nil {
		return Proof{}, err
	}
	proof.add(m, parts)
	return proof, nil
}

// checkable refuses an ending of which no table can be proved.
func (r *Referee) checkable(m game.Material, options CheckOptions) error {
	if err := r.rules.ValidateMaterial(m); err != nil || !options.DTZ {
		return err
	}
	for _, ending := range r.Endings(m) {
		for _, man := range ending.Men() {
			if r.pieces[man.Color][man.Kind].zeroesForEver() {
				return fmt.Errorf("%v has no DTZ under the rules %q: %v can reset the clock for ever", m, r.rules.Name(), man.Kind)
			}
		}
	}
	return nil
}

// add counts the positions of parts of m and of its sub-endings.
func (p *Proof) add(m game.Material, parts []part) {
	for _, part := range parts {
		p.Positions += part.tally.Wins + part.tally.Draws + part.tally.Losses + part.enPassant + part.castling
		p.EnPassant += part.enPassant
		p.Castling += part.castling
		if turn := part.board.turn; part.ending == m {
			p.Sides[turn] = p.Sides[turn].plus(part.tally)
		}
	}
}

// split makes a part of the positions with one side to move and the other's king
// on one square. The waiting side's men come first.
func (r *Referee) split(endings []game.Material) []part {
	var parts []part
	for _, m := range endings {
		men := m.Men()
		black := slices.IndexFunc(men, func(m game.Man) bool { return m.Color == game.Black })
		sides := [2][]game.Man{men[:black], men[black:]}
		for _, turn := range []game.Color{game.White, game.Black} {
			// The moving king goes last, and so changes its square most often. Most
			// tables keep those positions close together.
			b, _ := r.unplaced(turn, slices.Concat(sides[turn.Other()], sides[turn][1:], sides[turn][:1]))
			for king := range game.Square(64) {
				b.slots[0].square, b.occupied = king, only(king)
				parts = append(parts, part{ending: m, board: b, placed: 1})
			}
		}
	}
	return parts
}
