package contest

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/crosscheck/crosscheck/game"
)

func collectPositions(r io.Reader) ([]game.Position, error) {
	var positions []game.Position
	err := ReadPositions("in", r, func(p Placement) error {
		positions = append(positions, p.Position())
		return nil
	})
	return positions, err
}

// wantRefusal checks that err is a FormatError whose text starts as given.
func wantRefusal(t *testing.T, text string, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*FormatError](err); !ok || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("%.60q: got %v, want %s", text, err, want)
	}
}

// An endless reader repeats its text for ever.
type endless struct {
	text string
	next int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.next+i)%len(e.text)]
	}
	e.next += len(p)
	return len(p), nil
}

func TestReadPositionsForgives(t *testing.T) {
	want := mustParse("a2 d7 e7 w", "b6 d7 e7 b")
	for _, text := range []string{
		"2\na2 d7 e7 w\nb6 d7 e7 b\n",
		"2\r\na2 d7 e7 w\r\nb6 d7 e7 b\r\n",
		"2\ra2 d7 e7 w\rb6 d7 e7 b",
		"\ufeff2\nA2 D7 E7 W\nB6 d7 e7 B\n",
		"\n\n 2 \n\n\ta2  d7\te7 w \n\nb6\u00a0d7 e7 b\n\n\n",
		"2 a2 d7 e7 w b6 d7 e7 b",
		"a2 d7 e7 w\nb6 d7 e7 b",
		"02\na2\nd7\ne7\nw\nb6 d7\ne7 b\n",
		"\xff\xfe" + strings.Join(strings.Split("2\r\na2 d7 e7 w\r\nb6 d7 e7 b\r\n", ""), "\x00") + "\x00",
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got, err := collectPositions(r); err != nil || !slices.Equal(got, want) {
				t.Errorf("%q: got %v, %v", text, got, err)
			}
		}
	}
}

func TestReadPositionsRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "in:1: there are no positions",
		"0\n":                         "in:1: there are no positions",
		"-1\na2 d7 e7 w\n":            "in:1: the count -1 is negative",
		"1x\na2 d7 e7 w\n":            `in:1: the count "1x" is not a whole number`,
		"99999999999999999999\n":      "in:1: the count 99999999999999999999 is too large",
		"10000001\n":                  "in:1: the count is 10000001, and the limit is 10000000 positions",
		"\n2\na2 d7 e7 w\n":           "in:2: the count is 2, but the positions end after 1",
		"1\na2 d7 e7 w\n\na2 d7 e7 b": "in:4: there are more positions than the count of 1 on line 1",
		"1\r\n\r\na2 d9 e7 w\r\n":     `in:3: the pawn must be on a square from a1 to h8, not "d9"`,
		"1\r\ri2 d7 e7 w\r":           `in:3: the white king must be on a square from a1 to h8, not "i2"`,
		"a2 d7 e7 x\n":                `in:1: the side to move must be w or b, not "x"`,
		"a2 d7 e7 wb\n":               `in:1: the side to move must be w or b, not "wb"`,
		"a2 d7 e7\nb6 d7 e7 w\n":      "in:1: the side to move is missing",
		"8/8/8/8/8/8/k1P5/2K5 w - -":  "in:1: this looks like FEN",
		"a2 d7":                       "in:1: the black king is missing",
		"a2 d7 e7 w\na2 a2 e7 w\n":    "in:2: two men stand on a2",
	} {
		_, err := collectPositions(strings.NewReader(text))
		wantRefusal(t, text, err, want)
	}
}

func TestVisitorsErrorGetsItsPlace(t *testing.T) {
	err := ReadPositions("in", strings.NewReader("1\n\nA2 d7 e7 w"), func(Placement) error { return game.ErrIllegal })
	wantRefusal(t, "", err, "in:3: a2 d7 e7 w: illegal position")
	if !errors.Is(err, game.ErrIllegal) {
		t.Errorf("%v does not wrap the visitor's error", err)
	}
}

