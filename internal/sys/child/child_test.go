package child

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// behaviours are the programs under test: this binary, given "act NAME".
var behaviours = map[string]func(){
	"echo":  func() { io.Copy(os.Stdout, os.Stdin) },
	"deaf":  func() { fmt.Print("hello") },
	"hang":  func() { time.Sleep(time.Minute) },
	"flood": func() { flood(os.Stdout) },
	"crash": func() {
		io.Copy(io.Discard, os.Stdin)
		fmt.Fprint(os.Stderr, strings.Repeat("noise\n", tailSize), "last words")
		os.Exit(7)
	},
	"chatter": func() { flood(os.Stderr) },
}

func flood(w io.Writer) {
	for {
		w.Write(make([]byte, 4096))
	}
}

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "act" {
		behaviours[os.Args[2]]()
		return
	}
	m.Run()
}

func acting(timeout time.Duration, args ...string) Program {
	return Program{append([]string{os.Args[0], "act"}, args...), timeout}
}

func TestRun(t *testing.T) {
	const short, long = 200 * time.Millisecond, time.Minute
	input := bytes.Repeat([]byte("more than a pipe holds\n"), 20_000)
	tests := []struct {
		behaviour string
		timeout   time.Duration
		want      Result
	}{
		{"echo", long, Result{Stdout: input}},
		{"deaf", long, Result{Stdout: []byte("hello"), IgnoredInput: true}},
		{"hang", short, Result{Outcome: TimedOut, IgnoredInput: true}},
		{"chatter", short, Result{Outcome: TimedOut, IgnoredInput: true}},
		{"flood", long, Result{Outcome: Flooded, Stdout: make([]byte, len(input)), IgnoredInput: true}},
		{"crash", long, Result{Outcome: Crashed, Status: "exit status 7", Stderr: []byte("noise\nlast words")}},
	}
	for _, test := range tests {
		t.Run(test.behaviour, func(t *testing.T) {
			t.Parallel()
			got, err := acting(test.timeout, test.behaviour).Run(t.Context(), input, len(input))
			if err != nil {
				t.Fatal(err)
			}
			want := test.want
			if got.Outcome != want.Outcome || got.Status != want.Status || got.IgnoredInput != want.IgnoredInput {
				t.Errorf("ending %d, status %q, ignored input %v; want %d, %q, %v",
					got.Outcome, got.Status, got.IgnoredInput, want.Outcome, want.Status, want.IgnoredInput)
			}
			if !bytes.Equal(got.Stdout, want.Stdout) {
				t.Errorf("%d bytes of output differ from the %d expected", len(got.Stdout), len(want.Stdout))
			}
			if len(got.Stderr) > tailSize || !bytes.HasSuffix(got.Stderr, want.Stderr) {
				t.Errorf("standard error is %q, want a short tail that ends in %q", got.Stderr, want.Stderr)
			}
		})
	}
}

func TestCannotStart(t *testing.T) {
	for _, command := range [][]string{nil, {filepath.Join(t.TempDir(), "missing")}, {t.TempDir()}} {
		_, err := Program{command, time.Minute}.Run(t.Context(), make([]byte, 1<<20), 0)
		if !errors.Is(err, ErrStart) {
			t.Errorf("%q: got %v, want ErrStart", command, err)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	if _, err := acting(time.Hour, "hang").Run(ctx, nil, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestPrintable(t *testing.T) {
	got := Printable([]byte("é\t\"a\"\r\n\x1b[2J\r\xff\x00\u202e\u009b"))
	if want := "é\t\"a\"\n" + `\x1b[2J\r\xff\x00\u202e\u009b`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
