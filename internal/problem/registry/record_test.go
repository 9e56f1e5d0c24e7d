package registry_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/oracle"
)

func fixture(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../../harness/record/testdata/v1", name+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// readAll reads a record, and has its problem read the entries.
func readAll(t *testing.T, text string) (record.Record, error) {
	r, err := record.Read("r.txt", strings.NewReader(text))
	if err == nil {
		_, err = registry.Read(t.Context(), record.File{Record: r})
	}
	return r, err
}

func read(t *testing.T, text string) record.Record {
	t.Helper()
	r, err := readAll(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func queries(t *testing.T, r record.Record) []agreement.Query {
	t.Helper()
	queries, err := agreement.Recall(oracle.New(rulesOf(t, r)), r)
	if err != nil {
		t.Fatal(err)
	}
	return queries
}

func rulesOf(t *testing.T, r record.Record) *game.Rules {
	t.Helper()
	rules, err := notation.RulesOf(r)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// upgraded returns a record of version 1 as it is written today.
func upgraded(text string) string { return strings.Replace(text, "record 1", "record 2", 1) }

func TestVersion1(t *testing.T) {
	for _, name := range []string{"kpk", "ending", "attacks"} {
		text := fixture(t, name)
		if diff := cmp.Diff(upgraded(text), string(read(t, text).Format())); diff != "" {
			t.Errorf("%s does not round-trip:\n%s", name, diff)
		}
	}

	kpk := read(t, fixture(t, "kpk"))
	if q := queries(t, kpk)[1]; rulesOf(t, kpk).FEN(q.Position) != "6k1/8/7K/8/8/8/1P6/8 b - -" ||
		q.Right != (game.Value{Result: game.Loss, Plies: 60}) || kpk.Entries[1].Answers[0] != (record.Answer{Solver: "mine", Text: "Draw"}) {
		t.Errorf("kpk: read %+v", q)
	}
	ending := read(t, fixture(t, "ending"))
	if rulesOf(t, ending).Stalemate() != game.Loss || len(queries(t, ending)[0].History) != 2 {
		t.Errorf("ending: read %+v", ending)
	}
	attacks := read(t, fixture(t, "attacks"))
	if e := attacks.Entries[1]; attacks.Pieces != "QN" || e.Query != "56 0" || e.Right != "Impossible" {
		t.Errorf("attacks: read %+v", attacks)
	}
}

func TestVersion2(t *testing.T) {
	for name, settings := range map[string]int{"uci": 4, "movegen": 1} {
		text := fixture(t, "../v2/"+name)
		if r := read(t, text); string(r.Format()) != text || len(r.Settings) != settings {
			t.Errorf("%s is read as:\n%s", name, r.Format())
		}
		if _, err := readAll(t, strings.Replace(text, "setting: ", "setting: no ", 1)); err == nil || !strings.HasPrefix(err.Error(), "r.txt:5: ") {
			t.Errorf("%s, with an unknown setting: %v", name, err)
		}
	}
}

func TestEditorsAreForgiven(t *testing.T) {
	clean := fixture(t, "ending")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":              "\ufeff" + clean,
		"UTF-16":           utf16,
		"no final newline": strings.TrimSpace(clean),
		"margins":          strings.ReplaceAll(clean, "\n", " \t\n\n  "),
		"tabs":             strings.ReplaceAll(clean, ": ", " :\t"),
		"comments":         "# mine\n" + strings.Replace(clean, "right", "# see above\nright", 1),
		"capitals":         strings.NewReplacer("kind: planted", "Kind: Planted", "win in", "Win in").Replace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			r := read(t, text)
			rules := rulesOf(t, r)
			for i, q := range queries(t, r) {
				entry := q.Entry(rules)
				entry.Answers = r.Entries[i].Answers
				r.Entries[i] = entry
			}
			r.Rules = notation.RecordRules(rules)
			if diff := cmp.Diff(upgraded(clean), string(r.Format())); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, test := range []struct{ fixture, old, new, want string }{
		{"kpk", "crosscheck record 1", "6", "r.txt:1: not a record"},
		{"kpk", "record 1", "record 3", "r.txt:1: the record is of version 3"},
		{"kpk", "kind: found", "kind: lost", `r.txt:2: kind is "lost"`},
		{"kpk", "problem: kpk\n", "", `r.txt:3: found "rules" where "problem" belongs`},
		{"kpk", "problem: kpk", "problem: queens", `r.txt:3: problem is "queens"`},
		{"kpk", "rules: forward\n", "", `r.txt:3: a line "rules:" must follow`},
		{"kpk", "rules: forward", "rules: ../variants.ini", "r.txt:4: the rules \"../variants.ini\" are not built in"},
		{"kpk", "h6 b2 g8 b", "h6 b9 g8 b", "r.txt:12: "},
		{"kpk", "h6 b2 g8 b", "h7 b2 g8 b", "r.txt:12: illegal position"},
		{"kpk", "60 plies", "-60 plies", `r.txt:13: "loss in -60 plies" is not`},
		{"kpk", "right: draw", "right: unknown", `r.txt:10: "unknown" is not`},
		{"kpk", "answer: Draw\n", "", `r.txt:16: found "end" where "answer" belongs`},
		{"kpk", "\nend\n", "\nend\nquery: a1 a2 h8 w\n", `r.txt:18: text follows "end"`},
		{"ending", "stalemateValue = loss", "stalemateValue = lots", "r.txt:14: "},
		{"ending", "a8b8", "a8b9", `r.txt:22: "moves a8a7 a8b9" is neither`},
		{"attacks", "QN", "QK", "r.txt:4: pieces must be"},
		{"attacks", "56 0", "56", `r.txt:9: "56" is not two counts`},
	} {
		text := strings.Replace(fixture(t, test.fixture), test.old, test.new, 1)
		if _, err := readAll(t, text); err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%q for %q: got %v, want %s", test.new, test.old, err, test.want)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	text := strings.TrimSpace(fixture(t, "kpk"))
	for n := range len(text) {
		if _, err := record.Read("r.txt", strings.NewReader(text[:n])); err == nil {
			t.Errorf("accepted %q", text[:n])
		}
	}
}

func TestOutputCannotForgeFields(t *testing.T) {
	r := read(t, fixture(t, "kpk"))
	r.Entries[1].Answers[0].Text = "Draw\r\nend\x1b[2J"
	if got, want := read(t, string(r.Format())).Entries[1].Answers[0].Text, "Draw  end [2J"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNameDependsOnlyOnWhatIsAsked(t *testing.T) {
	text := fixture(t, "kpk")
	name := read(t, text).Name()
	if !strings.HasPrefix(name, "kpk-h6-b2-g8-b-") {
		t.Errorf("the name is %s", name)
	}
	for _, test := range []struct {
		old, new string
		same     bool
	}{
		{"found", "planted", true},
		{"Two", "Three", true},
		{"mine", "yours", true},
		{"forward", "chess", false},
		{"a2 d7", "a3 d7", false},
	} {
		if other := read(t, strings.Replace(text, test.old, test.new, 1)).Name(); (other == name) != test.same {
			t.Errorf("%q for %q turns %s into %s", test.new, test.old, name, other)
		}
	}
}

func TestSaveAndLoad(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new folder")
	r := read(t, fixture(t, "attacks"))
	path, err := r.Save(dir)
	if err != nil {
		t.Fatal(err)
	}
	again := r
	again.Note = "must not replace the first"
	if second, err := again.Save(dir); second != path || err != nil {
		t.Errorf("saved again as %s, %v; want %s", second, err, path)
	}
	for _, stray := range []string{"README.md", "._attacks.txt"} {
		if err := os.WriteFile(filepath.Join(dir, stray), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}

	r.Rerun = "crosscheck regress '" + filepath.ToSlash(path) + "'"
	for _, from := range []string{dir, filepath.Dir(dir), path} {
		files, err := record.Load(from)
		if err != nil || len(files) != 1 || files[0].Path != path || !bytes.Equal(files[0].Format(), r.Format()) {
			t.Errorf("Load(%s) = %+v, %v", from, files, err)
		}
	}
}

func TestNothingIsAnError(t *testing.T) {
	dir := t.TempDir()
	if _, err := (record.Record{Kind: record.Found, Problem: "attacks"}).Save(dir); err == nil {
		t.Error("saved a record without a query")
	}
	if _, err := record.Load(dir); err == nil {
		t.Error("loaded an empty folder")
	}
}
