//go:build !race

package compare

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

func TestPageInBrowser(t *testing.T) {
	s := startSession(t)
	t.Run("explorer", func(t *testing.T) {
		r := compared(t, "KPvK", game.Chess(), game.Forward())
		b := s.open(t, r)
		b.checkWidths()
		b.screenshot("explorer", object{"origin": "document", "clip": evaluate[object](b,
			`((box) => ({type: "box", x: box.x - 16, y: box.y - 8, width: box.width + 32, height: box.height + 16}))
			(document.getElementById("map").getBoundingClientRect())`)})
		b.run("lines", testLines)
		b.run("placing", testPlacing)
		b.run("menus", testMenus)
		b.run("address", testAddress)
		b.run("FEN", testFEN)
		b.run("differences", testDifferences)
		b.run("phone", testPhone)
		b.run("values", func(b *tab) { checkAgainstTables(b, r) })
	})
	t.Run("odd rules", func(t *testing.T) { testOddRules(t, s) })
	t.Run("other ends", func(t *testing.T) { testOtherEnds(t, s) })
	t.Run("four men", func(t *testing.T) { testFourMen(t, s) })
}

// The explorer's two boards.
const boardA, boardB = "#boards .player:first-child ", "#boards .player:last-child "

func square(name string) string { return boardB + "[data-square=" + name + "]" }

// setUp goes to a position by its address.
func (b *tab) setUp(fen string) {
	b.t.Helper()
	b.visit(b.address + "#fen=" + strings.ReplaceAll(fen, " ", "_"))
	b.waitForFEN(fen)
}

func (b *tab) waitForFEN(fen string) {
	b.t.Helper()
	b.waitFor(`document.getElementById("fen").value.startsWith(%q)`, fen)
}

func (b *tab) expectMenus(whiteKing, man, blackKing, turn string) {
	b.t.Helper()
	b.expectProperty("#menus select", `selectedOptions[0]?.text ?? ""`, whiteKing, man, blackKing, turn)
}

func testLines(b *tab) {
	b.click("#examples .explore")
	b.expectMenus("b6", "c7", "b8", "Black")
	b.expect("#boards .verdict", "Draw", "White wins in 2 plies")
	b.expect("#man-name", "White pawn / custom pawn")
	b.expectProperty("#boards [data-square=c7] use:last-child", "href.baseVal", "#man-P", "#badge")

	b.click(boardB + ".next")
	b.expect("#boards [aria-current=true]", "1…Ka8")
	b.expect("#boards .verdict", "At the start: Draw", "White wins in 1 ply")
	b.expectMenus("b6", "c7", "a8", "White")

	b.click(boardA + ".start")
	b.expect("#boards .verdict", "Draw", "After 1…Ka8: White wins in 1 ply")

	b.click(boardB+".moves button:last-child", square("h1"))
	b.expect(boardB+":is(.verdict, [aria-current=true], .note)", "White has won", "2.c8=Q#", "Black is checkmated.")
	b.expectMenus("b6", "c8", "a8", "Black")
	b.expect("#man-name, #message", "White queen", "To move the men, step back to before the promotion.")
	b.expectProperty("#fen", "value", "k1Q5/8/1K6/8/8/8/8/8 b - - 0 1")

	b.press(keyEscape)
	b.expect("#boards [aria-current=true]")
	b.expectMenus("b6", "c7", "b8", "Black")

	b.click(boardB+".next", square("h8"))
	b.expectMenus("b6", "c7", "h8", "White")
}

func testPlacing(b *tab) {
	b.setUp("1k6/2P5/1K6/8/8/8/8/8 b")
	b.click(square("b6"), square("e1"), square("g7"))
	b.expectMenus("e1", "c7", "g7", "Black")
	b.click(square("g7"))
	b.expectProperty(boardB+".lifted", "dataset.square", "g7")
	b.click(square("g6"))
	b.expectMenus("e1", "c7", "g6", "Black")

	b.drag("mouse", square("g6"), square("g7"))
	b.drag("touch", square("e1"), square("d2"))
	b.drag("mouse", square("c7"), square("g7"))
	b.expectMenus("d2", "c7", "g7", "Black")
	b.expect(".lifted, .held")

	b.focus(square("g7"))
	b.press(strings.Repeat(keyLeft, 4) + keyEnter + keyDown + keyEnter + keyUp + keyUp + keyUp + " ")
	b.expectMenus("d2", "c6", "c8", "Black")
	b.screenshot("focus", object{})
	b.press(keyTab + keyTab + keyTab + keyEnter)
	b.expectProperty("#boards [aria-current=true]", "value", "1")
}

