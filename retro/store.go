package retro

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

func (tb *Tablebase) path(e ending) string { return filepath.Join(tb.options.Dir, tb.set.fileName(e)) }

// save gives a table that has just been solved its file, if there is a folder.
func (tb *Tablebase) save(ctx context.Context, t *Table) error {
	t.checked.Store(true)
	if tb.outputDir() == "" {
		return nil
	}
	t.path = tb.path(t.ending)
	var extents []extent
	err := atomicfile.Replace(t.path, func(w io.Writer) (err error) {
		extents, err = t.write(ctx, w, plainVersion, tb.set.keyOf(t.ending))
		return err
	})
	if err != nil {
		return err
	}
	file, err := os.Open(t.path)
	if err == nil {
		t.blocks.moveTo(file, extents)
	}
	return err
}

// openStored reports whether the table of e is held, and first opens its file or its
// twin's if there is one.
func (tb *Tablebase) openStored(ctx context.Context, e ending) (bool, error) {
	tb.opening.Lock()
	defer tb.opening.Unlock()
	if held := tb.held(e) != nil; held || tb.options.Dir == "" {
		return held, nil
	}
	sources := []ending{e}
	if twin, ok := tb.set.twin(e); ok {
		sources = append(sources, twin)
	}
	for _, source := range sources {
		path := tb.path(source)
		if tb.isDamaged(path) {
			continue
		}
		t, err := tb.open(ctx, source, path)
		if err == nil {
			tb.hold(t)
			return true, nil
		}
		if !errors.Is(err, fs.ErrNotExist) && !tb.discard(err) {
			return false, err
		}
	}
	return false, nil
}

// open returns the table that a file holds.
func (tb *Tablebase) open(ctx context.Context, e ending, path string) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	t, err := tb.tableIn(ctx, e, file)
	if err != nil || t.blocks.file != file {
		file.Close()
	}
	return t, err
}

// tableIn reads only what comes before the blocks, unless the file is of version 1.
func (tb *Tablebase) tableIn(ctx context.Context, e ending, file *os.File) (*Table, error) {
	path := file.Name()
	whole, err := wholeOf(file)
	if err != nil {
		return nil, err
	}
	damaged := func(cause error) error { return &damageError{path: path, cause: cause} }
	c := &contents{path: path}
	var h header
	if binary.Read(whole, order, &h) != nil || h.Magic != magic {
		return nil, damaged(errors.New("it is not a table"))
	}
	if _, err := whole.ReadAt(c.digest[:], whole.Size()-sha256.Size); err != nil {
		return nil, err
	}
	if h.Version < zstdVersion || h.Version > newestVersion {
		if err := c.checkDigest(ctx, whole); err != nil {
			return nil, err
		}
	}
	switch {
	case h.Version < 1 || h.Version > newestVersion:
		return nil, fmt.Errorf("%s: the table has format version %d, and this release reads versions 1 to %d", path, h.Version, newestVersion)
	case h.Key != tb.set.keyOf(e), h.Version == 1 && e.material.Len()-2 > v1MaxPieces, h.Version == packedVersion && e.castling != 0:
		return nil, damaged(errors.New("it holds another ending or other rules"))
	case h.Version == 1:
		x := tb.set.newV1Index(e)
		c.pieces, c.rows, c.blocks = x.pieces, x, newBlockStore(tb.cache, uint32(len(x.rows)), "")
		r, start := v1Reader{contents: c, index: x}, int64(binary.Size(h))
		if err := r.read(ctx, io.NewSectionReader(whole, start, whole.Size()-sha256.Size-start)); err != nil {
			return nil, err
		}
		if r.damage != nil {
			return nil, damaged(r.damage)
		}
	default:
		x := tb.set.newIndex(e)
		c.pieces, c.rows, c.blocks = x.pieces, x, newBlockStore(tb.cache, x.rows(), "")
		switch h.Version {
		case zstdVersion:
			c.blocks.decode = decodeV2Block
		case packedVersion:
			c.blocks.extents, c.packed = make([]extent, packedBlocks(x)), tb.newPackedRows(tb.set.newTable(e, c), x)
		}
		if err := c.readCatalogue(whole); err != nil {
			return nil, damaged(err)
		}
		c.blocks.file = file
	}
	return tb.set.newTable(e, c), nil
}

func wholeOf(file *os.File) (*io.SectionReader, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: it has the name of a table, but is not a file", file.Name())
	}
	return io.NewSectionReader(file, 0, info.Size()), nil
}

// check reads the whole file of c, unless that has been done.
func (c *contents) check(ctx context.Context) error {
	if c.checked.Load() {
		return nil
	}
	whole, err := wholeOf(c.blocks.file)
	if err != nil {
		return err
	}
	return c.checkDigest(ctx, whole)
}

func (c *contents) checkDigest(ctx context.Context, whole *io.SectionReader) error {
	const chunk = 8 << 20
	sum, content := sha256.New(), io.NewSectionReader(whole, 0, max(whole.Size()-sha256.Size, 0))
	for err := error(nil); err != io.EOF; {
		if _, err = io.CopyN(sum, content, chunk); err != nil && err != io.EOF {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	if [sha256.Size]byte(sum.Sum(nil)) != c.digest {
		return &damageError{path: c.path, cause: errors.New("its checksum does not match"), blocks: c.blocks}
	}
	c.checked.Store(true)
	return nil
}
