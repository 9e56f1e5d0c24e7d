package record

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	goparser "go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

const (
	corpusHeading  = "go test fuzz v1"
	maxCrasherSize = 8 << 20 // the fuzzer's inputs have at most 1 MiB, and are quoted
)

// A Crasher is an input on which a fuzz test has failed.
type Crasher struct {
	Test string
	Data []byte
}

// LoadCrasher reads a file that lies in a folder named after its test, as those in
// testdata/fuzz do.
func LoadCrasher(path string) (Crasher, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return Crasher{}, err
	}
	f, err := os.Open(path)
	if err != nil {
		return Crasher{}, err
	}
	defer f.Close()
	data, err := ReadCorpusFile(path, f)
	return Crasher{filepath.Base(filepath.Dir(absolute)), data}, err
}

// Name returns the name of the file in which Go saves it.
func (c Crasher) Name() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n[]byte(%q)\n", corpusHeading, c.Data))
	return fmt.Sprintf("%x", sum[:8])
}

// Origin returns the line of a note that ties a record to the crasher.
func (c Crasher) Origin() string { return "Found by " + c.Test + ", on input " + c.Name() + "." }

// Saved returns the first record of the crasher in or below the folders. These need not
// exist, and may hold other files too.
func (c Crasher) Saved(dirs ...string) (File, bool) {
	for _, dir := range dirs {
		paths, _ := find(dir)
		for _, path := range paths {
			if file, err := loadFile(path); err == nil && strings.Contains(file.Note, c.Origin()) {
				return file, true
			}
		}
	}
	return File{}, false
}

// ReadCorpusFile returns the bytes of all the values in a file of Go's corpus format.
func ReadCorpusFile(file string, from io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(from), maxCrasherSize+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if len(text) > maxCrasherSize {
		return nil, fmt.Errorf("%s: a crasher may have at most %d MiB", file, maxCrasherSize>>20)
	}
	var data []byte
	headed, values := false, 0
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
		switch line = strings.TrimSpace(line); {
		case line == "":
		case headed:
			value, ok := parseCorpusValue(line)
			if !ok {
				return nil, fmt.Errorf(`%s:%d: want []byte("...") or byte('...')`, file, i+1)
			}
			data, values = append(data, value...), values+1
		case line == corpusHeading:
			headed = true
		default:
			return nil, fmt.Errorf("%s:%d: not a crasher, which starts with %q", file, i+1, corpusHeading)
		}
	}
	if values == 0 {
		return nil, fmt.Errorf("%s: the crasher holds no value", file)
	}
	return data, nil
}

// parseCorpusValue reads a line as the go command does: as an expression of Go,
// with a literal in any of its forms.
func parseCorpusValue(line string) (value []byte, ok bool) {
	expression, err := goparser.ParseExpr(line)
	call, ok := expression.(*ast.CallExpr)
	if err != nil || !ok || len(call.Args) != 1 {
		return nil, false
	}
	literal, ok := call.Args[0].(*ast.BasicLit)
	if !ok {
		return nil, false
	}
	typeName, _, _ := strings.Cut(strings.Join(strings.Fields(line), ""), "(")
	isByte := typeName == "byte" || typeName == "uint8"
	switch {
	case typeName == "[]byte" && literal.Kind == token.STRING:
		text, err := strconv.Unquote(literal.Value)
		return []byte(text), err == nil
	case isByte && literal.Kind == token.INT:
		n, err := strconv.ParseUint(literal.Value, 0, 8)
		return []byte{byte(n)}, err == nil
	case isByte && literal.Kind == token.CHAR:
		char, _, _, err := strconv.UnquoteChar(literal.Value[1:], '\'')
		return []byte{byte(char)}, err == nil && char < 256
	}
	return nil, false
}
