package solver

import (
	"context"
	"os"
	"regexp"

	"github.com/crosscheck/crosscheck/game"
)

// Pack is [retro.Tablebase.Pack]. What was proved of the old files says nothing of
// the new, and is forgotten.
func (t *Tables) Pack(ctx context.Context, materials []game.Material) error {
	t.proofs.working.Lock()
	defer t.proofs.working.Unlock()
	defer t.proofs.verdicts.Clear()
	defer t.proofs.asked.Clear()
	return t.Tablebase.Pack(ctx, materials)
}

// ourFile matches the names of tables and proofs, of a plan's copies of the program
// and the rules, and of drafts.
var ourFile = regexp.MustCompile(`^(K.*-[0-9a-f]{16}\.(cct|proof)|crosscheck-[0-9a-f]{16}|rules-[0-9a-f]{16}\.ini|\.crosscheck-.*\.tmp)$`)

// ForeignFiles returns the names in the folder of tables that are not Crosscheck's,
// so that no proof is about them. That of a folder ends in a slash.
func (t *Tables) ForeignFiles() (names []string, err error) {
	if t.options.Dir == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(t.options.Dir)
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name()+"/")
		} else if !ourFile.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}
