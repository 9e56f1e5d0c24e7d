package retro

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// A table file is a header, a zstd stream, and the SHA-256 of both; see
// docs/tables.md. Every version keeps the header's first two fields and that
// checksum, so that a newer file can be told from a damaged one.
const formatVersion = 1

var magic = [8]byte([]byte("CCTABLE\n"))

type header struct {
	Magic   [8]byte
	Version uint32
	Key     key
}

type sideHeader struct {
	Rows     uint32
	Legal    int64
	Horizons [2]uint16 // by verdict, how many counts follow
}

const (
	recordHeaderBytes = 2 + 2*8
	windowBytes       = 1 << 20
)

var (
	order = binary.LittleEndian

	errDamaged = errors.New("the table file is damaged")
)

func writeTable(ctx context.Context, w io.Writer, k key, t *Table) error {
	sum := sha256.New()
	summed := io.MultiWriter(w, sum)
	if err := binary.Write(summed, order, header{magic, formatVersion, k}); err != nil {
		return err
	}
	body, err := zstd.NewWriter(summed, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(windowBytes))
	if err != nil {
		return err
	}
	if err := cmp.Or(t.writeBody(ctx, body), body.Close()); err != nil {
		return err
	}
	_, err = w.Write(sum.Sum(nil))
	return err
}

func (t *Table) writeBody(ctx context.Context, w io.Writer) error {
	for turn := range t.sides {
		if err := t.sides[turn].write(ctx, w); err != nil {
			return err
		}
	}
	return nil
}

func (s *tableSide) write(ctx context.Context, w io.Writer) error {
	horizons := [2]uint16{uint16(len(s.counts[lost])), uint16(len(s.counts[won]))}
	data := must(binary.Append(nil, order, sideHeader{uint32(len(s.records)), s.legal, horizons}))
	data = must(binary.Append(data, order, slices.Concat(s.counts[:]...)))
	if _, err := w.Write(data); err != nil {
		return err
	}
	for i := range s.records {
		r := &s.records[i]
		data = order.AppendUint16(data[:0], uint16(r.used))
		data = order.AppendUint64(order.AppendUint64(data, r.seen[lost]), r.seen[won])
		data = r.unwon.append(data)
		for bit := range r.used.all {
			data = r.planes[bit].append(data)
		}
		if _, err := w.Write(data); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	return nil
}

func (r *row) append(data []byte) []byte {
	for _, word := range r {
		data = order.AppendUint64(data, word)
	}
	return data
}

// readTable fills t, which has only its index, from a file with the key k.
func readTable(ctx context.Context, file *io.SectionReader, k key, t *Table) error {
	content, err := checkedContent(file)
	if err != nil {
		return err
	}
	var h header
	switch err := binary.Read(content, order, &h); {
	case err != nil || h.Magic != magic:
		return fmt.Errorf("%w: it is not a table", errDamaged)
	case h.Version != formatVersion:
		return fmt.Errorf("the table has format version %d, and this release reads version %d", h.Version, formatVersion)
	case h.Key != k:
		return fmt.Errorf("%w: it holds another ending or other rules", errDamaged)
	}
	stream, err := zstd.NewReader(content, zstd.WithDecoderMaxWindow(windowBytes))
	if err != nil {
		return err
	}
	defer stream.Close()
	return t.readBody(ctx, stream)
}

func (t *Table) readBody(ctx context.Context, stream io.Reader) error {
	body := bufio.NewReader(stream)
	for turn := range t.sides {
		if err := t.sides[turn].read(ctx, body, len(t.index.rows)); err != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("%w: %v", errDamaged, err))
		}
	}
	if _, err := body.ReadByte(); err != io.EOF {
		return fmt.Errorf("%w: it does not end after its last row", errDamaged)
	}
	return nil
}

// checkedContent returns what comes before a file's checksum, if that is right.
func checkedContent(file *io.SectionReader) (io.Reader, error) {
	size := file.Size() - sha256.Size
	if size < 0 {
		return nil, fmt.Errorf("%w: it is cut short", errDamaged)
	}
	sum := sha256.New()
	if _, err := io.CopyN(sum, file, size); err != nil {
		return nil, err
	}
	stored, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(stored, sum.Sum(nil)) {
		return nil, fmt.Errorf("%w: its checksum does not match", errDamaged)
	}
	return io.NewSectionReader(file, 0, size), nil
}

func (s *tableSide) read(ctx context.Context, body *bufio.Reader, rows int) error {
	var h sideHeader
	if err := binary.Read(body, order, &h); err != nil {
		return err
	}
	if int(h.Rows) != rows || max(h.Horizons[lost], h.Horizons[won]) > maxPlies+1 {
		return errors.New("its sizes do not fit the ending")
	}
	s.legal, s.records = h.Legal, make([]record, rows)
	for _, v := range verdicts {
		s.counts[v] = make([]int64, h.Horizons[v])
		if err := binary.Read(body, order, s.counts[v]); err != nil {
			return err
		}
	}
	var pool rowPool
	data := make([]byte, (1+labelBits)*rowBytes)
	for i := range s.records {
		if err := cmp.Or(ctx.Err(), s.records[i].read(body, data, &pool)); err != nil {
			return err
		}
	}
	return nil
}

// read decodes a record through data, a buffer that can hold all its rows.
func (r *record) read(body io.Reader, data []byte, pool *rowPool) error {
	if _, err := io.ReadFull(body, data[:recordHeaderBytes]); err != nil {
		return err
	}
	r.used, r.seen = label(order.Uint16(data)), [2]uint64{order.Uint64(data[2:]), order.Uint64(data[10:])}
	if r.used>>labelBits != 0 {
		return errors.New("a row has too many planes")
	}
	if _, err := io.ReadFull(body, data[:r.bytes()]); err != nil {
		return err
	}
	next := func() *row {
		plane := pool.new()
		for i := range plane {
			plane[i] = order.Uint64(data[8*i:])
		}
		data = data[rowBytes:]
		return plane
	}
	r.unwon = next()
	for bit := range r.used.all {
		r.planes[bit] = next()
	}
	return nil
}
