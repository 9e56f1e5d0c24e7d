package construct

import (
	"fmt"
	"io"
	"strconv"

	"github.com/crosscheck/crosscheck/game"
)

const dimacsHeader = `c crosscheck attacks formula, version 1
c Satisfiable exactly if a board of the pieces %s has %d white and %d black men attacked.
c Square s, from 0 for a1 and 1 for b1 to 63 for h8, has four variables:
c 4s+1 white man, 4s+2 black man, 4s+3 slides like a rook, 4s+4 slides like a bishop.
c A man that slides both ways is a queen, and one that slides neither way a knight.
p cnf %d %d
`

// WriteDIMACS writes, for another SAT solver, a formula whose models are all the
// boards with the wanted counts. Its comments say how to read a model.
//
// The formula leaves out the arguments from symmetry that [Builder.Board] uses, so
// that its refutation does not rest on them.
func (b *Builder) WriteDIMACS(w io.Writer, want game.Attacked) error {
	if err := checkSigns(want); err != nil {
		return err
	}
	e := encode(b.kinds)
	if max(want.White, want.Black) > len(game.Board{}) {
		e.require() // the counters do not reach so far
	} else {
		for _, fact := range e.counts(want) {
			e.require(fact)
		}
	}

	var pieces []byte
	for _, k := range b.kinds {
		pieces = append(pieces, letterOf(white, k))
	}
	text := fmt.Appendf(nil, dimacsHeader, pieces, want.White, want.Black, e.variables, e.clauses)
	for _, l := range e.literals {
		if l == 0 {
			text = append(text, "0\n"...)
		} else {
			text = append(strconv.AppendInt(text, int64(l), 10), ' ')
		}
	}
	_, err := w.Write(text)
	return err
}
