package harness

import (
	"slices"
	"testing"
)

func TestShrinkBytes(t *testing.T) {
	for name, test := range map[string]struct {
		data, want []byte
		fails      func([]byte) bool
	}{
		"one element": {[]byte{9, 200, 77, 3}, []byte{77}, func(d []byte) bool { return slices.Contains(d, 77) }},
		"remainder":   {[]byte{253, 1}, []byte{13}, func(d []byte) bool { return len(d) > 0 && d[0]%20 == 13 }},
		"equal pair":  {[]byte{91, 91}, []byte{1, 1}, func(d []byte) bool { return len(d) > 1 && d[0] > 0 && d[0] == d[1] }},
		"sum":         {[]byte{90, 80, 70, 60}, []byte{45, 255}, func(d []byte) bool { return total(d) >= 300 }},
		"zeros past the end": {[]byte{4, 1}, []byte{3, 0, 0, 1}, func(d []byte) bool {
			list := slices.Concat(d, make([]byte, 256))
			list = list[1 : 1+int(list[0])]
			return total(list) == 1 && (len(list) > 3 || slices.Equal(list, []byte{0, 0, 1}))
		}},
		"end of a list after its length": {[]byte{3, 5, 6, 42}, []byte{1, 42}, func(d []byte) bool {
			return len(d) > 1 && int(d[0]) < len(d) && d[d[0]] == 42
		}},
	} {
		if got := shrinkBytes(t.Context(), test.data, test.fails); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
