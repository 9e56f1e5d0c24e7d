package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
)

// figures are what others have published of one ending. Any may be nil.
type figures struct {
	gaviota *report.Census
	mate    *longestMate
	syzygy  *syzygyStats
}

// A longestMate is the longest of an ending's wins with White to move.
type longestMate struct {
	plies int
	fen   string
}

type catalogue map[game.Material]*figures

// readCatalogue reads the files of testdata/published.
func readCatalogue(dir fs.FS) (catalogue, error) {
	c := catalogue{}
	return c, errors.Join(
		readJSONLines(dir, "chess-endings.jsonl", func(r *report.Census) error {
			return c.add(r.Material, func(f *figures) { f.gaviota = r })
		}),
		readJSONLines(dir, "syzygy-counts.jsonl", func(s *syzygyStats) error {
			return c.add(s.Material, func(f *figures) { f.syzygy = s })
		}),
		c.readMates(dir, "longest-mates.tsv"))
}

func (c catalogue) add(name string, set func(*figures)) error {
	m, err := game.ParseMaterial(name)
	if err != nil {
		return err
	}
	if c[m] == nil {
		c[m] = new(figures)
	}
	set(c[m])
	return nil
}

// upTo returns the endings of at most so many men, the smallest first.
func (c catalogue) upTo(men int) []game.Material {
	all := slices.SortedFunc(maps.Keys(c), func(a, b game.Material) int {
		return cmp.Or(a.Len()-b.Len(), cmp.Compare(a.String(), b.String()))
	})
	return slices.DeleteFunc(all, func(m game.Material) bool { return m.Len() > men })
}

func readJSONLines[T any](dir fs.FS, name string, use func(*T) error) error {
	text, err := fs.ReadFile(dir, name)
	if err != nil {
		return err
	}
	for i, line := range slices.Collect(bytes.Lines(text)) {
		entry := new(T)
		if err = json.Unmarshal(line, entry); err == nil {
			err = use(entry)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	return nil
}

func (c catalogue) readMates(dir fs.FS, name string) error {
	text, err := fs.ReadFile(dir, name)
	if err != nil {
		return err
	}
	_, body, _ := bytes.Cut(text, []byte("\n"))
	reader := csv.NewReader(bytes.NewReader(body))
	reader.Comma, reader.FieldsPerRecord = '\t', 3
	rows, err := reader.ReadAll()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for i, row := range rows {
		plies, err := strconv.Atoi(row[1])
		if err == nil {
			err = c.add(row[0], func(f *figures) { f.mate = &longestMate{plies, row[2]} })
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, i+2, err)
		}
	}
	return nil
}
