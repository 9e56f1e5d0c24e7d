package retro

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

// A store keeps tables as files in a folder. With no folder it keeps nothing.
type store struct {
	army *army
	dir  string
}

// A key identifies a table by all that its values depend on.
type key [sha256.Size]byte

// keyOf hashes how the men of m move, and what they promote to. The name of the
// rules, the spelling of their steps, and other pieces do not enter into it.
func (a *army) keyOf(m game.Material) key {
	data := fmt.Appendf(nil, "%v, stalemate is a %v", m, a.rules.Stalemate())
	for _, p := range a.involved(m) {
		data = binary.LittleEndian.AppendUint64(data, p.squares)
		data = fmt.Appendf(data, "%d%v%v", p.color, p.kind, p.promotions)
		for m := range modes {
			for _, hops := range p.hops[m] {
				data = binary.AppendUvarint(data, uint64(len(hops)))
				for _, h := range hops {
					data = binary.LittleEndian.AppendUint64(data, h.path)
					data = append(data, byte(h.to), flag(h.promotes), flag(h.exposes))
				}
			}
		}
	}
	return sha256.Sum256(data)
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

func (s store) path(m game.Material) string {
	k := s.army.keyOf(m)
	return filepath.Join(s.dir, fmt.Sprintf("%v-%x.cct", m, k[:8]))
}

func (s store) has(m game.Material) bool {
	if s.dir == "" {
		return false
	}
	_, err := os.Stat(s.path(m))
	return err == nil
}

func (s store) save(ctx context.Context, t *Table) error {
	if s.dir == "" {
		return nil
	}
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	m := t.index.material
	return atomicfile.Replace(s.path(m), func(w io.Writer) error { return writeTable(ctx, w, s.army.keyOf(m), t) })
}

func (s store) load(ctx context.Context, m game.Material) (*Table, error) {
	file, err := os.Open(s.path(m))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	t := s.army.newTable(m)
	if err := readTable(ctx, io.NewSectionReader(file, 0, info.Size()), s.army.keyOf(m), t); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	return t, nil
}
