package game

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

// TestDiagrams holds the parser, which all the solvers share, against pictures.
// The head of the file explains them.
func TestDiagrams(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/diagrams.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		pieces, diagrams := strings.Split(file.Name, " | "), splitDiagrams(string(file.Data))
		if len(pieces) != len(diagrams) {
			t.Fatalf("%s: %d diagrams", file.Name, len(diagrams))
		}
		for i, spellings := range pieces {
			for spelling := range strings.SplitSeq(spellings, " = ") {
				t.Run(spelling, func(t *testing.T) { checkDiagram(t, spelling, diagrams[i]) })
			}
		}
	}
}

// splitDiagrams returns the rows of each of the diagrams that stand side by side.
func splitDiagrams(text string) (diagrams [][]string) {
	for line := range strings.Lines(text) {
		for i, row := range strings.Fields(line) {
			if i == len(diagrams) {
				diagrams = append(diagrams, nil)
			}
			diagrams[i] = append(diagrams[i], row)
		}
	}
	return diagrams
}

func checkDiagram(t *testing.T, spelling string, want []string) {
	setting := "customPiece1 = x:" + spelling
	if _, named := knownKeys()[spelling]; named {
		setting = spelling + " = x"
	}
	rules := variantOf(t, setting)
	white, _ := rules.Piece(White, 'X')
	if diff := cmp.Diff(want, drawSteps(white.Steps, want)); diff != "" {
		t.Errorf("White (-want +got):\n%s", diff)
	}
	black, _ := rules.Piece(Black, 'X')
	if diff := cmp.Diff(upsideDown(want), drawSteps(black.Steps, upsideDown(want))); diff != "" {
		t.Errorf("Black (-want +got):\n%s", diff)
	}
}

func upsideDown(diagram []string) []string {
	text := []byte(strings.Join(diagram, " "))
	slices.Reverse(text)
	return strings.Fields(string(text))
}

// drawSteps redraws a diagram from its man and its obstacles alone.
func drawSteps(steps []Step, diagram []string) []string {
	var man Offset
	grid := map[Offset]byte{}
	for y, row := range diagram {
		for x, mark := range []byte(row) {
			at := Offset{x, -y}
			grid[at] = '.'
			if mark == '@' || mark == '#' {
				grid[at] = mark
			}
			if mark == '@' {
				man = at
			}
		}
	}
	plus := func(a, b Offset) Offset { return Offset{a.Files + b.Files, a.Ranks + b.Ranks} }
	for _, step := range steps {
		at := man
		for range step.Range {
			blocked := slices.ContainsFunc(step.Via, func(via Offset) bool { return grid[plus(at, via)] == '#' })
			if at = plus(at, step.Leap); blocked || grid[at] == '#' || grid[at] == 0 {
				break
			}
			grid[at] = markOf(step, grid[at])
		}
	}
	drawn := make([]string, len(diagram))
	for y, row := range diagram {
		for x := range row {
			drawn[y] += string(grid[Offset{x, -y}])
		}
	}
	return drawn
}

// markOf returns the mark of a square that had another before a step reached it.
func markOf(step Step, before byte) byte {
	moves := step.Moves || strings.IndexByte("m*", before) >= 0
	captures := step.Captures || strings.IndexByte("ce*", before) >= 0
	switch {
	case step.Initial && captures:
		return 'I'
	case step.Initial:
		return 'i'
	case moves && captures:
		return '*'
	case moves:
		return 'm'
	case step.EnPassant:
		return 'e'
	}
	return 'c'
}

func TestSpellingsGiveEqualSteps(t *testing.T) {
	for _, pair := range [][2]string{{"Q", "BR"}, {"mWcW", "W"}, {"R9", "WW"}, {"N3", "NN"}, {"nW", "W"}, {"W W", "W"}} {
		if diff := cmp.Diff(must(parseBetza(pair[0])), must(parseBetza(pair[1]))); diff != "" {
			t.Errorf("%s and %s differ:\n%s", pair[0], pair[1], diff)
		}
	}
}

func TestBadBetza(t *testing.T) {
	for text, want := range map[string]string{
		"pR":       "a hopper",
		"gQ":       "a hopper",
		"mafsmafW": "modifier a is not supported",
		"nn":       `"nn" has no atom`,
		"Wf":       `"f" has no atom`,
		"X":        `"X" is not a Betza atom`,
		"2R":       `"2" is not a Betza atom`,
		"NN2":      `"2" is not a Betza atom`,
		"W+F":      `"+" is not a Betza atom`,
		"É":        `"É" is not a Betza atom`,
		"R10":      "the range 10",
		"hN":       `"h" names no direction`,
		"sfN":      `"sf" names no direction`,
	} {
		_, err := parseBetza(text)
		wantError(t, err, want)
	}
}
