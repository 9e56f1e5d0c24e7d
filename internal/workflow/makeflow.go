package workflow

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

// A Workflow is jobs and how to run them.
type Workflow struct {
	Jobs    []*Job
	Dir     string      // the folder of tables
	Program string      // the file of the command crosscheck
	Rules   *game.Rules // nil for the command's default
	Flags   []string    // more flags for every job
	Threads int

	// MemoryMiB returns the limit on a job's whole process.
	MemoryMiB func(*Job) int64
}

// ErrUnsafeName is wrapped by the error for a folder that a workflow cannot name.
var ErrUnsafeName = errors.New("a path in a workflow may have only letters, digits and the signs ._-+/")

// Write writes the workflow to a file, for Makeflow to run from that file's folder.
//
// The jobs run a copy of the program on a copy of the rules, which Write puts among
// the tables under names made of their digests. They can then travel with a job, a
// later edit cannot reach a run of many days, and the user's names for them need no
// quoting.
func (w Workflow) Write(file string) error {
	dir, err := w.dirFrom(filepath.Dir(file))
	if err != nil {
		return err
	}
	program, err := os.ReadFile(w.Program)
	if err != nil {
		return err
	}
	tools := []tool{newTool("crosscheck-%x", program, 0o755)}
	if w.Rules != nil {
		tools = append(tools, newTool("rules-%x.ini", []byte(w.Rules.Definition()), 0o644))
	}
	return atomicfile.Write(file, func(out io.Writer) error {
		if err := os.MkdirAll(w.Dir, 0o777); err != nil {
			return err
		}
		for _, t := range tools {
			if err := t.copyTo(w.Dir); err != nil {
				return err
			}
		}
		_, err := io.WriteString(out, w.text(dir, tools))
		return err
	})
}

// dirFrom returns the folder of tables as the jobs name it. One inside the
// workflow's own folder has a relative name, so that its files can be sent to a
// worker's sandbox. Any other must be on a file system that the workers share.
func (w Workflow) dirFrom(home string) (string, error) {
	home, errHome := filepath.Abs(home)
	dir, errDir := filepath.Abs(w.Dir)
	if err := errors.Join(errHome, errDir); err != nil {
		return "", err
	}
	if inside, err := filepath.Rel(home, dir); err == nil && filepath.IsLocal(inside) {
		dir = inside
	}
	dir = filepath.ToSlash(dir)
	unsafe := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-+/", r)
	}
	if strings.ContainsFunc(dir, unsafe) {
		return "", fmt.Errorf("%w, not %q: rename the folder of tables, or put the plan inside it", ErrUnsafeName, dir)
	}
	return dir, nil
}

// A tool is a file that every job needs: the program, or the rules.
type tool struct {
	name    string
	content []byte
	mode    os.FileMode
}

func newTool(pattern string, content []byte, mode os.FileMode) tool {
	digest := sha256.Sum256(content)
	return tool{fmt.Sprintf(pattern, digest[:8]), content, mode}
}

// copyTo leaves a good copy alone, since Makeflow runs jobs again when one of their
// inputs has a new time.
func (t tool) copyTo(dir string) error {
	file := filepath.Join(dir, t.name)
	if old, err := os.ReadFile(file); err != nil || !bytes.Equal(old, t.content) {
		err := atomicfile.Replace(file, func(w io.Writer) error {
			_, err := w.Write(t.content)
			return err
		})
		if err != nil {
			return err
		}
	}
	return os.Chmod(file, t.mode)
}

func (w Workflow) text(dir string, tools []tool) string {
	paths := func(names ...string) string {
		joined := make([]string, len(names))
		for i, name := range names {
			joined[i] = path.Join(dir, name)
		}
		return strings.Join(joined, " ")
	}
	program := paths(tools[0].name)
	if !path.IsAbs(program) {
		program = "./" + program
	}
	flags := append([]string{"--tables=" + dir, fmt.Sprint("--threads=", w.Threads), "--json"}, w.Flags...)
	if w.Rules != nil {
		flags = append(flags, "--rules="+paths(tools[1].name))
	}
	var toolNames []string
	var toolBytes int64
	for _, t := range tools {
		toolNames, toolBytes = append(toolNames, t.name), toolBytes+int64(len(t.content))
	}

	var text strings.Builder
	text.WriteString("# Written by crosscheck table --plan. Run makeflow on it from this folder.\n")
	for _, job := range w.Jobs {
		memory := w.MemoryMiB(job)
		fmt.Fprintf(&text, "\nCATEGORY=%v\nCORES=%d\nMEMORY=%d\nDISK=%d\n", job.Materials[0], w.Threads, memory, (job.Disk+toolBytes)>>20+1)
		fmt.Fprintf(&text, "%s: %s\n", paths(job.Outputs...), paths(slices.Concat(toolNames, job.Inputs)...))
		fmt.Fprintf(&text, "\t%s table", program)
		for _, m := range job.Materials {
			fmt.Fprint(&text, " ", m)
		}
		fmt.Fprintf(&text, " --memory=%d %s\n", memory, strings.Join(flags, " "))
	}
	return text.String()
}