func testMenus(b *tab) {
	b.setUp("8/3k4/8/8/2P5/8/8/K7 b")
	b.focus("#white")
	// A menu forgets a letter after a second, so nothing comes between two keys.
	b.press("e1" + keyTab + "e2")
	b.expectMenus("e1", "e2", "d7", "Black")
	b.press(keyTab + "e2")
	b.expect("#boards .verdict", "Illegal: two men stand on e2", "Illegal: two men stand on e2")
	b.expect("#map button:disabled", "Copy FEN", "Copy link")

	for fen, want := range map[string][2]string{
		"8/8/8/8/8/8/1k2P3/K7 w": {"Illegal: the kings are next to each other", "Illegal: the kings are next to each other"},
		"4P3/8/8/8/8/8/k7/7K w":  {"Illegal: the pawn cannot stand on e8", "Illegal: the custom pawn cannot stand on e8"},
		"8/8/8/8/8/k7/P7/7K w":   {"Draw", "Illegal: Black is in check with White to move"},
	} {
		b.setUp(fen)
		b.expect("#boards .verdict", want[:]...)
	}
}

func testAddress(b *tab) {
	const first, second = "8/3k4/8/8/2P5/8/8/K7 b", "7k/8/8/8/2P5/8/8/K7 b"
	b.setUp(first)
	b.click(square("h8"), boardB+".next", boardB+".next", boardA+".next")
	b.waitFor(`location.hash === "#fen=7k/8/8/8/2P5/8/8/K7_b&b=2&a=1"`)
	before := b.texts("#fen, #boards [aria-current=true]", "value")
	b.reload()
	b.expectProperty("#fen, #boards [aria-current=true]", "value", before...)
	b.click(boardA + ".start")
	b.waitForFEN(second)

	b.call("browsingContext.traverseHistory", object{"delta": -1}, nil)
	b.waitForFEN(first)

	b.visit(b.address + "#fen=<b>")
	b.waitFor(`document.getElementById("message").textContent.startsWith("The address names no position")`)
}

func testFEN(b *tab) {
	b.click("#examples .copy")
	b.waitFor(`document.querySelector("#examples .copy").textContent === "Copied"`)
	b.focus("#fen")
	b.press("v", keyControl)
	b.waitForFEN("1k6/2P5/1K6/8/8/8/8/8 b")
	b.expectMenus("b6", "c7", "b8", "Black")

	// The caret is now at the end of a FEN, which the next one replaces.
	b.setUp("8/3k4/8/8/2P5/8/8/K7 b")
	b.press("v", keyControl)
	b.expectMenus("b6", "c7", "b8", "Black")

	for _, test := range [][2]string{
		{"k7/8/8/8/8/8/p7/7K w", "This page explores KPvK, and that position is KvKP."},
		{"k7/8/8/8/8/8/P7/7K", "After the board, a FEN needs w or b for the side to move."},
		{"k7/9 w", "A FEN starts with eight ranks of eight squares, as in 4k3/8/8/8/8/8/4P3/4K3."},
		{"k7/8/8/8/8/8/P7/7K w - - 0 1 moves a2a5", "“a2a5” follows the FEN, but is no legal move within this ending."},
		{"k7/7P/8/8/8/8/8/7K w h8=Q+", "“h8=Q+” follows the FEN, but is no legal move within this ending."},
		{"k7/8/8/8/8/8/P7/7K w - - 0 1 7k/8/8/8/8/8/P7/7K w", "“7k/8/8/8/8/8/P7/7K” follows the FEN, but is no legal move within this ending."},
		{` [FEN "k7/8/8/8/8/8/P7/7K w - - 3 9"]`, ""},
	} {
		b.enterFEN(test[0])
		b.expect("#message", test[1])
	}
	b.expectMenus("h1", "a2", "a8", "White")

	b.enterFEN("position fen k7/8/8/8/8/8/4P3/7K w - - 0 1 moves e2e4 a8b7")
	b.expectMenus("h1", "e4", "b7", "White")
	b.enterFEN("k7/8/8/8/8/8/4P3/7K w 1. e3 Kb8 2.Kg2")
	b.expectMenus("g2", "e3", "b8", "Black")
}

func (b *tab) enterFEN(text string) {
	b.t.Helper()
	evaluate[bool](b, `Object.assign(document.getElementById("fen"), {value: %q}).dispatchEvent(new Event("change"))`, text)
}

