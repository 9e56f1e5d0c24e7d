package child

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func init() {
	// "supervise FIFO" starts a program whose own child holds FIFO open. The program
	// writes a byte to it, and so does the supervisor once its guard is in place.
	behaviours["supervise"] = func() {
		session, _ := Start(acting(0, "spawn", os.Args[3], "hang").Command)
		defer session.Close(0)
		fifo, _ := os.OpenFile(os.Args[3], os.O_WRONLY, 0)
		defer fifo.Close()
		fifo.WriteString("!")
		behaviours["hang"]()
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
	_, err = io.ReadFull(lifeline, make([]byte, 2))
	parent.Process.Kill()
	if err == nil {
		_, err = io.ReadAll(lifeline)
	}
	if err != nil {
		t.Errorf("the program or its child lives on: %v", err)
	}
}
