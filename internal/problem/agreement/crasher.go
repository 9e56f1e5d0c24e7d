package agreement

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

const (
	corpusHeading  = "go test fuzz v1"
	maxCrasherSize = 8 << 20 // the fuzzer's inputs have at most 1 MiB, and are quoted
)

// A Crasher is an input that go test -fuzz has saved.
type Crasher struct {
	Target Target
	Data   []byte
}

// LoadCrasher reads a file that lies in a folder named after its target, as those
// in fuzz/testdata/fuzz do.
func LoadCrasher(path string) (Crasher, error) {
	f, err := os.Open(path)
	if err != nil {
		return Crasher{}, err
	}
	defer f.Close()
	data, err := ReadCorpusFile(path, f)
	if err != nil {
		return Crasher{}, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return Crasher{}, err
	}
	var names []string
	for _, target := range Targets {
		if target.Name == filepath.Base(filepath.Dir(absolute)) {
			return Crasher{target, data}, nil
		}
		names = append(names, target.Name)
	}
	return Crasher{}, fmt.Errorf("%s: its folder must be named after one of the targets that compare solvers: %s",
		path, strings.Join(names, ", "))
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
	expression, err := parser.ParseExpr(line)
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

// ErrPasses means that there is no failure to record.
var ErrPasses = errors.New("the input passes from a cold start")

// Record shrinks the crasher for at most the given time, and returns a record of
// what is left. The error is [ErrPasses] if the crasher does not fail.
func (c Crasher) Record(ctx context.Context, patience time.Duration) (record.Record, error) {
	shrunk, err := harness.Decoder[Query, Finding](c.Target.Decode).Shrink(ctx, [][]byte{c.Data}, patience)
	if err != nil || !shrunk.Failed() {
		return record.Record{}, cmp.Or(err, ErrPasses)
	}
	r, err := shrunk.Recorded(ctx)
	r.Note = "Found by " + c.Target.Name + "."
	return r, err
}
