package retro_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

// With a folder, a table is built once and kept for later runs.
func ExampleNew() {
	dir, err := os.MkdirTemp("", "tables")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	material, err := game.ParseMaterial("KRvK")
	if err != nil {
		log.Fatal(err)
	}
	table, err := retro.New(game.Chess(), retro.Options{Dir: dir}).Table(context.Background(), material)
	if err != nil {
		log.Fatal(err)
	}
	path, _ := table.File()
	fmt.Println(strings.HasPrefix(path, dir))
	// Output: true
}

func ExampleTablebase_Probe() {
	p, err := game.Chess().ParseFEN("k7/8/1K6/8/8/8/8/7R b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(retro.New(game.Chess(), retro.Options{}).Probe(context.Background(), p))
	// Output: loss in 2 plies <nil>
}

func ExampleTablebase_Table() {
	p, err := game.Chess().ParseFEN("k7/8/1K6/8/8/8/8/7R w")
	if err != nil {
		log.Fatal(err)
	}
	table, err := retro.New(game.Chess(), retro.Options{}).Table(context.Background(), p.Material())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Probe(p))
	// Output: win in 1 ply <nil>
}

func ExampleTablebase_Endings() {
	fmt.Println(retro.New(game.Chess(), retro.Options{}).Endings(3))
	// Output: [KQvK KRvK KBvK KNvK KPvK]
}

func ExampleTablebase_Build() {
	tables := retro.New(game.Chess(), retro.Options{})
	longest := make(map[string]int)
	err := tables.Build(context.Background(), tables.Endings(3), func(m game.Material, table *retro.Table) {
		longest[m.String()] = table.Summary(game.White).Longest
	})
	fmt.Println(longest, err)
	// Output: map[KBvK:0 KNvK:0 KPvK:55 KQvK:19 KRvK:31] <nil>
}

func ExampleTablebase_Moves() {
	p, err := game.Chess().ParseFEN("k7/8/1K6/8/8/8/8/7R b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(retro.New(game.Chess(), retro.Options{}).Moves(p))
	// Output: [a8b8] <nil>
}

func ExampleTablebase_Predecessors() {
	p, err := game.Chess().ParseFEN("k7/2K5/8/8/8/8/8/8 w")
	if err != nil {
		log.Fatal(err)
	}
	before, err := retro.New(game.Chess(), retro.Options{}).Predecessors(p)
	fmt.Println(before, err)
	// Output: [8/k1K5/8/8/8/8/8/8 b - -] <nil>
}

func ExampleTable_ProbeKings() {
	material, err := game.ParseMaterial("KRvK")
	if err != nil {
		log.Fatal(err)
	}
	table, err := retro.New(game.Chess(), retro.Options{}).Table(context.Background(), material)
	if err != nil {
		log.Fatal(err)
	}
	var sheet retro.Sheet
	rook := game.Man{Color: game.White, Kind: game.Rook, Square: game.SquareAt(7, 0)}
	if err := table.ProbeKings(&sheet, game.White, rook); err != nil {
		log.Fatal(err)
	}
	b6, a8 := game.SquareAt(1, 5), game.SquareAt(0, 7)
	fmt.Println(sheet[b6][a8])
	// Output: win in 1 ply
}
