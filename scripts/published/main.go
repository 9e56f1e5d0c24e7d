// Published holds Crosscheck's tables to the figures that others have published:
// counts of results, longest mates, DTZ histograms and positions of the longest DTZ.
// Run it through scripts/published.sh.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/debug"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

func main() {
	log.SetFlags(0)
	data := flag.String("figures", "testdata/published", "the `folder` of published figures")
	dir := flag.String("tables", "", "the `folder` of tables; any that it lacks are built")
	memory := flag.Int64("memory", 0, "keep within about so many `MiB`")
	men := flag.Int("men", 4, "with no ending named, check all those of up to so many men")
	dtz := flag.Bool("dtz", true, "check the DTZ tables too")
	flag.Parse()

	published, err := readCatalogue(os.DirFS(*data))
	if err != nil {
		log.Fatal(err)
	}
	materials, err := report.ParseMaterials(game.Chess(), flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	if len(materials) == 0 {
		materials = published.upTo(*men)
	}
	for _, m := range materials {
		if published[m] == nil {
			log.Fatalf("%s has no figures of %v", *data, m)
		}
	}
	if *memory > 0 {
		debug.SetMemoryLimit(*memory << 20) // retro keeps within it by default
	}

	tables := solver.NewTables(game.Chess(), retro.Options{Dir: *dir, Damaged: func(err error) { log.Print(err) }})
	compared, failed := 0, 0
	for _, m := range materials {
		a, err := published[m].check(context.Background(), tables, m, *dtz)
		if err != nil {
			log.Fatal(err)
		}
		a.print(m)
		compared, failed = compared+a.compared, failed+len(a.differences)
	}
	fmt.Printf("%d endings, %d comparisons, %d differences\n", len(materials), compared, failed)
	if failed > 0 || compared == 0 {
		os.Exit(1)
	}
}

func (a *audit) print(m game.Material) {
	if len(a.differences) == 0 {
		fmt.Printf("ok    %v\n", m)
	}
	for _, difference := range a.differences {
		fmt.Printf("FAIL  %v: %s\n", m, difference)
	}
	for _, note := range a.notes {
		fmt.Printf("note  %v: %s\n", m, note)
	}
}
