package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writing(text string, result error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, result)
	}
}

// wantOnly checks that path holds text and is alone in its folder.
func wantOnly(t *testing.T, path, text string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != text {
		t.Errorf("the file holds %.20q, %v; want %q", got, err, text)
	}
	if entries, err := os.ReadDir(filepath.Dir(path)); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v, %v; want one file", entries, err)
	}
}

func TestWrite(t *testing.T) {
	for name, create := range map[string]func(string) (*draft, error){"native": newDraft, "hidden": newHiddenDraft} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.ans")
			for _, text := range []string{"created", "replaced"} {
				if err := writeDraft(path, path, writing(text, nil), create); err != nil {
					t.Fatal(err)
				}
				wantOnly(t, path, text)
			}
			failure := errors.New("gave up")
			if err := writeDraft(path, path, writing(strings.Repeat("x", 1<<17), failure), create); !errors.Is(err, failure) {
				t.Errorf("got %v, want %v", err, failure)
			}
			wantOnly(t, path, "replaced")
		})
	}
}

func TestErrorNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "a.ans")
	err := Write(path, writing("text", nil))
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want an error that names %s", err, path)
	}
}