func TestSourceErrorIsNotAFormatError(t *testing.T) {
	failure := errors.New("disk on fire")
	failingAfter := func(text string) io.Reader {
		return io.MultiReader(strings.NewReader(text), iotest.ErrReader(failure))
	}
	_, positionsErr := collectPositions(failingAfter(strings.Repeat("a2 d7 e7 w\n", 9) + "a2 d"))
	_, pairsErr := ReadPairs("in", failingAfter("2 3\n"))
	_, answersErr := ReadAnswers(failingAfter("Win\n"), 1)
	_, validateErr := ValidatePairs("in", failingAfter("1\n2 3\n"))
	for i, err := range []error{positionsErr, pairsErr, answersErr, validateErr} {
		if err != failure {
			t.Errorf("reader %d: got %v, want the source's error", i, err)
		}
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	_, err := collectPositions(&endless{text: "\x00"})
	wantRefusal(t, "zeros", err, "in:1: the white king must be")
	_, err = ReadPairs("in", &endless{text: "2 3 "})
	wantRefusal(t, "one line", err, "in:1: there are more pairs than the limit")
	_, err = ReadPairs("in", &endless{text: "2 3\n"})
	wantRefusal(t, "many lines", err, "in:1000001: there are more pairs than the limit")
}

func manyPositions(t testing.TB, copies int) ([]game.Position, []byte) {
	positions := slices.Repeat(SamplePositions(), copies)
	var text bytes.Buffer
	if err := WritePositions(&text, positions); err != nil {
		t.Fatal(err)
	}
	return positions, text.Bytes()
}

func TestPositionsRoundTripAcrossBuffers(t *testing.T) {
	want, text := manyPositions(t, 5000)
	if got, err := collectPositions(bytes.NewReader(text)); err != nil || !slices.Equal(got, want) {
		t.Errorf("read %d positions, %v; want the %d written", len(got), err, len(want))
	}
}

func TestReadPositionsAllocatesNothingForEach(t *testing.T) {
	_, text := manyPositions(t, 1000)
	for _, text := range [][]byte{text, bytes.ReplaceAll(text, []byte(" "), []byte("\t "))} {
		allocations := testing.AllocsPerRun(1, func() {
			if err := ReadPositions("in", bytes.NewReader(text), func(Placement) error { return nil }); err != nil {
				t.Fatal(err)
			}
		})
		if allocations > 50 {
			t.Errorf("6,000 positions took %v allocations", allocations)
		}
	}
}

func BenchmarkReadPositions(b *testing.B) {
	_, clean := manyPositions(b, 332_912/6)
	for name, text := range map[string][]byte{"clean": clean, "tabs": bytes.ReplaceAll(clean, []byte(" "), []byte("\t"))} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := ReadPositions("in", bytes.NewReader(text), func(Placement) error { return nil }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestParsePosition(t *testing.T) {
	if p, err := ParsePosition(" A2\td7 e7 B\n"); err != nil || FormatPosition(p) != "a2 d7 e7 b" {
		t.Errorf("got %v, %v", p, err)
	}
	for _, text := range []string{"", "a2 d7 e7", "a2 d7 e7 w b", "a2 a2 e7 w", "8/8/8/8/8/8/8/8 w"} {
		if p, err := ParsePosition(text); err == nil {
			t.Errorf("%q: got %s, want an error", text, FormatPosition(p))
		}
	}
}

func TestVerdict(t *testing.T) {
	white, black := mustParse("a2 d7 e7 w")[0], mustParse("a2 d7 e7 b")[0]
	for result, want := range map[game.Result][2]Answer{
		game.Win: {Win, Loss}, game.Loss: {Loss, Win}, game.Draw: {Draw, Draw}, game.Unknown: {NoAnswer, NoAnswer},
	} {
		value := game.Value{Result: result}
		if got := [2]Answer{Verdict(white, value), Verdict(black, value)}; got != want {
			t.Errorf("a %v for White, then for Black: got %v, want %v", result, got, want)
		}
	}
}

func TestReadPairsForgives(t *testing.T) {
	for _, text := range []string{
		"2\n2 3\n4 2\n", "\ufeff2\r\n\r\n 2\t3 \r\n4  2", "2 3\n4 2\n", "2 2 3 4 2", "2 3 4 2", "2\n2 3 4 2\n", "+2\n02 3\n4 2",
	} {
		if got, err := ReadPairs("in", strings.NewReader(text)); err != nil || !slices.Equal(got, SamplePairs()) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestReadPairsRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                "in:1: there are no pairs",
		"5":               "in:1: the count is 5, but the pairs end after 0",
		"1\n2 -3\n":       "in:2: -3 is negative",
		"1\n2 three\n":    `in:2: "three" is not a whole number`,
		"1\n2 3.5\n":      `in:2: "3.5" is not a whole number`,
		"2\n2 3\n4\n":     "in:3: a number is missing: 4 has no partner",
		"2 3\n4\n5 6\n7":  "in:2: a number is missing",
		"3\n2 3\n4 2\n":   "in:1: the count is 3, but the pairs end after 2",
		"1\n2 3\n4 2\n":   "in:3: there are more pairs than the count of 1 on line 1",
		"1000001\n2 3\n":  "in:1: the count is 1000001, and the limit is 1000000 pairs",
		"1 9999999999999": "in:1: 9999999999999 is too large",
	} {
		_, err := ReadPairs("in", strings.NewReader(text))
		wantRefusal(t, text, err, want)
	}
}

func TestPairs(t *testing.T) {
	if got := len(Pairs()); got != 1935 {
		t.Errorf("got %d pairs, want 1935", got)
	}
}
