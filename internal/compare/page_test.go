package compare

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
)

func pageOf(t *testing.T, r *Report) []byte {
	t.Helper()
	var page bytes.Buffer
	if err := r.WritePage(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	if page.Len() >= 2_000_000 {
		t.Errorf("the page has %d bytes", page.Len())
	}
	return page.Bytes()
}

func TestPageStaysSmallWithManyPromotions(t *testing.T) {
	if testing.Short() {
		t.Skip("solves 48 endings")
	}
	const letters = "acdefghijlmostuvwxyz"
	settings := "promotionPieceTypes = qrbn" + letters
	for i, letter := range letters {
		settings += fmt.Sprintf("\ncustomPiece%d = %c:K%s%c", i+2, letter, []string{"f", "b", "s", "v"}[i%4], "NDACZ"[i/4])
	}
	r := compared(t, "KPvK", variant(t, "a:chess", settings), variant(t, "b:forward", settings))
	if page := pageOf(t, r); !bytes.Contains(page, []byte(`"Z":{"steps"`)) {
		t.Error("the page has no chart of the last piece")
	}
}

func TestPageStopsWhenCanceled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := compared(t, "KPvK", game.Chess(), game.Forward()).WritePage(ctx, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPageInBrowser(t *testing.T) {
	b := startBrowser(t)
	t.Run("explorer", func(t *testing.T) { testExplorer(b.in(t)) })
	t.Run("odd rules", func(t *testing.T) { testOddRules(b.in(t)) })
	t.Run("four men", func(t *testing.T) { testFourMen(b.in(t)) })
}

func testExplorer(b *browser) {
	r := compared(b.t, "KPvK", game.Chess(), game.Forward())
	b.open(r)
	b.checkWidths()
	checkAgainstTables(b, r)

	want := func(what string, got []string, want ...string) {
		b.t.Helper()
		if diff := cmp.Diff(want, got); diff != "" {
			b.t.Errorf("%s (-want +got):\n%s", what, diff)
		}
	}
	placed := func() []string { return b.texts(".controls select", "selectedOptions[0].text") }
	played := func() []string { return b.texts("#boards .moves [aria-current=true]", "textContent") }
	square := func(name string) string { return "#boards .player:last-child [data-square=" + name + "]" }

	b.click("#examples .link")
	want("the first example", placed(), "b6", "c7", "b8", "Black")
	want("its verdicts", b.texts("#boards .verdict", "textContent"), "Draw", "White wins in 2 plies")

	b.click(square("b8"))
	want("a click on the black king", played(), "1…Ka8")
	b.click(square("h1"))
	want("a second click", played(), "2.c8=Q#")
	want("the promoted pawn", b.texts(square("c8"), "ariaLabel"), "c8, White queen")
	b.click("#boards .player:last-child .start")

	b.click(square("b6"))
	b.click(square("e1"))
	b.click(square("g7"))
	want("placing by mouse", placed(), "e1", "c7", "g7", "Black")

	b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowLeft, 4) + kb.Enter + kb.ArrowDown + kb.Enter + kb.ArrowUp + kb.ArrowUp + kb.ArrowUp + " "))
	want("placing by keyboard", placed(), "e1", "c6", "c8", "Black")
	b.do(chromedp.KeyEvent(kb.Enter + kb.Tab + kb.Tab + kb.Tab + kb.Enter))
	if got := played(); len(got) != 1 || !strings.HasPrefix(got[0], "2.") {
		b.t.Errorf("Enter on the king and on Next led to %q", got)
	}
	b.do(chromedp.KeyEvent(kb.Escape))
	if got := played(); len(got) != 0 {
		b.t.Errorf("Escape led to %q", got)
	}
}

// testOddRules has a black pawn with odd moves and promotions, wins for both
// sides, and names that try to be markup.
func testOddRules(b *browser) {
	const name = `</script><b id="x">&amp;'{{.}}`
	r := compared(b.t, "KvKS",
		variant(b.t, name+":chess", "customPiece1 = s:mfFcfWifnN\npawnTypes = s\nstalemateValue = win"),
		variant(b.t, name+":chess", "customPiece1 = s:fR2lmW\ncustomPiece2 = h:KnN\npawnTypes = s\npromotionPieceTypes = h\nstalemateValue = loss"))
	b.open(r)
	b.checkWidths()
	checkAgainstTables(b, r)
	if got := b.texts("#boards h3, #x", "textContent"); !slices.Equal(got, []string{name + " (A)", name + " (B)"}) {
		b.t.Errorf("the boards are headed %q", got)
	}
}

