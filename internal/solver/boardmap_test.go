package solver

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

var update = flag.Bool("update", false, "draw "+mapFile+" again")

const mapFile = "../../docs/attacks.svg"

// TestMap answers every pair, and checks the known limit and the docs' picture.
func TestMap(t *testing.T) {
	if testing.Short() {
		t.Skip("refutes 90 pairs")
	}
	pairs := AllPairs()
	answers, err := BuildBoards(t.Context(), pairs, BoardOptions{})
	if err != nil || len(answers) != 2145 {
		t.Fatalf("got %d answers and %v", len(answers), err)
	}
	for _, p := range pairs {
		if want := max(p.White, p.Black) > 55; answers[p].Impossible != want {
			t.Errorf("%v: impossible is %t", p, !want)
		}
	}

	var picture bytes.Buffer
	drawMap(&picture, regionsOf(answers))
	if *update {
		if err := os.WriteFile(mapFile, picture.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if kept, err := os.ReadFile(mapFile); err != nil || !bytes.Equal(kept, picture.Bytes()) {
		t.Errorf("%s does not show these results (%v); run this test with -update", mapFile, err)
	}
}

// A region is a class of pairs, and how the map shows one. The marks differ in
// shape as well as in colour.
type region struct {
	label string
	mark  string // path data, from the top left corner of a cell
	style string
	pairs []game.Attacked
}

func regionsOf(answers map[game.Attacked]BoardAnswer) []*region {
	within := &region{label: "built, in the contest", mark: "h7v7h-7z", style: `fill="#2b6cb0"`}
	beyond := &region{label: "built, beyond the contest", mark: "m.5.5h6v6h-6z", style: `fill="#dbeafe" stroke="#2b6cb0"`}
	refuted := &region{label: "refuted by SAT", mark: "m1 1l5 5m0-5l-5 5", style: `stroke="#c53030" stroke-width="1.5"`}
	contestPairs := contest.Pairs()
	for _, p := range AllPairs() {
		switch {
		case answers[p].Impossible:
			refuted.pairs = append(refuted.pairs, p)
		case slices.Contains(contestPairs, p):
			within.pairs = append(within.pairs, p)
		default:
			beyond.pairs = append(beyond.pairs, p)
		}
	}
	return []*region{within, beyond, refuted}
}

func drawMap(w io.Writer, regions []*region) {
	x := func(white int) int { return 56 + 8*white }
	y := func(black int) int { return 528 - 8*black }
	fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 596 588" width="596" role="img" font-family="sans-serif" font-size="14">
<title>The pairs of attack counts for which a board exists</title>
<rect width="596" height="588" fill="#fff"/>
<text x="316" y="576" text-anchor="middle">white men attacked (w)</text>
<text transform="translate(20 276) rotate(-90)" text-anchor="middle">black men attacked (b)</text>
<text x="330" y="140">Blank: w + b is over 64</text>
`)
	for _, n := range []int{0, 10, 20, 30, 40, 50, 55, 64} {
		fmt.Fprintf(w, `<path d="M%d.5 538v4M53 %d.5h-4" stroke="#000"/>`, x(n)+3, y(n)+3)
		fmt.Fprintf(w, `<text x="%d" y="556" text-anchor="middle">%d</text>`, x(n)+4, n)
		fmt.Fprintf(w, `<text x="46" y="%d" text-anchor="end">%d</text>`+"\n", y(n)+8, n)
	}
	for i, r := range regions {
		legend := 60 + 24*i
		fmt.Fprintf(w, `<text x="330" y="%d">%s %s</text>`+"\n", legend+8, harness.Number(len(r.pairs)), r.label)
		fmt.Fprintf(w, `<path %s d="M314 %d%s`, r.style, legend, r.mark)
		for _, p := range r.pairs {
			fmt.Fprintf(w, "M%d %d%s", x(p.White), y(p.Black), r.mark)
		}
		fmt.Fprintln(w, `"/>`)
	}
	fmt.Fprintln(w, "</svg>")
}
