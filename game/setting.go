package game

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A settingReader reads one section's settings, and keeps the first error.
type settingReader struct {
	settings map[string]setting
	err      *error
}

// keepingErrorIn returns a reader for keys whose errors do not always matter.
func (r settingReader) keepingErrorIn(err *error) settingReader {
	return settingReader{r.settings, err}
}

func (r settingReader) refuse(key string, cause error) {
	if *r.err == nil {
		*r.err = r.settings[key].refuse(cause)
	}
}

// read parses each of the keys that the section has into target, so that the
// last one counts, and reports whether there was any.
func read[T any](r settingReader, target *T, parse func(string) (T, error), keys ...string) (found bool) {
	for _, key := range keys {
		s, ok := r.settings[key]
		if !ok {
			continue
		}
		if value, err := parse(s.value); err != nil {
			r.refuse(key, err)
		} else {
			*target, found = value, true
		}
	}
	return found
}

// parsePiece reads the value of a slot's key: "-", a letter, or for a custom
// piece or the king "letter:betza".
func (s slot) parsePiece(text string) (pieceSetting, error) {
	if text == "-" {
		return pieceSetting{}, nil
	}
	letter, betza, hasBetza := strings.Cut(text, ":")
	kind, ok := kindOf(strings.TrimSpace(letter))
	switch {
	case s.custom() && !(ok && hasBetza):
		return pieceSetting{}, errors.New("a custom piece is a letter, a colon and Betza notation, such as h:NN")
	case !ok:
		return pieceSetting{}, errors.New("a piece is one letter from a to z, or - for none")
	case s < firstCustomSlot && hasBetza:
		return pieceSetting{}, errors.New("a named piece takes only a letter; use customPiece1 to give it other moves")
	case s < firstCustomSlot:
		betza = namedPieces[s].betza
	case s == kingSlot && !hasBetza:
		betza = "K"
	}
	return pieceSetting{kind: kind, betza: strings.TrimSpace(betza)}, nil
}

// kindOf reads one letter, in either case.
func kindOf(letter string) (Kind, bool) {
	if len(letter) != 1 {
		return 0, false
	}
	k := Kind(strings.ToUpper(letter)[0])
	return k, kindPlaces[k] != 0
}

// parseLetters reads a list of the variant's pieces, or "-" for none.
func (v *variant) parseLetters(text string) (slotSet, error) {
	if text == "-" {
		return 0, nil
	}
	var set slotSet
	for _, letter := range strings.Join(strings.Fields(text), "") {
		kind, isLetter := kindOf(string(letter))
		s, exists := v.slotOf(kind)
		if !isLetter || !exists {
			return 0, fmt.Errorf("no piece has the letter %q", letter)
		}
		set |= s.set()
	}
	return set, nil
}

func parseRank(text string) (int, error) {
	if len(text) != 1 || text[0] < '1' || text[0] > '8' {
		return 0, errors.New("want a rank from 1 to 8")
	}
	return int(text[0] - '0'), nil
}

func parseBool(text string) (bool, error) {
	text = strings.ToLower(text)
	if text != "true" && text != "false" {
		return false, errors.New("want true or false")
	}
	return text == "true", nil
}

func parseResult(text string) (Result, error) {
	for _, result := range []Result{Win, Draw, Loss} {
		if strings.EqualFold(text, result.String()) {
			return result, nil
		}
	}
	return Unknown, errors.New("want win, draw or loss")
}

func parseResultOrNone(text string) (Result, error) {
	if strings.EqualFold(text, "none") {
		return Unknown, nil
	}
	return parseResult(text)
}

func parseCount(text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0, errors.New("want a number from 0 to 65535")
	}
	return int(n), nil
}

// parseRepetitions reads 1 as 2, since a position that stands once is no repetition.
func parseRepetitions(text string) (int, error) {
	n, err := parseCount(text)
	if n == 1 {
		n = 2
	}
	return n, err
}

// parseLettersOrAll also reads "*", for men of any kind.
func (v *variant) parseLettersOrAll(text string) (slotSet, error) {
	if text == "*" {
		return allSlots, nil
	}
	return v.parseLetters(text)
}

// parseCounting returns "" for none.
func parseCounting(text string) (string, error) {
	switch text = strings.ToLower(text); text {
	case "none":
		return "", nil
	case makrukCounting, aseanCounting, cambodianCounting:
		return text, nil
	}
	return "", errors.New("want makruk, asean, cambodian or none")
}

// parsePiecePromotions reads pairs such as "p:g s:-", and returns the men that
// then have a promoted form. The pairs add to those of the ancestors.
func (v *variant) parsePiecePromotions(text string) (slotSet, error) {
	promoters := v.piecePromoters
	for pair := range strings.FieldsSeq(text) {
		from, to, ok := strings.Cut(pair, ":")
		men, err := v.parseLetters(from)
		switch {
		case err != nil:
			return 0, err
		case !ok && pair != "-":
			return 0, errors.New("want pairs of letters, such as p:g")
		case to == "-":
			promoters &^= men
		default:
			promoters |= men
		}
	}
	return promoters, nil
}
