package child

import (
	"os"

	"golang.org/x/sys/unix"
)

// A guard kills a process group when this process dies, even of SIGKILL.
//
// It is a pipe that only this process holds, each end of which asks the kernel to
// signal the group when the other closes. Death closes both, in either order.
// Pdeathsig would reach only the group's leader, which is often a shell script.
type guard [2]*os.File

func newGuard() (guard, error) {
	r, w, err := os.Pipe()
	return guard{r, w}, err
}

// watch ignores errors: where a sandbox lacks these calls, the program still runs.
func (g guard) watch(group int) {
	for _, end := range g {
		_, _ = unix.FcntlInt(end.Fd(), unix.F_SETOWN, -group)
		_, _ = unix.FcntlInt(end.Fd(), unix.F_SETSIG, int(unix.SIGKILL))
		_, _ = unix.FcntlInt(end.Fd(), unix.F_SETFL, unix.O_ASYNC)
	}
}

// release kills whatever is left of the group.
func (g guard) release() {
	for _, end := range g {
		_ = end.Close()
	}
}
