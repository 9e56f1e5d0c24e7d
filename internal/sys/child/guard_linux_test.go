package child

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func init() {
	// "supervise FIFO" runs a program whose own child holds FIFO open.
	behaviours["supervise"] = func() {
		acting(time.Minute, "spawn", os.Args[3], "hang").Run(context.Background(), []byte("input"), 100)
	}
}

func TestGroupEndsWhenThisProcessIsKilled(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	parent := exec.Command(os.Args[0], "act", "supervise", fifo)
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	defer parent.Wait()
	lifeline, err := os.Open(fifo)
	if err != nil {
		t.Fatal(err)
	}
	defer lifeline.Close()
	lifeline.SetDeadline(time.Now().Add(30 * time.Second))
	_, err = lifeline.Read(make([]byte, 1))
	parent.Process.Kill()
	if err == nil {
		_, err = io.ReadAll(lifeline)
	}
	if err != nil {
		t.Errorf("the program or its child lives on: %v", err)
	}
}
