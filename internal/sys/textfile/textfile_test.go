package textfile

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestNewReader(t *testing.T) {
	for name, test := range map[string]struct{ saved, want string }{
		"empty":              {"", ""},
		"one byte":           {"1", "1"},
		"plain":              {"é 1\r\n", "é 1\r\n"},
		"not UTF-8":          {"\xff\xe9", "\xff\xe9"},
		"zeros":              {"\x00\x00\x00\x00", "\x00\x00\x00\x00"},
		"mark":               {"\ufeffa2", "a2"},
		"two marks":          {"\ufeff\ufeffa2", "a2"},
		"only a mark":        {"\xff\xfe", ""},
		"UTF-16LE":           {"\xff\xfea\x00\xe9\x00", "aé"},
		"UTF-16BE":           {"\xfe\xff\x00a\x00\xe9", "aé"},
		"UTF-16LE, unmarked": {"a\x002\x00", "a2"},
		"UTF-16BE, unmarked": {"\x00a\x002", "a2"},
		"UTF-32LE":           {"\xff\xfe\x00\x00a\x00\x00\x00", "a"},
		"UTF-32BE":           {"\x00\x00\xfe\xff\x00\x00\x00a", "a"},
	} {
		t.Run(name, func(t *testing.T) {
			r := NewReader(iotest.OneByteReader(strings.NewReader(test.saved)))
			if err := iotest.TestReader(r, []byte(test.want)); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestErrorWhileSniffingIsKept(t *testing.T) {
	failsOnce := iotest.TimeoutReader(iotest.OneByteReader(strings.NewReader("abc")))
	if text, err := io.ReadAll(NewReader(failsOnce)); !errors.Is(err, iotest.ErrTimeout) {
		t.Errorf("read %q, %v; want the source's error", text, err)
	}
}

func TestShortLineDoesNotWaitForMore(t *testing.T) {
	typed, keyboard := io.Pipe()
	defer keyboard.Close()
	go io.WriteString(keyboard, "1\n")
	if n, err := NewReader(typed).Read(make([]byte, 64)); n != 2 || err != nil {
		t.Errorf("Read = %d, %v; want the line", n, err)
	}
}
