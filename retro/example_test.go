package retro_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

func Example() {
	rules := game.Chess()
	tables := retro.New(rules, retro.Options{})

	position, err := rules.ParseFEN("8/k1P5/8/K7/8/8/8/8 w - -")
	if err != nil {
		log.Fatal(err)
	}
	value, err := tables.Probe(context.Background(), position)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(value)
	// Output: win in 11 plies
}

func ExampleTable_Summary() {
	material, err := game.ParseMaterial("KBNvK")
	if err != nil {
		log.Fatal(err)
	}
	table, err := retro.New(game.Chess(), retro.Options{}).Table(context.Background(), material)
	if err != nil {
		log.Fatal(err)
	}
	summary := table.Summary(game.White)
	fmt.Println(summary.Wins, "wins, the longest in", summary.Longest, "plies")
	// Output: 10822184 wins, the longest in 65 plies
}

func ExampleTablebase_DTZ() {
	rules := game.Chess()
	position, clock, err := rules.ParseFENClock("8/8/6k1/3B4/3K4/4N3/8/8 w - - 54 106")
	if err != nil {
		log.Fatal(err)
	}
	dtz, err := retro.New(rules, retro.Options{}).DTZ().Probe(context.Background(), position)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(dtz.Plies, rules.Category(dtz, clock))
	// Output: 47 cursed-win
}

func ExampleTablebase_ProbeSheet() {
	rook := game.Man{Color: game.White, Kind: game.Rook, Square: game.SquareAt(7, 7)}
	var sheet game.BitSheet
	err := retro.New(game.Chess(), retro.Options{}).
		ProbeSheet(context.Background(), &sheet, game.Layout{Turn: game.Black, Men: []game.Man{rook}})
	if err != nil {
		log.Fatal(err)
	}
	b6, a8 := game.SquareAt(1, 5), game.SquareAt(0, 7)
	fmt.Println(sheet.Value(b6, a8))
	// Output: loss in 0 plies
}

func ExampleTablebase_Jobs() {
	material, err := game.ParseMaterial("KRvKQ")
	if err != nil {
		log.Fatal(err)
	}
	jobs, err := retro.New(game.Chess(), retro.Options{}).Jobs([]game.Material{material})
	if err != nil {
		log.Fatal(err)
	}
	for _, job := range jobs {
		fmt.Println(job.Material, "needs", len(job.Needs))
	}
	// Output:
	// KvK needs 0
	// KQvK needs 1
	// KRvK needs 1
	// KQvKR needs 2
}
