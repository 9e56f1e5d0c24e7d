package contest

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

func TestValidatePositions(t *testing.T) {
	illegal := mustParse("a6 a2 a4 w")[0]
	validate := func(text string) (int, error) {
		return ValidatePositions("in", strings.NewReader(text), func(p game.Position) error {
			if p == illegal {
				return game.ErrIllegal
			}
			return nil
		})
	}
	if n, err := validate("2\na2 d7 e7 w\na2 d7 e7 b\n"); n != 2 || err != nil {
		t.Errorf("valid input: got %d, %v", n, err)
	}
	for text, want := range map[string]string{
		"":                               "in:1: the input is empty",
		"0\n":                            "in:1: the count is 0, and must be from 1",
		"a2 d7 e7 w\n":                   "in:1: the first line must hold the count",
		"01\na2 d7 e7 w\n":               `in:1: the first line must hold the count: "01" must be written exactly "1"`,
		"\ufeff1\na2 d7 e7 w\n":          "in:1: there is a byte order mark",
		"\xff\xfe1\x00\n\x00":            "in:1: there is a zero byte",
		"1\r\na2 d7 e7 w\r\n":            "in:1: there is a carriage return",
		"1\n\na2 d7 e7 w\n":              "in:2: the line is blank",
		"1\na2 d7 e7 w":                  "in:2: the last line must end with LF",
		"1\na2 d7 e7 w\n\n":              "in:3: the count is 1, so the input must end",
		"2\na2 d7 e7 w\n":                "in:3: the count is 2, but the cases end after 1",
		"1\na2 d7 e7 w \n":               `in:2: "a2 d7 e7 w " must be written exactly "a2 d7 e7 w"`,
		"1\na2\td7 e7 w\n":               `in:2: "a2\td7 e7 w" must be written exactly`,
		"1\nA2 d7 e7 w\n":                `in:2: "A2 d7 e7 w" must be written exactly`,
		"1\na2 d7 e9 w\n":                "in:2: the black king must be on a square",
		"1\na6 a2 a4 w\n":                "in:2: a6 a2 a4 w: illegal position",
		"2\na2 d7 e7 w\na2 d7 e7 w\n":    "in:3: a2 d7 e7 w is on line 2 too",
		"1\n" + strings.Repeat("a", 1e4): "in:2: the line is too long",
	} {
		_, err := validate(text)
		wantRefusal(t, text, err, want)
	}
}

func TestValidatePairs(t *testing.T) {
	for _, text := range []string{"2\n50 14\n0 50\n", "1000\n" + strings.Repeat("0 0\n", 1000)} {
		if _, err := ValidatePairs("in", strings.NewReader(text)); err != nil {
			t.Errorf("%.20q: %v", text, err)
		}
	}
	for text, want := range map[string]string{
		"1001\n":     "in:1: the count is 1001, and must be from 1 to 1000",
		"1\n51 0\n":  "in:2: 51 0: neither number may be over 50",
		"1\n0 51\n":  "in:2: 0 51: neither number may be over 50",
		"1\n33 32\n": "in:2: 33 32: the sum may not be over 64",
		"1\n-1 0\n":  "in:2: -1 is negative",
		"1\n-0 0\n":  `in:2: "-0 0" must be written exactly "0 0"`,
		"1\n2  3\n":  `in:2: "2  3" must be written exactly "2 3"`,
		"1\n2\n":     `in:2: expected two numbers, found "2"`,
	} {
		_, err := ValidatePairs("in", strings.NewReader(text))
		wantRefusal(t, text, err, want)
	}
}
