//go:build linux

package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// What a folder holds in the middle of a write is what a kill would leave.
func TestNothingIsSeenUntilComplete(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.ans")
	if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	d, err := newDraft(filepath.Dir(path))
	if err != nil {
		t.Fatal(err)
	}
	if d.discard(); d.name != "" {
		t.Skip("this file system has no unnamed files")
	}
	err = Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<17))
		wantOnly(t, path, "old")
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestLinkAndPermissionsSurvive(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link), Write(link, writing("new", nil))); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, target, "new")
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o600 {
		t.Errorf("got %v, %v; want the old permissions", info, err)
	}
}

func TestReplaceDoesNotFollowALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, []byte("old"), 0o600), os.Symlink(target, link), Replace(link, writing("new", nil))); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, target, "old")
	wantOnly(t, link, "new")
}

func TestPipeIsWrittenToAndNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	if err := Write(path, writing("text", nil)); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(pipe); string(got) != "text" {
		t.Errorf("the pipe gave %q, %v", got, err)
	}
}
