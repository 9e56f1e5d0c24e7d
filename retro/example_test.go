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
