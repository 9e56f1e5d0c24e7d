package main

import "testing"

func TestMemoryTakesUnits(t *testing.T) {
	for text, mib := range map[string]int64{"1024": 1024, "1G": 1024, "1.5gb": 1536, "512MiB": 512, "2 GiB": 2048, "0": 0} {
		var flag memoryFlag
		if err := flag.Set(text); err != nil || flag.Limit != mib<<20 {
			t.Errorf("%s: got %d bytes and %v, want %d MiB", text, flag.Limit, err, mib)
		}
	}
	for _, text := range []string{"", "much", "-1", "1X", "NaN", "1e30", "2P"} {
		if err := new(memoryFlag).Set(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