func testFourMen(b *browser) {
	r := compared(b.t, "KNNvK", game.Chess(), variant(b.t, "stalemate:chess", "stalemateValue = loss"))
	b.open(r)
	b.checkWidths()
	if got := b.texts("#explorer, .histogram, #examples .board", "className"); !slices.Equal(got, []string{"histogram", "histogram", "board", "board", "board", "board"}) {
		b.t.Errorf("the page has %q", got)
	}
	const player = "#examples article:last-child .player:last-child"
	b.click(player + " .board")
	b.click(player + " .next")
	second := r.Changes[0].Deepest.B.choices[1]
	moved := b.texts(player+" .moved:has(.man)", "dataset.square")
	if !slices.Equal(moved, []string{second.Move.To.String()}) {
		b.t.Errorf("after %s a man has moved to %q", second.SAN, moved)
	}
}

// checkAgainstTables sets up random positions in the explorer. Every square of
// both boards must show what the tables hold, and each line must be best play.
func checkAgainstTables(b *browser, r *Report) {
	random := rand.New(rand.NewPCG(1, 2))
	men := otherMen(r.material)
	decisive := 0
	for range 60 {
		men[0].Square = game.Square(8 + random.IntN(48))
		turn, pair := game.Color(random.IntN(2)), random.IntN(kingPairs)
		p, err := withKings(men, turn, pair)
		if err != nil {
			continue
		}
		evaluate[chromedp.Void](b, `for (const [id, value] of Object.entries({white: %d, man: %d, black: %d, turn: %d})) {
			Object.assign(document.getElementById(id), {value}).dispatchEvent(new Event("change"));
		}`, pair/64, men[0].Square, pair%64, turn)
		for i, e := range r.endings {
			player := fmt.Sprintf("#boards .player:nth-child(%d)", i+1)
			checkSquares(b, player, e, r.endings[1-i], p, men)
			if v, err := e.table.Probe(p); err == nil {
				checkLine(b, player, e, p, v)
				decisive += min(v.Plies, 1)
			}
		}
	}
	if decisive < 30 {
		b.t.Errorf("only %d of the lines were wins", decisive)
	}
}

func checkSquares(b *browser, player string, e, other *ending, p game.Position, men []game.Man) {
	shown := evaluate[map[string]string](b, `Object.fromEntries([...document.querySelectorAll("%s .square:not(:has(.man))")]
		.map((e) => [e.dataset.square, e.className.replace(/ (north|east|south|west)/g, "") + " " + e.textContent]))`, player)
	want := map[string]string{}
	for s := range game.Square(64) {
		if _, occupied := p.At(s); occupied {
			continue
		}
		q, _ := withKings(men, p.Turn(), 64*int(p.Man(0).Square)+int(s))
		v, err := e.table.Probe(q)
		w, otherErr := other.table.Probe(q)
		mark := ""
		if otherErr != nil {
			mark = " only"
		} else if v.Result != w.Result {
			mark = " changed"
		}
		want[s.String()] = [...]string{
			WhiteWins: fmt.Sprintf("square white-wins%s %d", mark, v.Plies),
			Draw:      fmt.Sprintf("square draw%s =", mark),
			BlackWins: fmt.Sprintf("square black-wins%s −%d", mark, v.Plies),
		}[outcomeOf(p.Turn(), v.Result)]
		if err != nil {
			want[s.String()] = "square illegal "
		}
	}
	if diff := cmp.Diff(want, shown); diff != "" {
		b.t.Fatalf("%s (-want +got):\n%s", e.rules.FEN(p), diff)
	}
}

func checkLine(b *browser, player string, e *ending, p game.Position, v game.Value) {
	line := b.texts(player+" .moves button", `textContent.replace(/^\d+[.…]/, "")`)
	if v.Result != game.Draw && len(line) != v.Plies {
		b.t.Fatalf("%s is a %v, and its line is %s", e.rules.FEN(p), v, line)
	}
	for _, san := range line {
		choices, err := report.Rank(e.referee, p, e.probe(b.t.Context()))
		i := slices.IndexFunc(choices, func(c report.Choice) bool { return c.SAN == san })
		if i < 0 || choices[i].Value != choices[0].Value {
			b.t.Fatalf("in %s, %s is not a best move of %s (error %v)", line, san, e.rules.FEN(p), err)
		}
		p = choices[i].Next
	}
}
