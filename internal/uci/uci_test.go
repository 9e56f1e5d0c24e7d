package uci_test

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/crosscheck/crosscheck/internal/uci"
	"github.com/crosscheck/crosscheck/internal/uci/planted"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"planted": planted.Main}) }

const mateInTwo = "7k/8/5K2/8/8/8/8/6R1 w - - 0 1"

// search runs an engine on one position, twice.
func search(ctx context.Context, t *testing.T, timeout time.Duration, limitText string, command ...string) (uci.Search, string, error) {
	t.Helper()
	limit, err := uci.ParseLimit(limitText)
	if err != nil {
		t.Fatal(err)
	}
	// On a busy machine a start may take long, so only an engine that never greets is hurried.
	toGreet := time.Minute
	if slices.Contains(command, "silent") {
		toGreet = timeout
	}
	e, err := uci.Start(ctx, command, toGreet)
	if err != nil {
		t.Fatal(err)
	}
	var s uci.Search
	_, err = e.Greet()
	e.SetTimeout(timeout)
	for i := 0; i < 2 && err == nil; i++ {
		s, err = e.Search(mateInTwo, limit)
	}
	return s, string(e.Close()), err
}

func TestFaults(t *testing.T) {
	const short, long = 2 * time.Second, time.Minute
	for _, test := range []struct {
		fault   string
		timeout time.Duration
		kind    uci.FaultKind
		cause   string
	}{
		{"crash", long, uci.Crash, "ended before its bestmove: exit status 1"},
		{"silent", short, uci.Timeout, "no uciok"},
		{"ignores-stop", short, uci.Timeout, "ignored stop"},
		{"ignores-limit", short, uci.Timeout, `does it obey "go nodes 1"`},
		{"flood", long, uci.Malformed, "more than 16 MiB"},
		{"endless-line", long, uci.Malformed, "a line of more than 64 KiB"},
		{"no-move", long, uci.Malformed, "names no move"},
		{"off-board", long, uci.Malformed, `"a8a9" is not a move`},
		{"two-moves", long, uci.Malformed, "when it was not searching"},
	} {
		t.Run(test.fault, func(t *testing.T) {
			t.Parallel()
			_, stderr, err := search(t.Context(), t, test.timeout, "nodes 1", "planted", test.fault)
			if f, ok := errors.AsType[*uci.Fault](err); !ok || f.Kind != test.kind || !strings.Contains(f.Cause, test.cause) {
				t.Errorf("got %v, want a %s with %q", err, test.kind, test.cause)
			}
			if test.fault == "crash" && !strings.Contains(stderr, "assertion failed") {
				t.Errorf("its standard error is %q", stderr)
			}
		})
	}
}

func TestAnEndlessSearchIsStopped(t *testing.T) {
	t.Parallel()
	if s, _, err := search(t.Context(), t, 2*time.Second, "infinite", "planted", "ignores-quit"); err != nil || s.Best.String() != "f6f7" {
		t.Errorf("got %v and %v, want f6f7", s.Best, err)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, _, err := search(ctx, t, time.Hour, "nodes 1", "planted", "ignores-stop"); err != context.DeadlineExceeded {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestNoProcessIsLeft(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it looks in /proc")
	}
	_, stderr, err := search(t.Context(), t, time.Minute, "nodes 1", "planted", "leaves-process")
	pid := strings.TrimSpace(stderr)
	if _, bad := strconv.Atoi(pid); err != nil || bad != nil {
		t.Fatalf("got %v, and %q for the helper's id", err, stderr)
	}
	for range 1000 {
		if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Error("the engine's helper still runs")
}

// The engine here is a shell script, so that the test shows the exact bytes.
func TestLooseOutputIsRead(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs sh")
	}
	const script = `while read command rest; do case $command in
uci) printf 'hello\r\n\n  uciok \r' ;;
isready) printf 'info score mate 9\njoho readyok\n' ;;
go) printf '%s\r\n' 'looking for a bestmove now' 'info string score mate 1 pv a1a1' 'info nodes 5 currmove f6f7' \
	'info	pv f6f7  h8h7 joho 3 score lowerbound mate +2 depth 4 multipv 2 wdl 1 2 3' 'bestmove f6f7 ponder (none)' ;;
esac; done`
	s, _, err := search(t.Context(), t, time.Minute, "go  depth 4", "sh", "-c", script)
	const want = "info depth 4 multipv 2 score mate 2 lowerbound pv f6f7 h8h7"
	if err != nil || len(s.Infos) != 1 || s.Infos[0].String() != want || s.Conclusion() != "bestmove f6f7" {
		t.Errorf("got %v and %v, want %s", s, err, want)
	}
}

func TestBadLimits(t *testing.T) {
	for _, text := range []string{"", "go", "nodes", "nodes many", "depth -1", "ponder", "searchmoves e2e4", "nodes 1\nquit"} {
		if limit, err := uci.ParseLimit(text); err == nil {
			t.Errorf("%q is read as %q", text, limit)
		}
	}
}
