package fuzz_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
)

// FuzzProberAnswer checks that a prober's answer, if accepted, reads the same
// once Crosscheck has written it.
func FuzzProberAnswer(f *testing.F) {
	for _, line := range []string{"win 19\r\n", "DRAW", "loss in 0 plies", "draw 3", "win -1"} {
		f.Add(line)
	}
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, line string) {
		value, hasPlies, err := contest.ParseValue(line)
		if err != nil {
			return
		}
		text := value.Result.String()
		if hasPlies {
			text = value.String()
		}
		if again, has, err := contest.ParseValue(text); again != value || has != hasPlies || err != nil {
			t.Errorf("%q is %q, which reads back as %v, %v, %v", line, text, again, has, err)
		}
	})
}

// FuzzPrintable checks that nothing a program prints can drive a terminal.
func FuzzPrintable(f *testing.F) {
	f.Add([]byte("ok\r\n\x1b[2J\xff\u009b"))
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, output []byte) {
		text := child.Printable(output)
		drives := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
		if !utf8.ValidString(text) || strings.ContainsFunc(text, drives) {
			t.Errorf("%q is shown as %q", output, text)
		}
	})
}
