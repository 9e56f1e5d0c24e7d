package solver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// ErrFault is wrapped by every error which shows that one of Crosscheck's own
// solvers is wrong.
var ErrFault = errors.New("the fault is Crosscheck's")

// A MiscountError says that retro's summary of a table differs from the table.
type MiscountError struct {
	Material       game.Material
	Turn           game.Color
	Stated, Proved oracle.Tally
}

func (e *MiscountError) Error() string {
	return fmt.Sprintf("in %v with %v to move, retro counts %+v and the table checker %+v", e.Material, e.Turn, e.Stated, e.Proved)
}

// proofs remembers what the checker has said.
type proofs struct {
	working  sync.Mutex // one proof at a time, since each takes all the threads
	verdicts sync.Map   // from claim to verdict
	asked    sync.Map   // the claims that hold, with those of their sub-endings
}

// A claim is that an ending's values are true: those of the positions without
// castling rights, or of all.
type claim struct {
	material game.Material
	castling bool
}

type verdict struct {
	proof    *proof
	fault    error
	castling int64 // the ending's positions with such a right, if the claim has them
}

// A proof counts what the checker found right in an ending and its sub-endings.
type proof struct {
	Sides   [2]sideCounts    `json:"sides"`
	Endings map[string]count `json:"endings"`
}

type sideCounts struct {
	Wins    int64 `json:"win"`
	Draws   int64 `json:"draw"`
	Losses  int64 `json:"loss"`
	Longest int   `json:"longest"`
}

type count struct {
	Positions int64 `json:"positions"`
	EnPassant int64 `json:"en_passant"`
}

// Prove has the table checker prove the table of m, and before it those that it
// rests on, without castling rights. It skips any that these tables have proved
// before, or that has a proof stored beside it.
//
// A wrong table gives an error that wraps [ErrFault], and an [*oracle.Flaw] or a
// [*MiscountError]. If progress is nil, that of the tables' options is told.
func (t *Tables) Prove(ctx context.Context, m game.Material, progress func(done, total int)) (oracle.Proof, error) {
	found, err := t.prove(ctx, claim{material: m}, progress)
	if err != nil {
		return oracle.Proof{}, err
	}
	whole := oracle.Proof{Endings: t.Referee.Endings(m), Sides: [2]oracle.Tally{oracle.Tally(found.Sides[0]), oracle.Tally(found.Sides[1])}}
	for _, c := range found.Endings {
		whole.Positions += c.Positions
		whole.EnPassant += c.EnPassant
	}
	return whole, nil
}

// ProvePosition proves all that the value of p rests on: its ending, as Prove does,
// and if p has castling rights then every position with such rights. It costs
// little to call again.
func (t *Tables) ProvePosition(ctx context.Context, p game.Position) error {
	if err := p.WithinEnding(); err != nil {
		return err
	}
	_, err := t.prove(ctx, claim{p.Material(), p.Castling() != 0}, nil)
	return err
}

// ProveCastling proves m with its castling rights, and returns how many of its
// positions have any.
func (t *Tables) ProveCastling(ctx context.Context, m game.Material) (positions int64, err error) {
	_, err = t.prove(ctx, claim{m, true}, func(int, int) {})
	v, _ := t.proofs.verdict(claim{m, true})
	return v.castling, err
}

// ProveAll is like [Tables.Prove] for several endings, with one count of progress.
func (t *Tables) ProveAll(ctx context.Context, materials []game.Material, progress func(done, total int)) error {
	return t.proveEach(ctx, materials, false, progress)
}

func (t *Tables) prove(ctx context.Context, c claim, progress func(done, total int)) (*proof, error) {
	if _, ok := t.proofs.asked.Load(c); !ok {
		if err := t.proveEach(ctx, []game.Material{c.material}, c.castling, progress); err != nil {
			return nil, err
		}
		t.proofs.asked.Store(c, true)
	}
	v, _ := t.proofs.verdict(claim{material: c.material})
	return v.proof, nil
}

