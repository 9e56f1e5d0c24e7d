package game

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "# A comment.\n[mine:chess]\namazon = a\npromotionRegionWhite = *7 *8\ndoubleStep = false\n"
	utf16 := func(order unicode.Endianness) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean))
	}
	want := parsed(t, clean, "")
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"byte order mark":  "\uFEFF" + clean,
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"Latin-1 comment":  "; caf\xe9\n" + clean,
		"no final newline": strings.TrimSpace(clean),
		"tabs":             strings.ReplaceAll(clean, " ", "\t"),
		"no-break spaces":  strings.ReplaceAll(clean, " ", "\u00a0"),
		"capital values":   strings.NewReplacer("= a", "= A", "false", "False").Replace(clean),
		"tight":            strings.ReplaceAll(clean, " = ", "="),
		"loose":            strings.NewReplacer("\n", " \n\n  ", ":", " : ").Replace(clean),
		"comments after":   strings.ReplaceAll(clean, "\n", " # why\n"),
	} {
		t.Run(name, func(t *testing.T) { wantSameMeaning(t, want, parsed(t, text, "mine")) })
	}
}

func TestLoadRules(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"one.ini": "[one:chess]", "two.ini": "[a:chess]\n[b/c:chess]", "chess": "[local:chess]", "amazon": "[river:chess]"}
	specs := map[string]string{"one.ini": "one", "one.ini:one": "one", "two.ini:a": "a", "two.ini:b/c": "b/c", "chess": "chess", "./chess": "local"}
	specs["amazon"], specs["makruk"], specs["one.ini:makruk"] = "river", "makruk", "makruk"
	specs[must(filepath.Abs("one.ini"))] = "one"
	specs[must(filepath.Abs("two.ini"))+":a"] = "a"
	if runtime.GOOS != "windows" {
		files[`C:\x.ini`], specs[`C:\x.ini`], specs[`C:\x.ini:x`] = "[x:chess]", "x", "x"
	}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for spec, want := range specs {
		if rules, err := LoadRules(spec); err != nil || rules.Name() != want {
			t.Errorf("LoadRules(%q) is not the variant %s: error %v", spec, want, err)
		}
	}
	for spec, want := range map[string]string{
		"":            "neither built in (chess, forward, berolina, makruk and others) nor a file",
		"foward":      `rules "foward" are neither built in (as forward is)`,
		"atomic":      `rules "atomic": an explosion on capture is not supported`,
		"none.ini:a":  "open none.ini:",
		`C:\none.ini`: `open C:\none.ini:`,
		"one.ini:two": `one.ini: there is no variant "two", only one`,
		".":           `rules ".":`,
	} {
		_, err := LoadRules(spec)
		wantError(t, err, want)
	}
}

func TestLimits(t *testing.T) {
	_, err := ParseRules("f.ini", make([]byte, maxRulesBytes+1), "")
	wantError(t, err, "f.ini: a rules file is at most 1 MiB")

	_, err = parseBetza(strings.Repeat("WF", maxBetzaBytes))
	wantError(t, err, "at most 1000 characters")

	chain := "[v0:chess]\n"
	for i := range maxGenerations {
		chain += fmt.Sprintf("[v%d:v%d]\n", i+1, i)
	}
	wantSameMeaning(t, Chess(), parsed(t, chain, "v98"))
	_, err = ParseRules("f.ini", []byte(chain), "v99")
	wantError(t, err, "inherits through more than 100")
	_, err = ParseRules("f.ini", []byte(chain), "")
	wantError(t, err, "v19, and 81 more")
}

func TestExampleVariantsLoad(t *testing.T) {
	for _, v := range must(ListRules("../examples/variants.ini")) {
		if v.Err != nil || isBuiltIn(v.Name) || v.Rules.SamePlay(Chess()) || v.Rules.Warnings() != nil {
			t.Errorf("%s does not load cleanly, has a built-in name, or is the same as chess: %v", v.Name, v.Err)
		}
	}
}

func TestBuiltInVariants(t *testing.T) {
	names, loaded := map[string]bool{}, 0
	for _, v := range must(ListRules("")) {
		names[v.Name] = true
		if v.Err != nil {
			wantError(t, v.Err, "is not supported")
			continue
		}
		loaded++
		if again := parsed(t, v.Rules.Definition(), ""); again.Redefined() || again.Definition() != v.Rules.Definition() || v.Rules.Warnings() != nil {
			t.Errorf("%v reads back as %v, or has warnings: %q", v.Rules, again, v.Rules.Warnings())
		}
	}
	// Fairy-Stockfish has 121, and forward is ours.
	if len(names) != 121+1 || loaded != len(builtInSections()) {
		t.Errorf("there are %d names, of which %d load", len(names), loaded)
	}
}

func TestNotesOnTheName(t *testing.T) {
	for text, want := range map[string]string{
		"[chess:chess]":                      "chess",
		"[chess:chess]\ncustomPiece1 = r:R2": "chess (redefined)",
		"[atomic:chess]":                     "atomic (redefined)",
		"[mine:makruk]":                      "mine (countingRule ignored)",
		"[mine:makruk]\ncountingRule = none": "mine",
		"[makruk:asean]":                     "makruk (redefined, countingRule ignored)",
	} {
		if got := parsed(t, text, "").String(); got != want {
			t.Errorf("%q is called %q, want %q", text, got, want)
		}
	}
}

// Records and manifests hold definitions that were written before rules had a clock.
func TestStoredDefinitionPlaysTheSame(t *testing.T) {
	const stored = `[forward]
king = k
queen = q
rook = r
bishop = b
knight = n
customPiece1 = p:fWifnD
promotionPawnTypesWhite = p
promotionPieceTypesWhite = qrbn
enPassantTypesWhite = p
promotionPawnTypesBlack = p
promotionPieceTypesBlack = qrbn
enPassantTypesBlack = p
`
	if rules := parsed(t, stored, ""); !rules.SamePlay(Forward()) || rules.SamePlay(Chess()) {
		t.Errorf("the stored definition of forward is read as\n%s", rules.Definition())
	}
}

func BenchmarkLoadRules(b *testing.B) {
	for b.Loop() {
		must(LoadRules("forward"))
	}
}
