package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

var (
	//go:embed plants.txt
	plantsText []byte

	// These were written without sight of the tests.
	//go:embed blind.txt
	blindText []byte
)

// A plant is one bug. The zero plant changes nothing.
type plant struct {
	name, bug string
	edits     []edit
	first     string // the layer to try before the others, if any
	blind     bool
	hidden    string // why no input of a fuzz target can show it, if none can
}

// An edit replaces a piece of text that a file has exactly once.
type edit struct {
	file, old, new string
}

func parsePlants(text []byte, blind bool) ([]plant, error) {
	var plants []plant
	for _, section := range txtar.Parse(text).Files {
		lines := strings.Split(strings.TrimSpace(string(section.Data)), "\n")
		p := plant{name: section.Name, bug: lines[0], blind: blind}
		rest := lines[1:]
		if len(rest) > 0 && strings.HasPrefix(rest[0], "! ") {
			if p.first, rest = rest[0][2:], rest[1:]; !slices.ContainsFunc(layers, func(l layer) bool { return l.name == p.first }) {
				return nil, fmt.Errorf("%s: no layer is named %q", p.name, p.first)
			}
		}
		if len(rest) > 0 && strings.HasPrefix(rest[0], "? ") {
			p.hidden, rest = rest[0][2:], rest[1:]
		}
		for ; len(rest) > 0 || len(p.edits) == 0; rest = rest[3:] {
			if len(rest) < 3 || !strings.HasPrefix(rest[0], "@ ") || !strings.HasPrefix(rest[1], "- ") || !strings.HasPrefix(rest[2], "+") {
				return nil, fmt.Errorf("%s: want a sentence, and then the lines @ FILE, - OLD and + NEW for each edit", p.name)
			}
			p.edits = append(p.edits, edit{rest[0][2:], rest[1][2:], strings.TrimSpace(rest[2][1:])})
		}
		plants = append(plants, p)
	}
	return plants, nil
}

// folder returns the package that the plant is in.
func (p plant) folder() string { return filepath.Dir(p.edits[0].file) }

// aboutAttacks reports whether the bug is in the code for the problem attacks.
func (p plant) aboutAttacks() bool {
	return p.folder() == "construct" || p.edits[0].file == "oracle/attacked.go"
}

// apply returns the new text of each file that the plant changes.
func (p plant) apply() (map[string]string, error) {
	changed := make(map[string]string)
	for _, e := range p.edits {
		if _, ok := changed[e.file]; !ok {
			source, err := os.ReadFile(e.file)
			if err != nil {
				return nil, err
			}
			changed[e.file] = string(source)
		}
		if n := strings.Count(changed[e.file], e.old); n != 1 {
			return nil, fmt.Errorf("no longer applies: %s has %q %d times", e.file, e.old, n)
		}
		changed[e.file] = strings.Replace(changed[e.file], e.old, e.new, 1)
	}
	return changed, nil
}

// writeOverlay writes the changed files into dir, and returns the go command's
// flag that puts them in place of the real ones.
func (p plant) writeOverlay(dir string) (flag string, err error) {
	changed, err := p.apply()
	if err != nil {
		return "", err
	}
	var overlay struct{ Replace map[string]string }
	overlay.Replace = make(map[string]string)
	for file, source := range changed {
		path := filepath.Join(dir, fmt.Sprint(len(overlay.Replace), "-", filepath.Base(file)))
		if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
			return "", err
		}
		overlay.Replace[file] = path
	}
	text, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return "-overlay=" + path, os.WriteFile(path, text, 0o666)
}
