package game

import "strings"

// nearest returns the word that typo is a slip or two away from, or else one that
// it begins.
func nearest(typo string, words []string) (meant string, ok bool) {
	typo = strings.ToLower(excerpt(typo))
	least := min(3, len(typo)/2)
	for _, word := range words {
		if d := editDistance(typo, strings.ToLower(word)); d < least {
			meant, least = word, d
		} else if meant == "" && len(typo) > 5 && strings.HasPrefix(strings.ToLower(word), typo) {
			meant = word
		}
	}
	return meant, meant != ""
}

// editDistance counts the bytes to insert, delete or replace to make b of a.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
