//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// A group is the process group that a program leads.
type group struct {
	id    int
	guard guard
}

func startGroup(cmd *exec.Cmd) (group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	guard, err := newGuard()
	if err != nil {
		return group{}, err
	}
	if err := cmd.Start(); err != nil {
		guard.release()
		return group{}, err
	}
	guard.watch(cmd.Process.Pid)
	return group{cmd.Process.Pid, guard}, nil
}

// end kills every process in the group, and reports whether there was any.
func (g group) end() bool {
	defer g.guard.release()
	return syscall.Kill(-g.id, syscall.SIGKILL) == nil
}
