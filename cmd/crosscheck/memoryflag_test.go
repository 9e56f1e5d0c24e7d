package main

import "testing"

func TestMemoryTakesUnits(t *testing.T) {
	for text, mib := range map[string]int64{"1024": 1024, "1G": 1024, "1.5gb": 1536, "512MiB": 512, "2 GiB": 2048, "0": 0} {
		var flag memoryFlag
		if err := flag.Set(text); err != nil || flag.limit != mib<<20 {
			t.Errorf("%s: got %d bytes and %v, want %d MiB", text, flag.limit, err, mib)
		}
	}
	for _, text := range []string{"", "much", "-1", "1X", "NaN", "1e30", "2P"} {
		if err := new(memoryFlag).Set(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestTheAdvisedLimitIsEnough(t *testing.T) {
	for _, use := range []memoryUse{{}, {search: true}, {batches: true}, {checker: true, threads: 64}, {checker: true, search: true}, {search: true, sweep: true}} {
		for _, need := range []int64{5, 1 << 20, 700<<20 + 1, 9 << 30} {
			limit := use.leastMiB(need) << 20
			shares := use.divide(limit)
			all := shares.tables + shares.search + fixedReserve
			if use.checker {
				all += int64(shares.threads) * checkerMemory
			}
			if shares.tables < need || all > limit || limit > 3*need+256<<20 {
				t.Errorf("%+v: for %d bytes of tables the advice is %d, which gives %+v", use, need, limit, shares)
			}
		}
	}
}
