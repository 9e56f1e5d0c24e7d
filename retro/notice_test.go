package retro

import (
	"errors"
	"os"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

func TestALongBuildGivesNoticeFirst(t *testing.T) {
	m, err := game.ParseMaterial("KBBvKN")
	if err != nil {
		t.Fatal(err)
	}
	refusal := errors.New("not now")
	var got Notice
	tb := New(game.Chess(), Options{
		Building: func(n Notice) error { got = n; return refusal },
		Progress: func(int, int) { t.Error("the build started") },
	})
	if _, err := tb.DTZ().Table(t.Context(), m); !errors.Is(err, refusal) || got.Material != m || !got.DTZ || got.Tables != 6 || got.Time <= 0 {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestAReadOnlyFolderIsReadAndNotAddedTo(t *testing.T) {
	p, _, err := game.Chess().ParseEnding("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if _, err := New(game.Chess(), Options{Dir: dir}).Table(t.Context(), p.Material()); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(dir, 0o555); err != nil {
		t.Fatal(err)
	}
	defer os.Chmod(dir, 0o755)
	if file, err := os.CreateTemp(dir, ""); err == nil {
		file.Close()
		t.Skip("this user can write to any folder")
	}
	var got Notice
	tb := New(game.Chess(), Options{Dir: dir, Building: func(n Notice) error { got = n; return nil }})
	if v, err := tb.Probe(t.Context(), p); err != nil || v.Result != game.Win || !got.ReadOnly || got.Tables != 1 {
		t.Errorf("got %v and %v, after the notice %+v", v, err, got)
	}
}