func (t *Tables) proveEach(ctx context.Context, materials []game.Material, castling bool, progress func(done, total int)) error {
	t.proofs.working.Lock()
	defer t.proofs.working.Unlock()
	run := proving{Tables: t, progress: progress}
	if progress == nil {
		run.progress = t.options.Progress
	}
	if err := run.measure(materials, castling); err != nil {
		return err
	}
	// All in one build, so that what cannot fit is refused before any work.
	needed := slices.Clone(materials)
	for _, m := range materials {
		needed = append(needed, t.Referee.SubEndings(m)...)
	}
	if err := t.Build(ctx, needed, func(game.Material, *retro.Table) {}); err != nil {
		return err
	}
	for _, m := range materials {
		// A stored proof of m says nothing of the files that its moves lead to now,
		// which may have been built anew.
		for _, ending := range append(t.Referee.SubEndings(m), m) {
			if _, err := run.prove(ctx, claim{ending, castling}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *proofs) verdict(c claim) (verdict, bool) {
	stored, _ := p.verdicts.Load(c)
	v, ok := stored.(verdict)
	return v, ok
}

// work is in proportion to the time that a claim takes to prove.
func (c claim) work() int { return 1 << (6 * max(c.material.Len()-3, 0)) }

// A proving is one call's work on an ending and its sub-endings.
type proving struct {
	*Tables
	progress    func(done, total int)
	done, total int
}

// measure adds up the work that some endings may need.
func (r *proving) measure(materials []game.Material, castling bool) error {
	counted := make(map[claim]bool)
	for _, m := range materials {
		if err := r.Referee.Rules().ValidateMaterial(m); err != nil {
			return err
		}
		for _, ending := range r.Referee.Endings(m) {
			for _, c := range r.claims(ending, castling) {
				if _, settled := r.proofs.verdict(c); !settled && !counted[c] {
					counted[c] = true
					r.total += c.work()
				}
			}
		}
	}
	return nil
}

// claims returns what must be proved of m, the weaker claim first.
func (r *proving) claims(m game.Material, castling bool) []claim {
	if castling && r.Referee.CanCastle(m) {
		return []claim{{m, false}, {m, true}}
	}
	return []claim{{m, false}}
}

// prove settles the claims that c needs, and returns the proof of its ending.
func (r *proving) prove(ctx context.Context, c claim) (found *proof, err error) {
	for _, c := range r.claims(c.material, c.castling) {
		if v, ok := r.proofs.verdict(c); ok {
			found, err = v.proof, v.fault
		} else {
			var rights oracle.Proof
			if c.castling {
				rights, _, err = r.check(ctx, c, r.Referee.CheckCastling)
			} else {
				found, err = r.proveTable(ctx, c.material)
			}
			r.done += c.work()
			if err == nil || errors.Is(err, ErrFault) {
				r.proofs.verdicts.Store(c, verdict{found, err, rights.Castling})
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// proveTable returns the stored proof of m's table, or makes and stores one.
func (r *proving) proveTable(ctx context.Context, m game.Material) (*proof, error) {
	table, err := r.Table(ctx, m)
	if err != nil {
		return nil, err
	}
	file := r.proofFile(m, table)
	if found, ok := file.read(); ok && !r.Reprove && found.agreesWith(m, table) == nil {
		if table.Packed() {
			// It reads as it did then only if the files that it is read with are true now.
			_, err = r.proveSubEndings(ctx, claim{material: m})
		}
		return found, err
	}
	own, endings, err := r.check(ctx, claim{material: m}, r.Referee.CheckSheets)
	if err != nil {
		return nil, err
	}
	endings[m.String()] = count{own.Positions, own.EnPassant}
	found := &proof{Sides: [2]sideCounts{sideCounts(own.Sides[0]), sideCounts(own.Sides[1])}, Endings: endings}
	if err := found.agreesWith(m, table); err != nil {
		return nil, err
	}
	return found, file.write(found)
}

type checker func(context.Context, game.Material, func(*game.BitSheet, game.Layout) error, oracle.CheckOptions) (oracle.Proof, error)

// check proves a claim for the sub-endings, whose counts it returns, and then runs
// a checker on the ending itself.
func (r *proving) check(ctx context.Context, c claim, run checker) (oracle.Proof, map[string]count, error) {
	endings, err := r.proveSubEndings(ctx, c)
	if err != nil {
		return oracle.Proof{}, nil, err
	}
	options := oracle.CheckOptions{DTZ: r.metric == dtz, Threads: r.options.Threads}
	if r.progress != nil {
		options.Progress = func(done, total int) {
			r.progress(r.done+int(int64(c.work())*int64(done)/int64(total)), r.total)
		}
	}
	probe := func(sheet *game.BitSheet, at game.Layout) error { return r.ProbeSheet(ctx, sheet, at) }
	own, err := run(ctx, c.material, probe, options)
	if flaw, flawed := errors.AsType[*oracle.Flaw](err); flawed && Mishap(flaw.Err) != nil {
		err = flaw.Err
	} else if flawed {
		err = fmt.Errorf("%w: the table checker found a flaw: %w", ErrFault, err)
	}
	return own, endings, err
}

func (r *proving) proveSubEndings(ctx context.Context, c claim) (map[string]count, error) {
	endings := make(map[string]count)
	for _, sub := range r.Referee.SubEndings(c.material) {
		found, err := r.prove(ctx, claim{sub, c.castling})
		if err != nil {
			return nil, err
		}
		maps.Copy(endings, found.Endings)
	}
	return endings, nil
}

// agreesWith holds retro's own counts of a table to the checker's.
func (p *proof) agreesWith(m game.Material, table *retro.Table) error {
	for turn, proved := range p.Sides {
		s := table.Summary(game.Color(turn))
		if stated := (sideCounts{s.Wins, s.Draws, s.Losses, s.Longest}); stated != proved {
			return fmt.Errorf("%w: %w", ErrFault, &MiscountError{m, game.Color(turn), oracle.Tally(stated), oracle.Tally(proved)})
		}
	}
	return nil
}
