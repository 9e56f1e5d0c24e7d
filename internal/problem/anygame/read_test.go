package anygame

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/retro"
)

func TestBadFiles(t *testing.T) {
	const a = `{"state":"a"}` + "\n"
	for text, want := range map[string]string{
		"":                                "f:1: there is no state",
		a + "\n" + a:                      `f:3: the state "a" is on line 1 too`,
		a + `{"state":"b","moves":["c"]}`: `f:2: a move leads to the state "c", which is missing`,
		`{"state":"a","move":["a"]}`:      `unknown field "move"`,
		`{"moves":[]}`:                    `f:1: "state" is missing`,
		`{"state":3}`:                     `"state" cannot hold a JSON number`,
		`{"state":"","moves":[null]}`:     "a move is null",
		`{"state":"a\nb"}`:                "must be one line",
		"{\"state\":\"\xe9\"}":            "not UTF-8",
		`{"state":"a"} {"state":"b"}`:     "text follows the object",
		`["a"]`:                           "must be an object",
		`{"state":"a","result":"won"}`:    "must be win, draw or loss",
		`{"version":2,"state":7}`:         "the file is of version 2",

		`{"state":"a","moves":["a"],"result":"win"}`: "both moves and a result",
	} {
		if _, err := readListing("f", strings.NewReader(text), 1<<20); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestGameMayFillItsMemory(t *testing.T) {
	const states = 10_000
	var text []byte
	for s := range states {
		text = fmt.Appendf(text, `{"state":"%d","moves":["%d"]}`+"\n", s, s/2)
	}
	path := filepath.Join(t.TempDir(), "halves.jsonl")
	if err := os.WriteFile(path, text, 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(path, retro.Options{Memory: 300 * states}); !errors.Is(err, retro.ErrTooLarge) {
		t.Errorf("with too little: got %v", err)
	}
	file, err := Open(path, retro.Options{Memory: 400 * states})
	if err != nil {
		t.Fatal(err)
	}
	if census, err := file.Census(t.Context()); err != nil || census.Draw != states {
		t.Errorf("got %+v, %v", census, err)
	}
}

func TestDigestIsOfTheGameAlone(t *testing.T) {
	digest := func(text string) string {
		l, err := readListing("f", strings.NewReader(text), 1<<20)
		if err != nil {
			t.Fatal(err)
		}
		return l.digest()
	}
	const clean = `{"state":"a","moves":["a","b"]}` + "\n" + `{"state":"b"}`
	if digest(clean) != digest("\ufeff"+`{"state": "b", "result": "Loss", "id": 1}`+"\r\n\r\n"+`{"moves":["b","a"],"state":"a"}`) {
		t.Error("the layout changes the digest")
	}
	for _, change := range [][2]string{{`"a","b"`, `"b"`}, {`"b"}`, `"b","result":"draw"}`}} {
		if digest(clean) == digest(strings.Replace(clean, change[0], change[1], 1)) {
			t.Errorf("the digest misses the change %q", change)
		}
	}
}