func testDifferences(b *tab) {
	b.expect("header .large li:first-child", "28,364 results change in all")
	b.expect("#kind option",
		"All changes of result (28,364)", "Wins for White that become draws (736)", "Draws that become wins for White (27,628)",
		"Wins that get shorter (27,828)", "Wins that get longer (1,188)",
		"Legal only under chess (3,136)", "Legal only under forward (4,696)")
	b.setUp("8/8/8/8/8/8/P7/Kk6 w")
	b.expect("#place", "– of 28,364")
	b.click("#next-difference")
	b.expect("#place", "1 of 28,364")
	b.click("#previous-difference")
	b.expect("#place", "28,364 of 28,364")

	b.focus("#kind")
	b.press(keyDown)
	b.expectProperty("#boards .verdict", "textContent.slice(0, 10)", "White wins", "Draw")
	b.waitFor(`location.hash.endsWith("&kind=1")`)
	before := b.texts("#kind, #place", "value")
	b.reload()
	b.expectProperty("#kind, #place", "value", before...)
}

func testPhone(b *tab) {
	defer b.resize(desktopWidth, windowHeight)
	for held, phone := range map[string]struct {
		width, height int
		inView        []string
	}{
		"upright":  {phoneWidth, windowHeight, []string{boardB + "[aria-current=true]"}},
		"sideways": {780, 340, []string{square("a8"), boardA + "[data-square=a8]", boardB + ".back"}},
	} {
		b.resize(phone.width, phone.height)
		b.setUp("8/3k4/8/8/2P5/8/8/K7 b")
		b.click(boardB+".end", boardB+".back")
		if held == "sideways" {
			evaluate[bool](b, `void document.querySelector(%q).scrollIntoView({block: "end"})`, boardB+".steps")
		}
		b.screenshot(held, object{})
		b.expect("#boards .results p", "chess At the start: Draw", "forward White wins in 1 ply")
		for _, selector := range append(phone.inView, "#boards .results p:first-child", "#boards .results p:last-child") {
			at := b.moveTo(selector)
			if !evaluate[bool](b, `document.querySelector(%q).contains(document.elementFromPoint(%v, %v))`, selector, at["x"], at["y"]) {
				b.t.Errorf("held %s, %s is out of view", held, selector)
			}
		}
	}
}

// testOddRules has a black pawn with odd moves and promotions, wins for both
// sides, and names that try to be markup.
func testOddRules(t *testing.T, s *session) {
	const name = `</script><b id="x">&amp;'{{.}}`
	r := compared(t, "KvKS",
		variant(t, name+":chess", "customPiece1 = s:mfFcfWifnN\npawnTypes = s\nstalemateValue = win"),
		variant(t, name+":chess", "customPiece1 = s:fR2lmW\ncustomPiece2 = h:KnN\npawnTypes = s\npromotionPieceTypes = h\nstalemateValue = loss"))
	b := s.open(t, r)
	b.checkWidths()
	b.expect("#boards h3, #x", r.labels()[0], r.labels()[1])
	checkAgainstTables(b, r)
}

// testOtherEnds has games that end by a goal and by baring, some with a check.
func testOtherEnds(t *testing.T, s *session) {
	r := compared(t, "KRvK", variant(t, "hill:kingofthehill", ""), variant(t, "bare:shatranj", ""))
	b := s.open(t, r)
	checkAgainstTables(b, r)
	b.setUp("8/8/5R2/5K2/8/8/5k2/8 w")
	b.click(boardA + ".end")
	b.expect("#boards .note", "White has reached the goal.", "Black has only the king left.")
}

func testFourMen(t *testing.T, s *session) {
	r := compared(t, "KNNvK", game.Chess(), variant(t, "stalemate:chess", "stalemateValue = loss"))
	b := s.open(t, r)
	b.checkWidths()
	b.expectProperty("#explorer p, #boards", "textContent.split('.')[0]", "Only an ending of three men has an explorer")
	b.expectProperty(".histogram, #examples .board", "className", "histogram", "histogram", "board", "board", "board", "board")

	const player = "#examples article:last-child .player:last-child "
	b.click(player+".board", player+".next")
	deepest := r.Changes[0].Deepest.B
	b.expectProperty(player+".moved:has(.man)", "dataset.square", deepest.choices[1].Move.To.String())
	deepest.Plies -= 2
	b.expectProperty(player+".verdict", `textContent.replace(/^After \S+/, "After")`, "After "+deepest.verdict())
}
