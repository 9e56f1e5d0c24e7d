package game

import (
	"fmt"
	"strings"
)

// A Material names an ending by its men, such as KQvKR: White's, then Black's.
// Equal materials compare equal with ==.
type Material struct {
	men roster // with every square zero
}

// NewMaterial returns the ending of the given men, whatever their squares.
func NewMaterial(men ...Man) (Material, error) {
	r, err := newRoster(men)
	return Material{r &^ squareFields}, err
}

// ParseMaterial reads a name such as "KQvKR", in either case and with each
// side's men in any order after its king. The "v" may be left out, as in "KQKR".
func ParseMaterial(name string) (Material, error) {
	letters := strings.ToUpper(name)
	blackKing := strings.LastIndexByte(letters, byte(King))
	if !strings.HasPrefix(letters, King.String()) || blackKing == 0 || strings.Trim(letters, kindOrder) != "" {
		return Material{}, fmt.Errorf("%q is not a material such as KQvKR", name)
	}
	sides := [2]string{strings.TrimSuffix(letters[:blackKing], "V"), letters[blackKing:]}
	var men []Man
	for c, side := range sides {
		for _, letter := range []byte(side) {
			men = append(men, Man{Color: Color(c), Kind: Kind(letter)})
		}
	}
	m, err := NewMaterial(men...)
	if err != nil {
		return Material{}, fmt.Errorf("material %q: %w", name, err)
	}
	return m, nil
}

// Len returns the number of men, kings included.
func (m Material) Len() int { return m.men.len() }

// Men returns the men in the order of the name, all on a1.
func (m Material) Men() []Man {
	men := make([]Man, m.Len())
	for i := range men {
		men[i] = m.men.man(i)
	}
	return men
}

func (m Material) String() string {
	var name []byte
	for _, man := range m.Men() {
		if man.Kind == King && man.Color == Black {
			name = append(name, 'v')
		}
		name = append(name, byte(man.Kind))
	}
	return string(name)
}
