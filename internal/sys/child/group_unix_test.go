//go:build unix

package child

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func init() {
	// "spawn FIFO THEN" starts a process that holds FIFO open while it lives.
	behaviours["spawn"] = func() {
		cmd := exec.Command(os.Args[0], "act", "hang")
		cmd.Stdout = os.Stdout
		cmd.Stderr, _ = os.OpenFile(os.Args[3], os.O_WRONLY, 0)
		cmd.Start()
		fmt.Fprint(cmd.Stderr, "!")
		behaviours[os.Args[4]]()
	}
	behaviours["daemon"] = func() {
		cmd := exec.Command(os.Args[0], "act", "hang")
		cmd.Stdout, cmd.SysProcAttr = os.Stdout, &syscall.SysProcAttr{Setsid: true}
		cmd.Start()
		fmt.Print(cmd.Process.Pid)
	}
}

func TestGroupEnds(t *testing.T) {
	for _, then := range []string{"deaf", "flood", "hang"} {
		t.Run(then, func(t *testing.T) {
			fifo := filepath.Join(t.TempDir(), "fifo")
			if err := syscall.Mkfifo(fifo, 0o600); err != nil {
				t.Fatal(err)
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			results := make(chan Result, 1)
			go func() {
				result, _ := acting(time.Minute, "spawn", fifo, then).Run(ctx, nil, 100)
				results <- result
			}()

			lifeline, err := os.Open(fifo)
			if err != nil {
				t.Fatal(err)
			}
			defer lifeline.Close()
			lifeline.SetDeadline(time.Now().Add(30 * time.Second))
			if _, err := lifeline.Read(make([]byte, 1)); err != nil {
				t.Fatal(err)
			}
			if then == "hang" {
				cancel()
			}
			if _, err := io.ReadAll(lifeline); err != nil {
				t.Errorf("the program's child outlived the run: %v", err)
			}
			if result := <-results; then == "deaf" && (result.Outcome != Finished || !result.LeftRunning) {
				t.Errorf("got %+v, want a finished run that left a process", result)
			}
		})
	}
}

func TestDaemonCannotHoldTheRun(t *testing.T) {
	result, err := acting(time.Minute, "daemon").Run(t.Context(), nil, 100)
	if err != nil {
		t.Fatal(err)
	}
	pid, err := strconv.Atoi(string(result.Stdout))
	if err != nil || pid <= 1 {
		t.Fatalf("the output %q is no process id", result.Stdout)
	}
	syscall.Kill(pid, syscall.SIGKILL)
	if result.Outcome != Finished || !result.LeftRunning {
		t.Errorf("got %+v, want a finished run that left a process", result)
	}
}

func TestQuoteSurvivesTheShell(t *testing.T) {
	words := []string{"plain", "", "two words", "it's", `$HOME "x" \n`, "*", "~", "a\nb", "#", "--flag=é;", "{a,b}", "a\x1b[2Jb\r", "caf\xe9\u009b"}
	line := Quote(append([]string{"printf", "%s|"}, words...)...)
	if line != Printable([]byte(line)) {
		t.Errorf("%q is not safe on a terminal", line)
	}
	output, err := exec.Command("sh", "-c", line).Output()
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Split(strings.TrimSuffix(string(output), "|"), "|"); !slices.Equal(got, words) {
		t.Errorf("the shell saw %q, want %q", got, words)
	}
}
