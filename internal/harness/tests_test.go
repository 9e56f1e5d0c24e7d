package harness

import (
	"math/rand/v2"
	"testing"
)

func TestTrapsStayWithinTheirLimit(t *testing.T) {
	var solvers []WrongSolver[int]
	for i := range maxTraps + 1 {
		solvers = append(solvers, WrongSolver[int]{Wrong: []int{2 * i, 2*i + 1}})
	}
	random := rand.New(rand.NewPCG(1, 0))
	traps, err := ChooseTraps(random, solvers[:maxTraps])
	if err != nil || len(traps) != maxTraps || len(SetOf(Map(traps, func(trap int) int { return trap / 2 }))) != maxTraps {
		t.Errorf("with as many solvers as traps: got %v, %v", traps, err)
	}
	if traps, err := ChooseTraps(random, solvers); err == nil {
		t.Errorf("with a solver too many: got %v, want an error", traps)
	}
}
