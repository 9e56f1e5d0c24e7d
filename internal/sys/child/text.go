package child

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable returns a program's output in a form that is safe on a terminal.
// Newlines and tabs stay, CRLF becomes a newline, and every other control
// character or stray byte is escaped as in a Go string.
func Printable(output []byte) string {
	var safe strings.Builder
	for text := strings.ReplaceAll(string(output), "\r\n", "\n"); text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		if isSafe(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		}
		text = text[size:]
	}
	return safe.String()
}

// Quote returns a command line that a POSIX shell splits into exactly words.
// It is safe on a terminal: a character that is not printable is left to printf.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		// In first place, NAME=VALUE would be an assignment.
		assigns := i == 0 && strings.Contains(word, "=")
		if word == "" || assigns || strings.ContainsFunc(word, specialToShell) {
			word = quoteWord(word)
		}
		quoted[i] = word
	}
	return strings.Join(quoted, " ")
}

func quoteWord(word string) string {
	var quoted strings.Builder
	for word != "" {
		r, size := utf8.DecodeRuneInString(word)
		switch {
		case r == '\'':
			quoted.WriteString(`'\''`)
		case isSafe(r):
			quoted.WriteRune(r)
		default:
			// The shorter $'\033' is more than some shells know.
			for _, b := range []byte(word[:size]) {
				fmt.Fprintf(&quoted, `'"$(printf '\%03o')"'`, b)
			}
		}
		word = word[size:]
	}
	return "'" + quoted.String() + "'"
}

func isSafe(r rune) bool {
	return r == '\n' || r == '\t' || r != utf8.RuneError && unicode.IsGraphic(r)
}

func specialToShell(r rune) bool {
	return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("+,-./:=@_", r)
}
