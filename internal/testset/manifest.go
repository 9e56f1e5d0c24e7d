package testset

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

const (
	manifestName     = "manifest.json"
	manifestVersion  = 1
	maxManifestBytes = 64 << 20
)

// errNewerManifest is the one fault of a manifest that force does not override.
var errNewerManifest = errors.New("it needs a newer crosscheck")

// A Manifest records how the answers in one folder were made.
type Manifest struct {
	Version    int     `json:"version"`
	Problem    string  `json:"problem"`
	Rules      string  `json:"rules,omitempty"`
	Definition string  `json:"rules_definition,omitempty"` // as variants.ini
	GameSHA256 string  `json:"game_sha256,omitempty"`
	Files      []Entry `json:"files"`

	Extra extraFields `json:"-"`
}

// An Entry vouches for an input and its answer.
type Entry struct {
	Input        string   `json:"input"`
	InputSHA256  string   `json:"input_sha256"`
	Answer       string   `json:"answer"`
	AnswerSHA256 string   `json:"answer_sha256"`
	Checks       []string `json:"checks"` // those that ran on every case

	Extra extraFields `json:"-"`
}

func newManifest(info Info, listed ledger) *Manifest {
	entries := slices.SortedFunc(maps.Values(listed), func(a, b Entry) int { return cmp.Compare(a.Input, b.Input) })
	m := &Manifest{Version: manifestVersion, Problem: info.Name, GameSHA256: info.Digest, Files: entries}
	if info.Rules != nil {
		m.Rules, m.Definition = info.Rules.Name(), info.Rules.Definition()
	}
	return m
}

func checksum(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// ReadManifest reads and validates a manifest. The file's name is for errors.
func ReadManifest(file string, r io.Reader) (*Manifest, error) {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), maxManifestBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxManifestBytes {
		return nil, fmt.Errorf("%s: the manifest is larger than the limit of %d MiB", file, maxManifestBytes>>20)
	}
	// Unmarshal goes on past a field of the wrong type, so the version of a later
	// format is known whatever else has changed.
	var m Manifest
	err = json.Unmarshal(text, &m)
	if m.Version > manifestVersion {
		return nil, fmt.Errorf("%s: the manifest has version %d, not %d: %w", file, m.Version, manifestVersion, errNewerManifest)
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%d: the manifest is damaged: %w", file, lineOf(text, err), err)
	}
	if err := m.validate(); err != nil {
		return nil, fmt.Errorf("%s: the manifest is damaged, or not crosscheck's: %w", file, err)
	}
	return &m, m.readExtra(text)
}

func lineOf(text []byte, jsonErr error) int {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](jsonErr); ok {
		offset = syntax.Offset
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](jsonErr); ok {
		offset = mistyped.Offset
	}
	return 1 + strings.Count(string(text[:max(offset-1, 0)]), "\n")
}

func (m *Manifest) validate() error {
	if m.Version < 1 {
		return errors.New("it has no version")
	}
	if m.Problem == "" {
		return errors.New("it names no problem")
	}
	listed := make(map[string]bool)
	for _, entry := range m.Files {
		switch {
		case !isInput(entry.Input) || filepath.Base(entry.Input) != entry.Input || entry.Answer != answerName(entry.Input):
			return fmt.Errorf("%q and %q are not an input and its answer in this folder", entry.Input, entry.Answer)
		case !isChecksum(entry.InputSHA256) || !isChecksum(entry.AnswerSHA256):
			return fmt.Errorf("%q lacks a SHA-256 in lower-case hexadecimal", entry.Input)
		case listed[entry.Input]:
			return fmt.Errorf("%q is listed twice", entry.Input)
		}
		listed[entry.Input] = true
	}
	return nil
}

func isChecksum(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}

// Encode returns the manifest's file.
func (m *Manifest) Encode() []byte {
	text, _ := json.MarshalIndent(m, "", "  ") // its extra fields were read as JSON
	return append(text, '\n')
}

// conflict says how the manifest is for other work than the one given, if it is.
func (m *Manifest) conflict(info Info) string {
	rules := info.Rules
	switch {
	case m == nil:
		return ""
	case m.Problem != info.Name:
		return fmt.Sprintf("it is for the problem %s, not %s", child.Printable([]byte(m.Problem)), info.Name)
	case m.GameSHA256 != info.Digest:
		return fmt.Sprintf("the game in %s has changed since it was written", info.Name)
	case rules == nil:
		return ""
	case m.Rules != rules.Name():
		return fmt.Sprintf("it is for the rules %q, not %q", m.Rules, rules.Name())
	}
	// Reading the definition again makes up for any change in how one is written.
	recorded, err := game.ParseRules(manifestName, []byte(m.Definition), "")
	if err != nil || !recorded.SamePlay(rules) {
		return fmt.Sprintf("it is for another definition of the rules %q", m.Rules)
	}
	return ""
}
