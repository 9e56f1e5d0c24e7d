// Package textfile reads text in the encodings that editors and shells save.
package textfile

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns the text of r without its byte order mark, and as UTF-8 if the
// mark is that of UTF-16. Other bytes pass unchanged, and so do line endings.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
