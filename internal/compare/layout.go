package compare

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A layout places the men other than the kings.
type layout struct {
	men    []game.Man
	weight int64 // how many layouts it stands for, itself included
}

// otherMen returns the men of an ending but the kings.
func otherMen(m game.Material) []game.Man {
	return slices.DeleteFunc(m.Men(), func(man game.Man) bool { return man.Kind == game.King })
}

// distinctLayouts returns one layout of each set that the symmetries make alike.
func distinctLayouts(men []game.Man, group []symmetry) []layout {
	var layouts []layout
	for number := range 1 << (6 * len(men)) {
		var occupied game.SquareSet
		clash := false
		for i := range men {
			men[i].Square = game.Square(number >> (6 * i) & 63)
			clash = clash || occupied.Has(men[i].Square)
			occupied |= 1 << men[i].Square
		}
		if clash {
			continue
		}
		images := make([]int, 0, symmetries)
		for _, g := range group {
			images = append(images, layoutNumber(men, g))
		}
		if slices.Sort(images); images[0] == number {
			layouts = append(layouts, layout{slices.Clone(men), int64(len(slices.Compact(images)))})
		}
	}
	return layouts
}

// layoutNumber returns the number of the image of a layout under g, the same in
// whichever order like men stand.
func layoutNumber(men []game.Man, g symmetry) (number int) {
	image := make([]game.Man, 0, game.MaxMen)
	for _, man := range men {
		man.Square = g.square(man.Square)
		image = append(image, man)
		// Like men are neighbours in the list.
		for i := len(image) - 1; i > 0 && image[i-1].Color == man.Color && image[i-1].Kind == man.Kind && image[i-1].Square > man.Square; i-- {
			image[i-1], image[i] = image[i], image[i-1]
		}
	}
	for i, man := range image {
		number |= int(man.Square) << (6 * i)
	}
	return number
}

// kingPairs is the number of ways to put down the two kings, legal or not. A pair
// is 64 times the white king's square plus the black king's.
const kingPairs = 64 * 64

// withKings returns the position of a layout's men and a pair of kings.
func withKings(men []game.Man, turn game.Color, pair int) (game.Position, error) {
	all := append(make([]game.Man, 0, game.MaxMen),
		game.Man{Color: game.White, Kind: game.King, Square: game.Square(pair / 64)},
		game.Man{Color: game.Black, Kind: game.King, Square: game.Square(pair % 64)})
	return game.NewPosition(turn, append(all, men...)...)
}
