package retro

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/crosscheck/crosscheck/game"
)

// A Notice describes a build that is about to begin.
type Notice struct {
	Material game.Material // the ending that is solved last
	DTZ      bool
	Tables   int           // with those of the sub-endings
	Time     time.Duration // a rough estimate; zero if no table has five men or more

	// ReadOnly is set if [Options.Dir] cannot be written. Its tables are used, and the
	// new ones last only as long as the tablebase.
	ReadOnly bool
}

// rowTime is about how long one core takes to solve a row, by the number of men.
var rowTime = [game.MaxMen + 1]time.Duration{5: 90 * time.Microsecond, 6: 500 * time.Microsecond}

// begin gives notice of a plan that has tasks, and makes the folder.
func (tb *Tablebase) begin(p *plan) error {
	dir := tb.outputDir()
	if dir != "" {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
	}
	if tb.options.Building == nil {
		return nil
	}
	tasks := p.tasks()
	n := Notice{Material: tasks[len(tasks)-1].ending.material, DTZ: tb.set.dtz, Tables: len(tasks), ReadOnly: dir != tb.options.Dir}
	for _, t := range tasks {
		n.Time += time.Duration(t.size.rows) * rowTime[t.ending.material.Len()] / time.Duration(min(tb.options.Threads, runtime.GOMAXPROCS(0)))
	}
	return tb.options.Building(n)
}

// outputDir returns the folder for new tables. A folder that may only be read is none.
func (tb *Tablebase) outputDir() string {
	if tb.options.Dir == "" {
		return ""
	}
	file, err := newScratchFile(tb.options.Dir)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return ""
	} else if err == nil {
		file.Close() // nothing was written
	}
	return tb.options.Dir
}
