package crosscheck_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

const (
	module       = "github.com/crosscheck/crosscheck/"
	chessLibrary = "github.com/corentings/chess"
)

// mayImport lists all that the independent packages, the harness, which knows no chess,
// and those below them may take from this module. It holds for their tests too.
var mayImport = map[string][]string{
	"internal/sys/atomicfile": {},
	"internal/sys/gofuzz":     {},
	"internal/sys/textfile":   {},
	"internal/sys/child":      {"internal/sys/textfile"},
	"internal/harness":        {"internal/harness/record", "internal/sys/atomicfile", "internal/sys/child", "internal/sys/gofuzz", "internal/sys/textfile"},
	"game":                    {"internal/sys/textfile"},
	"retro":                   {"game", "internal/sys/atomicfile", "internal/sys/gofuzz"},
	"minimax":                 {"game"},
	"construct":               {"game"},
	"oracle":                  {"game"},
}

// importers maps each import path to the Go files that import it, whatever their
// build tags.
func importers(t *testing.T, tree fs.FS) map[string][]string {
	t.Helper()
	files := map[string][]string{}
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		source, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			if err != nil {
				return err
			}
			files[imported] = append(files[imported], name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// forbiddenImports returns a line for each import that breaks mayImport.
func forbiddenImports(t *testing.T, tree fs.FS) (broken []string) {
	t.Helper()
	for imported, files := range importers(t, tree) {
		imported, ours := strings.CutPrefix(imported, module)
		for _, file := range files {
			for pkg, allowed := range mayImport {
				if ours && strings.HasPrefix(file, pkg+"/") && imported != pkg && !slices.Contains(allowed, imported) {
					broken = append(broken, file+" imports "+imported)
				}
			}
		}
	}
	return broken
}

func TestSolversAreIndependent(t *testing.T) {
	for pkg := range mayImport {
		if _, err := os.Stat(pkg); err != nil {
			t.Errorf("a rule guards nothing: %v", err)
		}
	}
	for _, broken := range forbiddenImports(t, os.DirFS(".")) {
		t.Error(broken)
	}
}

func TestAForbiddenImportIsSeen(t *testing.T) {
	tree := fstest.MapFS{"minimax/peek.go": {Data: []byte(`package minimax; import _ "` + module + `retro"`)}}
	if got, want := forbiddenImports(t, tree), []string{"minimax/peek.go imports retro"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDesignNamesEveryPackage(t *testing.T) {
	page, err := os.ReadFile("docs/design.md")
	if err != nil {
		t.Fatal(err)
	}
	for imported := range importers(t, os.DirFS(".")) {
		name, ours := strings.CutPrefix(imported, module)
		if ours && !strings.HasPrefix(name, "testdata/") && !strings.Contains(string(page), "`"+strings.TrimPrefix(name, "internal/")+"`") {
			t.Errorf("docs/design.md leaves out %s", name)
		}
	}
}

func TestOneFileImportsTheChessLibrary(t *testing.T) {
	var files []string
	for imported, importing := range importers(t, os.DirFS(".")) {
		if strings.HasPrefix(imported, chessLibrary) {
			files = append(files, importing...)
		}
	}
	if want := []string{"oracle/library.go"}; !slices.Equal(files, want) {
		t.Errorf("the library is imported by %q, want %q", files, want)
	}
}
