// Package textfile reads text in the encodings that editors and shells save.
package textfile

import (
	"bufio"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// NewReader returns the text of r as UTF-8, without a byte order mark. It decodes
// UTF-16 and UTF-32, which it knows by the mark or by the zero bytes of a first
// character in ASCII. Other bytes pass unchanged, and so do line endings.
//
// Nothing is read from r before the first Read.
func NewReader(r io.Reader) io.Reader { return &reader{source: r} }

type reader struct {
	source  io.Reader
	sniffed bool
}

func (r *reader) Read(p []byte) (int, error) {
	if !r.sniffed {
		r.sniffed = true
		r.source = dropMark(decode(&stickyReader{source: r.source}))
	}
	return r.source.Read(p)
}

// peekSize is small, so that large reads bypass the buffers that allow a peek.
const peekSize = 16

func decode(source io.Reader) io.Reader {
	r := bufio.NewReaderSize(source, peekSize)
	switch {
	case startsWith(r, "\xff\xfe\x00\x00"), startsWith(r, "?\x00\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM).NewDecoder().Reader(r)
	case startsWith(r, "\x00\x00\xfe\xff"), startsWith(r, "\x00\x00\x00?"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM).NewDecoder().Reader(r)
	case startsWith(r, "\xff\xfe"), startsWith(r, "?\x00"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Reader(r)
	case startsWith(r, "\xfe\xff"), startsWith(r, "\x00?"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Reader(r)
	}
	return r
}

func dropMark(source io.Reader) io.Reader {
	const mark = "\ufeff"
	r := bufio.NewReaderSize(source, peekSize)
	for startsWith(r, mark) {
		_, _ = r.Discard(len(mark)) // cannot fail: the mark is in the buffer
	}
	return r
}

// startsWith matches the next bytes against a pattern, in which ? is any ASCII
// text. It waits for no more bytes than it needs, as a person may be typing them.
func startsWith(r *bufio.Reader, pattern string) bool {
	for i, want := range []byte(pattern) {
		head, err := r.Peek(i + 1)
		if err != nil {
			return false
		}
		if got := head[i]; got != want && (want != '?' || !isASCIIText(got)) {
			return false
		}
	}
	return true
}

func isASCIIText(b byte) bool {
	return ' ' <= b && b <= '~' || strings.IndexByte("\t\r\n", b) >= 0
}

// A stickyReader repeats its first error, which a peek would otherwise swallow.
type stickyReader struct {
	source io.Reader
	err    error
}

func (r *stickyReader) Read(p []byte) (n int, err error) {
	if r.err == nil {
		n, r.err = r.source.Read(p)
	}
	return n, r.err
}
