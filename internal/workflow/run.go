package workflow

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

const passwordSuffix = ".password"

// Commands run a plan on Work Queue. They are for a shell.
type Commands struct {
	Manager string `json:"manager"`
	Worker  string `json:"worker"` // with HOST for the manager's machine
}

// CommandsFor returns the commands for the plan in a file. Work Queue listens on every
// interface and workers hand back proofs, so both have the password. No worker caches
// its inputs, since each job has its own links to them.
func CommandsFor(plan string) Commands {
	const port = "9123" // Work Queue's usual one
	dir, name := filepath.Split(plan)
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	password := "--password=" + name + passwordSuffix
	c := Commands{
		Manager: child.Quote("makeflow", "-T", "wq", "--port="+port, password, "--disable-cache", name),
		Worker:  child.Quote("work_queue_worker", password, "HOST", port),
	}
	if dir != "" {
		c.Manager = child.Quote("cd", "--", dir) + " && " + c.Manager
	}
	return c
}

// prepareRun removes Makeflow's log of an earlier plan, which knows rules only by their
// numbers. It writes a password unless there is one, which workers may have already.
func prepareRun(plan string) error {
	if err := os.Remove(plan + ".makeflowlog"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// The password takes over the permissions of this empty file.
	file, err := os.OpenFile(plan+passwordSuffix, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err := errors.Join(err, file.Close()); err != nil || info.Size() > 0 {
		return err
	}
	return atomicfile.Write(file.Name(), func(w io.Writer) error {
		_, err := io.WriteString(w, rand.Text())
		return err
	})
}
