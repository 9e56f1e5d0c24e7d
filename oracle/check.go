package oracle

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/crosscheck/crosscheck/game"
)

// CheckOptions tune [Referee.Check]. The zero value gives the defaults.
type CheckOptions struct {
	// Threads is the number of goroutines; by default, one for each core.
	Threads int

	// Progress, if set, is called as the work goes on, one call at a time.
	Progress func(done, total int)
}

// A Proof says what [Referee.Check] found to be right.
type Proof struct {
	Endings   []game.Material // as listed by [Referee.Endings]
	Positions int64           // in all of them, en passant positions included
	EnPassant int64           // the positions in which a capture en passant is legal

	// Sides counts the last ending's positions without an en passant right, by
	// the colour to move.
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
// probe from several goroutines, with legal positions only.
//
// Each value must be the one that its successors' values imply. Distances fall
// by one ply along a best line, so false values cannot hold each other up in a
// cycle, and only the true table passes.
//
// A wrong table gives a [*Flaw]: the same one every time, from the smallest
// ending that has any.
//
// Check's own memory is at most 1 MiB a thread, or 64 MiB a thread in an ending
// of four men against a bare king.
func (r *Referee) Check(ctx context.Context, m game.Material, probe func(game.Position) (game.Value, error), options CheckOptions) (Proof, error) {
	if err := r.rules.ValidateMaterial(m); err != nil {
		return Proof{}, err
	}
	proof := Proof{Endings: r.Endings(m)}
	parts := r.split(proof.Endings)
	proveAll(ctx, parts, probe, options)
	if err := ctx.Err(); err != nil {
		return Proof{}, err
	}
	for _, part := range parts {
		if part.err != nil {
			return Proof{}, part.err
		}
		proof.Positions += part.tally.Wins + part.tally.Draws + part.tally.Losses + part.enPassant
		proof.EnPassant += part.enPassant
		if turn := part.board.turn; part.ending == m {
			proof.Sides[turn] = proof.Sides[turn].plus(part.tally)
		}
	}
	return proof, nil
}

// A part is the positions of an ending with one side to move and the other's
// king on one square.
type part struct {
	ending game.Material
	board  board // the waiting side's men come first, and only its king is placed

	findings
	err error
}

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
				parts = append(parts, part{ending: m, board: b})
			}
		}
	}
	return parts
}

// proveAll fills in the parts, as far as the first that fails. They start in
// order and none is abandoned for another's flaw, so which that is does not
// depend on timing.
func proveAll(ctx context.Context, parts []part, probe func(game.Position) (game.Value, error), options CheckOptions) {
	var next atomic.Int64
	finished := reporter(parts, options.Progress)
	var workers sync.WaitGroup
	for range cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			p := prover{probe: probe}
			for i := next.Add(1) - 1; i < int64(len(parts)); i = next.Add(1) - 1 {
				part := &parts[i]
				if part.findings, part.err = p.provePart(ctx, part.board); part.err != nil {
					next.Store(int64(len(parts)))
				}
				finished(part)
			}
		})
	}
	workers.Wait()
}

// reporter returns a function that tells progress of each finished part.
func reporter(parts []part, progress func(done, total int)) func(*part) {
	weight := func(p *part) int { return 1 << (6 * max(p.board.count-3, 0)) }
	var mu sync.Mutex
	var done, total int
	for i := range parts {
		total += weight(&parts[i])
	}
	return func(p *part) {
		mu.Lock()
		defer mu.Unlock()
		if done += weight(p); progress != nil {
			progress(done, total)
		}
	}
}

// Endings returns m and every ending that captures and promotions lead to, each
// after all of its own sub-endings. It returns none if the rules lack one of
// m's kinds.
func (r *Referee) Endings(m game.Material) []game.Material {
	if _, ok := r.unplaced(game.White, m.Men()); !ok {
		return nil
	}
	var endings []game.Material
	var visit func(men []game.Man)
	visit = func(men []game.Man) {
		m, err := game.NewMaterial(men...)
		if err != nil || slices.Contains(endings, m) {
			return // a king was taken, or the ending is listed
		}
		for i, man := range men {
			others := slices.Concat(men[:i], men[i+1:])
			visit(others)
			for _, man.Kind = range r.pieces[man.Color][man.Kind].Promotions {
				visit(append(others, man))
			}
		}
		endings = append(endings, m)
	}
	visit(m.Men())
	slices.SortStableFunc(endings, func(a, b game.Material) int { return cmp.Compare(a.Len(), b.Len()) })
	return endings
}
