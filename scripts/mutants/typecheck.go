package main

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/packages"
)

// checkTypes returns an error for each plant that no longer applies or compiles. It
// is many times quicker than running the compiler on each.
func checkTypes(ctx context.Context, plants []plant) error {
	loaded := make(map[string]*packages.Package)
	var failures []error
	for _, p := range plants {
		if loaded[p.folder()] == nil {
			mode := packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedSyntax | packages.NeedTypes
			found, err := packages.Load(&packages.Config{Context: ctx, Mode: mode}, "./"+p.folder())
			if err != nil {
				return err
			}
			loaded[p.folder()] = found[0]
		}
		if err := p.checkTypes(loaded[p.folder()]); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", p.name, err))
		}
	}
	return errors.Join(failures...)
}

func (p plant) checkTypes(unplanted *packages.Package) error {
	changed, err := p.apply()
	if err != nil {
		return err
	}
	positions := token.NewFileSet()
	var files []*ast.File
	for _, path := range unplanted.GoFiles {
		name := filepath.Join(p.folder(), filepath.Base(path))
		source := []byte(changed[name])
		if len(source) == 0 {
			if source, err = os.ReadFile(path); err != nil {
				return err
			}
		}
		file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	config := types.Config{Importer: importer(unplanted.Imports)}
	_, err = config.Check(unplanted.PkgPath, positions, files, nil)
	return err
}

// An importer has the packages that the code imported before it was changed.
type importer map[string]*packages.Package

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if i[path] == nil {
		return nil, errors.New("a plant cannot add an import")
	}
	return i[path].Types, nil
}
