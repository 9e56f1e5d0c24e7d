package textfile

import (
	"strings"
	"testing"
	"testing/iotest"
)

func TestNewReader(t *testing.T) {
	for name, test := range map[string]struct{ saved, want string }{
		"empty":       {"", ""},
		"one byte":    {"1", "1"},
		"plain":       {"é 1\r\n", "é 1\r\n"},
		"not UTF-8":   {"\xff\xe9", "\xff\xe9"},
		"mark":        {"\ufeffa2", "a2"},
		"only a mark": {"\xff\xfe", ""},
		"UTF-16LE":    {"\xff\xfea\x00\xe9\x00", "aé"},
		"UTF-16BE":    {"\xfe\xff\x00a\x00\xe9", "aé"},
	} {
		t.Run(name, func(t *testing.T) {
			r := NewReader(iotest.OneByteReader(strings.NewReader(test.saved)))
			if err := iotest.TestReader(r, []byte(test.want)); err != nil {
				t.Error(err)
			}
		})
	}
}
