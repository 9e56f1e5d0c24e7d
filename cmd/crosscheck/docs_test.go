package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var docsRoot = flag.String("docs", "../..", "read README.md, docs, examples and testdata from this `folder`, such as a release's source")

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	promptedLine = regexp.MustCompile(`(?m)^\$ `)
	localLink    = regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`)
)

func docPages(t *testing.T) map[string]string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(*docsRoot, "docs", "*.md"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	pages := map[string]string{}
	for _, name := range append(names, filepath.Join(*docsRoot, "README.md")) {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = string(text)
	}
	return pages
}

// TestDocTranscripts runs each line that starts with "$ " in a console block, in
// a folder for each page, and compares its output with the lines that follow.
func TestDocTranscripts(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil || testing.Short() {
		t.Skip("the transcripts need sh, and some take seconds")
	}
	for name, page := range docPages(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, folder := range []string{"examples", "testdata"} {
				if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(*docsRoot, folder))); err != nil {
					t.Fatal(err)
				}
			}
			dependOnThisModule(t, dir)
			for _, block := range consoleBlock.FindAllStringSubmatch(page, -1) {
				for _, exchange := range promptedLine.Split(block[1], -1)[1:] {
					line, want, _ := strings.Cut(exchange, "\n")
					shell := exec.CommandContext(t.Context(), "sh", "-c", line)
					shell.Dir = dir
					// Many transcripts show a failure, so only the output counts.
					if got, err := shell.CombinedOutput(); !transcriptPattern(want).Match(got) {
						t.Errorf("$ %s\n%s(exit: %v), but the page shows:\n%s", line, got, err, want)
					}
				}
			}
		})
	}
}

// dependOnThisModule lets the Go code in dir import our packages, as it can in a clone.
func dependOnThisModule(t *testing.T, dir string) {
	t.Helper()
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"mod", "init", "clone"}, {"work", "init", ".", repo}} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = dir
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, output)
		}
	}
}

// transcriptPattern matches output in which a line "..." stands for any lines,
// and "..." within a line for any text. Blank lines at the end do not count.
func transcriptPattern(output string) *regexp.Regexp {
	pattern := `\A`
	for line := range strings.Lines(output) {
		if line == "...\n" {
			pattern += `(?:.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, `.*`)
		}
	}
	return regexp.MustCompile(pattern + `\n*\z`)
}

func TestDocLinks(t *testing.T) {
	for name, page := range docPages(t) {
		for _, link := range localLink.FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), link[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}
