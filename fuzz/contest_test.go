package fuzz_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"

	"github.com/google/go-cmp/cmp"
	textunicode "golang.org/x/text/encoding/unicode"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
	"github.com/crosscheck/crosscheck/internal/testset"
	"github.com/crosscheck/crosscheck/oracle"
)

func contestSample(f *testing.F, name string) string {
	text, err := os.ReadFile("../testdata/samples/" + name)
	if err != nil {
		f.Fatal(err)
	}
	return string(text)
}

func judgeOf(f *testing.F, name string) testset.Judge {
	p, err := registry.Open(problem.Spec{Name: name})
	if err != nil {
		f.Fatal(err)
	}
	judge, err := p.Judge()
	if err != nil {
		f.Fatal(err)
	}
	return judge
}

// Text is the same in each encoding that it may be saved in.
func FuzzTextEncodings(f *testing.F) {
	f.Add("a2 d7 é7 w\r\n")
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, raw string) {
		if _, err := io.Copy(io.Discard, textfile.NewReader(strings.NewReader(raw))); err != nil {
			t.Fatal(err)
		}
		want := "12" + strings.ToValidUTF8(raw, "?")
		saved := []string{want, "\ufeff" + want}
		for _, order := range []textunicode.Endianness{textunicode.LittleEndian, textunicode.BigEndian} {
			text, _ := textunicode.UTF16(order, textunicode.UseBOM).NewEncoder().String(want)
			saved = append(saved, text)
		}
		for _, text := range saved {
			if got, err := io.ReadAll(textfile.NewReader(strings.NewReader(text))); string(got) != want || err != nil {
				t.Errorf("%q reads as %q, %v", text, got, err)
			}
		}
	})
}

func FuzzReadPositions(f *testing.F) {
	f.Add(contestSample(f, "kpk.in"))
	f.Add("\ufeffA2\td7  e7 B\r\n\r\nb6 d7 e7 w")
	fuzzContestInput(f, "kpk", contest.WritePositions, func(file string, r io.Reader) (positions []game.Position, err error) {
		err = contest.ReadPositions(file, r, func(p contest.Placement) error {
			positions = append(positions, p.Position())
			return nil
		})
		return positions, err
	})
}

func FuzzReadPairs(f *testing.F) {
	f.Add(contestSample(f, "attacks.in"))
	f.Add("2 3\t04 +2\r\n70 0")
	fuzzContestInput(f, "attacks", contest.WritePairs, contest.ReadPairs)
}

// What is accepted round-trips, however its bytes arrive; a refusal has a line;
// and the strict validator passes only what the writer would write.
func fuzzContestInput[Case comparable](f *testing.F, name string,
	write func(io.Writer, []Case) error, read func(string, io.Reader) ([]Case, error)) {
	judge := judgeOf(f, name)
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, text string) {
		cases, err := read("in", strings.NewReader(text))
		if slow, slowErr := read("in", iotest.OneByteReader(strings.NewReader(text))); !slices.Equal(slow, cases) || (err == nil) != (slowErr == nil) {
			t.Fatalf("at once: %v, %v; a byte at a time: %v, %v", cases, err, slow, slowErr)
		}
		_, invalid := judge.Validate("in", strings.NewReader(text))
		if err != nil {
			if refusal, ok := errors.AsType[*contest.FormatError](err); !ok || refusal.Line < 1 || invalid == nil {
				t.Fatalf("the reader says %v, and the validator %v", err, invalid)
			}
			return
		}
		var exact strings.Builder
		if err := write(&exact, cases); err != nil {
			t.Fatal(err)
		}
		if again, err := read("in", strings.NewReader(exact.String())); err != nil || !slices.Equal(again, cases) {
			t.Errorf("%q reads back as %v, %v; want %v", &exact, again, err, cases)
		}
		if invalid == nil && text != exact.String() {
			t.Errorf("the validator passes what should be %q", &exact)
		}
	})
}

func FuzzCheckAnswers(f *testing.F) {
	right := strings.Fields(contestSample(f, "kpk.ans"))
	fuzzChecker(f, "kpk", func(words []string) bool { return slices.Equal(words, right) })
}

func FuzzCheckBoards(f *testing.F) {
	f.Add("Impossible\n\nImpossible\n\n")
	fuzzChecker(f, "attacks", func(rows []string) bool {
		if len(rows) != 16 || slices.ContainsFunc(rows, func(row string) bool { return len(row) != 8 || strings.Trim(row, "QRBKqrbk.") != "" }) {
			return false
		}
		// The boards are upside down, which changes no count.
		squares := []byte(strings.NewReplacer("K", "N", "k", "n", ".", "\x00").Replace(strings.Join(rows, "")))
		counts := []game.Attacked{oracle.Attacked(game.Board(squares[:64])), oracle.Attacked(game.Board(squares[64:]))}
		return slices.Equal(counts, contest.SamplePairs())
	})
}

// Every output for the sample gets a ruling, and is accepted just if a plain
// reading of its words finds it right.
func fuzzChecker(f *testing.F, name string, isRight func(words []string) bool) {
	key, err := judgeOf(f, name).Load(f.Context(), "sample", strings.NewReader(contestSample(f, name+".in")))
	if err != nil {
		f.Fatal(err)
	}
	answer := contestSample(f, name+".ans")
	for _, seed := range []string{answer, "", answer[:len(answer)-3], answer + answer, answer + "\x00", "\ufeff" + answer} {
		f.Add(seed)
	}
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, output string) {
		ruling, err := key.Check(t.Context(), strings.NewReader(output))
		if err != nil {
			t.Fatal(err)
		}
		text, _ := io.ReadAll(textfile.NewReader(strings.NewReader(output)))
		right := isRight(strings.FieldsFunc(string(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }))
		// Not every space beyond ASCII is a space to the checker.
		plain := !bytes.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
		if accepted := ruling.Verdict == testset.Accepted; accepted && !right || !accepted && right && plain {
			t.Errorf("got %+v", ruling)
		}
	})
}

func FuzzReadManifest(f *testing.F) {
	version1, err := os.ReadFile("../internal/testset/testdata/version1/manifest.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(version1)
	f.Add([]byte(`{"version": 1, "problem": "kpk", "authors": ["a","b"]}`))
	f.Add([]byte(`{"version": 1, "problem": "kpk"}`))
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, text []byte) {
		manifest, err := testset.ReadManifest("manifest", bytes.NewReader(text))
		if err != nil {
			return
		}
		again, err := testset.ReadManifest("manifest", bytes.NewReader(manifest.Encode()))
		// An added field keeps its value, and not its spacing.
		compact := cmp.Transformer("compact", func(raw json.RawMessage) string {
			text, _ := json.Marshal(raw) // it has been read as JSON
			return string(text)
		})
		if diff := cmp.Diff(manifest, again, compact); err != nil || diff != "" {
			t.Errorf("%v (-read +read back):\n%s", err, diff)
		}
	})
}
