package memory

import "testing"

func TestTheAdvisedLimitIsEnough(t *testing.T) {
	for _, budget := range []Budget{{}, {Search: true}, {Runs: 1}, {Runs: 9, Checker: true, Held: 1 << 20}, {Held: 90 << 20, Checker: true}, {Checker: true, Threads: 64}, {Checker: true, Search: true}, {Search: true, Sweep: true}} {
		for _, need := range []int64{5, 1 << 20, 700<<20 + 1, 9 << 30} {
			limit := budget.LeastMiB(need) << 20
			shares := budget.divide(limit)
			own := budget.Held + shares.Batches*int64(budget.Runs+2)/3
			if budget.Checker {
				own = max(own, int64(shares.Threads)*checkerMemory)
			}
			all := shares.Tables + shares.Search + own + fixedReserve
			if shares.Tables < need || all > limit || limit > 3*need+256<<20 {
				t.Errorf("%+v: for %d bytes of tables the advice is %d, which gives %+v", budget, need, limit, shares)
			}
		}
	}
}
