package testset

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
)

var version1 = filepath.Join("testdata", "version1")

func attacksJob() Job { return Job{Judge: judgeOf("attacks")} }

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestVersion1IsStillRead(t *testing.T) {
	m, err := ReadManifest("m", strings.NewReader(readFile(t, version1, manifestName)))
	if err != nil || m.Version != 1 || len(m.Files) != 1 {
		t.Fatalf("got %+v, %v", m, err)
	}
	got, err := attacksJob().Audit(t.Context(), []string{version1})
	want := []Finding{{Path: filepath.Join(version1, "sample.ans"), Status: Right}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestReadManifestRefuses(t *testing.T) {
	good := readFile(t, version1, manifestName)
	for _, test := range []struct{ old, new, want string }{
		{`"version": 1`, `"version": 2`, "m: the manifest has version 2"},
		{`"version": 1`, `"files": 7, "version": 2`, "m: the manifest has version 2"},
		{`"version": 1`, `"name": "an app"`, "it has no version"},
		{`"version": 1`, `"version": "1"`, "m:2: the manifest is damaged"},
		{`"chess",`, `"chess"`, "m:5: the manifest is damaged"},
		{`"attacks"`, `""`, "it names no problem"},
		{`"sample.`, `"../sample.`, "not an input and its answer"},
		{`"sample.ans"`, `"other.ans"`, "not an input and its answer"},
		{`"input_sha256": "`, `"input_sha256": "0`, "lacks a SHA-256"},
		{good, "", "m:1: the manifest is damaged"},
	} {
		_, err := ReadManifest("m", strings.NewReader(strings.ReplaceAll(good, test.old, test.new)))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %s: got %v, want %s", test.new, err, test.want)
		}
	}
}

func TestConflictSeesThroughAName(t *testing.T) {
	mine := func(settings string) Info {
		rules, err := game.ParseRules("mine.ini", []byte("[mine:forward]\n"+settings), "")
		if err != nil {
			t.Fatal(err)
		}
		return Info{Name: "kpk", Rules: rules}
	}
	m := newManifest(mine(""), nil)
	if got := m.conflict(mine("# a comment\n")); got != "" {
		t.Errorf("the same rules conflict: %s", got)
	}
	if m.conflict(mine("doubleStep = false\n")) == "" {
		t.Error("other rules of the same name do not conflict")
	}
}
