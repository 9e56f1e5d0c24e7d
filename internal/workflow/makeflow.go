package workflow

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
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
	"github.com/crosscheck/crosscheck/internal/sys/memory"
)

// A Workflow is jobs and how to run them.
type Workflow struct {
	Jobs    []*Job
	Dir     string      // the folder of tables
	Program string      // the file of the command crosscheck
	Rules   *game.Rules // nil for the command's default
	Flags   []string    // more flags for every job

	// Budget has each job's threads, and the memory of those of five men or more.
	Budget memory.Budget
}

// header begins the plans of every release.
const header = "# Written by crosscheck table --plan."

// IsPlan reports whether a file is one that [Workflow.Write] has written.
func IsPlan(file io.Reader) bool {
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(header))))
	return string(start) == header
}

//go:embed job.sh
var jobScript []byte

// ErrUnsafeName is wrapped by the error for a folder that a workflow cannot name.
var ErrUnsafeName = errors.New("a path in a workflow may have only letters, digits and the signs ._-+/")

// Write writes the workflow to a file, for Makeflow to run from that file's folder,
// and beside it a password for Work Queue.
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
	tools := []tool{newTool("crosscheck-%x", program, 0o755), newTool("job-%x.sh", jobScript, 0o644)}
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
		if info, err := os.Stat(file); err != nil || info.Mode().IsRegular() {
			if err := prepareRun(file); err != nil {
				return err
			}
		}
		_, err := io.WriteString(out, w.text(dir, workFolder(file), tools))
		return err
	})
}

// workFolder names the folder, beside a plan, that has the files of its rules.
func workFolder(plan string) string {
	return "jobs-" + strings.Join(strings.FieldsFunc(filepath.Base(plan), isUnsafe), "_")
}

func isUnsafe(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-+/", r)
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
	if strings.ContainsFunc(dir, isUnsafe) {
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

// copyTo leaves a good copy alone, since a job may be running it.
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

// text gives each job the three rules of job.sh. They all follow from a first rule,
// whose file the first job removes. So Makeflow begins each run afresh, and it is the
// folder of tables, and never its log, that says what is finished.
func (w Workflow) text(dir, work string, tools []tool) string {
	var paths []string
	var toolBytes int64
	for _, t := range tools {
		paths, toolBytes = append(paths, path.Join(dir, t.name)), toolBytes+int64(len(t.content))
	}
	// What has an absolute path is shared, and is not sent.
	here, sent := "", ""
	if !path.IsAbs(dir) {
		here, sent = "./", " "+strings.Join(paths, " ")
	}
	flags := append([]string{"--tables=" + dir, fmt.Sprint("--threads=", w.Budget.Threads), "--json"}, w.Flags...)
	if w.Rules != nil {
		flags = append(flags, "--rules="+paths[2])
	}

	const light = "\nCATEGORY=links\n"
	var text strings.Builder
	fresh := work + "/fresh-start"
	fmt.Fprintf(&text, "%s Run makeflow on it from this folder.\n", header)
	fmt.Fprintf(&text, "%sCORES=1\nMEMORY=1\nDISK=1\n%s:\n\tLOCAL mkdir -p %s && touch %[2]s\n", light, fresh, work)
	keptBy := map[string]string{} // by output
	for _, job := range w.Jobs {
		name := fmt.Sprintf("%s/%v", work, job.Materials[0])
		after := []string{fresh}
		for _, input := range job.Inputs {
			after = append(after, keptBy[input])
		}
		slices.Sort(after)
		for _, output := range job.Outputs {
			keptBy[output] = name + ".kept"
		}
		step := func(verb string) string {
			return fmt.Sprintf("sh %s %s %s %s '%s'", here+paths[1], verb, here+dir, name, strings.Join(job.Outputs, " "))
		}
		memory := w.MemoryMiB(job)

		fmt.Fprintf(&text, "%s%s.in: %s\n", light, name, strings.Join(slices.Compact(after), " "))
		fmt.Fprintf(&text, "\tLOCAL %s %s\n", step("offer"), strings.Join(job.Inputs, " "))

		fmt.Fprintf(&text, "\nCATEGORY=%v\nCORES=%d\nMEMORY=%d\nDISK=%d\n", job.Materials[0], w.Budget.Threads, memory, (job.Disk+toolBytes)>>20+1)
		fmt.Fprintf(&text, "%s.out: %[1]s.in%s\n\t%s %s table", name, sent, step("run"), here+paths[0])
		for _, m := range job.Materials {
			fmt.Fprint(&text, " ", m)
		}
		fmt.Fprintf(&text, " --memory=%d %s\n", memory, strings.Join(flags, " "))

		fmt.Fprintf(&text, "%s%s.kept: %[2]s.out\n\tLOCAL %s && rm -f %s\n", light, name, step("keep"), fresh)
	}
	return text.String()
}
