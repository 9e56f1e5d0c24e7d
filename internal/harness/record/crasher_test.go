package record

import (
	"strings"
	"testing"
)

func TestCorpusValuesInEveryFormOfGo(t *testing.T) {
	const refused = "refused"
	for line, want := range map[string]string{
		`byte(7)`: "\a", `byte(0x41)`: "A", `uint8(0b11)`: "\x03", `byte('\xff')`: "\xff", `byte('é')`: "\xe9",
		"[]byte(`a\\`)": `a\`, `[]byte ( "a" ) // a comment`: "a",
		`byte(256)`: refused, `byte(-1)`: refused, `byte('π')`: refused, `byte("a")`: refused,
		`[]byte(7)`: refused, `int(7)`: refused, `byte(1, 2)`: refused, `byte(7`: refused,
	} {
		got, err := ReadCorpusFile("crasher", strings.NewReader(corpusHeading+"\n"+line))
		if err != nil {
			got = []byte(refused)
		}
		if string(got) != want {
			t.Errorf("%s: got %q (%v), want %q", line, got, err, want)
		}
	}
}
