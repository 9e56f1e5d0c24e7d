package retro

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
)

// A table file is a header, a body, and the SHA-256 of both; see docs/reference.md.
// Every version keeps the header and that checksum, so that a newer file can be
// told from a damaged one. The body of these versions is a catalogue with a checksum
// of its own, and then the blocks.
const (
	zstdVersion   = 2
	packedVersion = 3
	plainVersion  = 4 // what a build writes
	newestVersion = plainVersion
)

var magic = [8]byte([]byte("CCTABLE\n"))

type header struct {
	Magic   [8]byte
	Version uint32
	Key     key
}

type sideHeader struct {
	Legal          int64
	Horizons       [2]uint16 // by verdict, how many counts follow
	DeepestHorizon uint16
	DeepestMen     placement
	DeepestKings   kings
}

const extentBytes = 8

var (
	order = binary.LittleEndian

	errCutShort = errors.New("it is cut short")
	errMisfit   = errors.New("its sizes do not fit the ending")
)

// A damageError says that a file cannot be believed. Its table can be built again.
type damageError struct {
	path   string
	cause  error
	blocks *blockStore // those of the table that was opened from it, if one was
}

func (e *damageError) Error() string {
	return e.path + ": the table file is damaged: " + e.cause.Error()
}

// write writes the file of c, all of whose blocks are in its scratch file. The
// order in which threads put them there leaves no trace. It returns where the
// blocks are in the new file, and sets c's digest.
func (c *contents) write(ctx context.Context, w io.Writer, version uint32, k key) ([]extent, error) {
	sum := sha256.New()
	summed := io.MultiWriter(w, sum)
	head := c.appendCatalogue(must(binary.Append(nil, order, header{magic, version, k})))
	head = order.AppendUint32(head, crc32.ChecksumIEEE(head))
	if _, err := summed.Write(head); err != nil {
		return nil, err
	}
	extents, offset := slices.Clone(c.blocks.extents), int64(len(head))
	var data []byte
	for n := range extents {
		if err := cmp.Or(ctx.Err(), c.blocks.read(n, &data)); err != nil {
			return nil, err
		}
		if _, err := summed.Write(data); err != nil {
			return nil, err
		}
		extents[n].offset, offset = offset, offset+int64(len(data))
	}
	_, err := w.Write(sum.Sum(c.digest[:0]))
	return extents, err
}

func (c *contents) appendCatalogue(data []byte) []byte {
	for _, side := range c.sides {
		data = must(binary.Append(data, order, sideHeader{
			Legal:          side.legal,
			Horizons:       [2]uint16{uint16(len(side.counts[lost])), uint16(len(side.counts[won]))},
			DeepestHorizon: uint16(side.deepest.horizon), DeepestMen: side.deepest.squares, DeepestKings: side.deepest.kings,
		}))
		data = must(binary.Append(data, order, slices.Concat(side.counts[:]...)))
	}
	for _, at := range c.blocks.extents {
		data = order.AppendUint32(order.AppendUint32(data, at.size), at.checksum)
	}
	return data
}

// readCatalogue fills c, which has only its index, from a file of these versions. It
// reads no block.
func (c *contents) readCatalogue(file *io.SectionReader) error {
	sum := crc32.NewIEEE()
	buffered := bufio.NewReader(io.NewSectionReader(file, 0, file.Size()))
	head := &io.LimitedReader{R: io.TeeReader(buffered, sum), N: file.Size()}
	if err := binary.Read(head, order, new(header)); err != nil {
		return errCutShort
	}
	for turn := range c.sides {
		if err := c.sides[turn].read(head, c.pieces); err != nil {
			return err
		}
	}
	extents := c.blocks.extents
	list := make([]byte, len(extents)*extentBytes)
	if _, err := io.ReadFull(head, list); err != nil {
		return errCutShort
	}
	want, stored := sum.Sum32(), uint32(0)
	if err := binary.Read(head, order, &stored); err != nil || stored != want {
		return errors.New("the checksum of its catalogue does not match")
	}
	offset := file.Size() - head.N
	for n := range extents {
		extents[n] = extent{offset, order.Uint32(list[n*extentBytes:]), order.Uint32(list[n*extentBytes+4:])}
		if offset += int64(extents[n].size); extents[n].size == 0 || extents[n].size > max(2*maxBlockBytes, blockRows*maxStreamBytes) {
			return errMisfit
		}
	}
	if offset+sha256.Size != file.Size() {
		return errors.New("its length is not that of its blocks")
	}
	return nil
}

func (c *census) read(r io.Reader, pieces []*piece) error {
	var h sideHeader
	if err := binary.Read(r, order, &h); err != nil {
		return errCutShort
	}
	c.legal, c.deepest = h.Legal, deepest{horizon: int(h.DeepestHorizon), squares: h.DeepestMen, kings: h.DeepestKings}
	men := newSetup(pieces, rowKey{squares: h.DeepestMen})
	if h.DeepestHorizon > 0 && (!men.isPossible() || slices.Max(h.DeepestKings[:]) > 63 || !men.hasRoomFor(h.DeepestKings)) {
		return errors.New("its deepest position cannot be")
	}
	return c.readCounts(r, h.Horizons)
}

func (c *census) readCounts(r io.Reader, horizons [2]uint16) error {
	for _, v := range verdicts {
		if horizons[v] > maxPlies+1 {
			return errMisfit
		}
		c.counts[v] = make([]int64, horizons[v])
		if err := binary.Read(r, order, c.counts[v]); err != nil {
			return errCutShort
		}
	}
	return nil
}
