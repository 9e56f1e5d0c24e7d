//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// A group is the process group that a program leads.
type group struct{ id int }

func startGroup(cmd *exec.Cmd) (group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return group{}, err
	}
	return group{cmd.Process.Pid}, nil
}

// end kills every process in the group, and reports whether there was any.
func (g group) end() bool { return syscall.Kill(-g.id, syscall.SIGKILL) == nil }
