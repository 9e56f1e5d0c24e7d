package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// ErrFault is wrapped by every error which shows that one of Crosscheck's own
// solvers is wrong.
var ErrFault = errors.New("the fault is Crosscheck's")

// proofs remembers the endings that are proved.
type proofs struct {
	sync.Mutex
	of map[game.Material]oracle.Proof
}

// Prove has the table checker prove the tables of m and of its sub-endings, unless
// it has done so before. A wrong table gives an error that wraps [ErrFault] and an
// [*oracle.Flaw]. Progress may be nil.
func (t *Tables) Prove(ctx context.Context, m game.Material, progress func(done, total int)) (oracle.Proof, error) {
	t.proofs.Lock()
	defer t.proofs.Unlock()
	if proof, ok := t.proofs.of[m]; ok {
		return proof, nil
	}
	// A table that cannot be built, as for lack of memory, is not a wrong one.
	table, err := t.Table(ctx, m)
	if err != nil {
		return oracle.Proof{}, err
	}
	probe := func(p game.Position) (game.Value, error) {
		if p.Material() == m {
			return table.Probe(p)
		}
		return t.Probe(ctx, p)
	}
	proof, err := t.Referee.Check(ctx, m, probe, oracle.CheckOptions{Progress: progress})
	if _, flawed := errors.AsType[*oracle.Flaw](err); flawed {
		err = cmp.Or(ctx.Err(), fmt.Errorf("%w: the table checker found a flaw: %w", ErrFault, err))
	}
	if err != nil {
		return oracle.Proof{}, err
	}
	if t.proofs.of == nil {
		t.proofs.of = make(map[game.Material]oracle.Proof)
	}
	t.proofs.of[m] = proof
	return proof, nil
}
