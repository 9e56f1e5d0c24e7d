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
	files := map[string]string{"one.ini": "[one:chess]", "two.ini": "[a:chess]\n[b/c:chess]", "chess": "[local:chess]"}
	specs := map[string]string{"one.ini": "one", "one.ini:one": "one", "two.ini:a": "a", "two.ini:b/c": "b/c", "chess": "chess", "./chess": "local"}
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
		"":            "neither built in (chess, forward, berolina) nor a file",
		"foward":      `rules "foward" are neither built in`,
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
	text := string(must(os.ReadFile("../examples/variants.ini")))
	for _, s := range must(readSections("variants.ini", text)) {
		if rules := parsed(t, text, s.name); rules.Definition() == strings.Replace(Chess().Definition(), "chess", s.name, 1) {
			t.Errorf("%s is the same as chess", s.name)
		}
	}
}

func BenchmarkLoadRules(b *testing.B) {
	for b.Loop() {
		must(LoadRules("forward"))
	}
}
