package main

import (
	"testing"
	"time"
)

func TestTimeLeft(t *testing.T) {
	for _, test := range []struct {
		spent time.Duration
		share float64
		want  string
	}{
		{time.Second, 0.5, ""},
		{time.Minute, 0, ""},
		{time.Minute, 1, ""},
		{time.Minute, 0.75, ", about 20 s left"},
		{time.Minute, 0.1, ", about 9 min left"},
		{time.Hour, 0.2, ", about 4.0 h left"},
	} {
		if got := timeLeft(test.spent, test.share); got != test.want {
			t.Errorf("%v for %v of the work: got %q, want %q", test.spent, test.share, got, test.want)
		}
	}
}
