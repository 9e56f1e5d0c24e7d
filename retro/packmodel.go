package retro

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// modelCodes is how many codes a table has. The first is for illegal positions, and
// takes no bits.
const modelCodes = 32

// A model is what the rows of a packed table share, so that each can be read alone.
type model struct {
	turn game.Color // the side to move that is stored
	*alphabet
	codeOf [situations]uint8
	shares [modelCodes]shares
	codes  [modelCodes]code
}

// modelBytes is about how much memory a model takes.
const modelBytes = 208 << 10

func (m *model) encodings() *[modelCodes]encoding {
	encodings := new([modelCodes]encoding)
	for i := range encodings {
		encodings[i].init(&m.codes[i], &m.shares[i])
	}
	return encodings
}

// lastMember marks, in a stored model, the grade that ends a symbol.
const lastMember = grades

func (m *model) encode() []byte {
	data := slices.Concat([]byte{byte(m.turn)}, m.codeOf[:])
	data = must(binary.Append(data, order, m.shares))
	for _, group := range m.members {
		for i, g := range group {
			data = order.AppendUint16(data, uint16(g|lastMember*grade(flag(i == len(group)-1))))
		}
	}
	var packed bytes.Buffer
	w := must(flate.NewWriter(&packed, flate.BestCompression))
	must(w.Write(data)) // a buffer takes everything
	w.Close()
	return packed.Bytes()
}

var errBadModel = errors.New("its model is not whole")

func decodeModel(packed []byte) (*model, error) {
	const fixedBytes = 1 + situations + modelCodes*2*len(shares{})
	data := make([]byte, fixedBytes+2*int(grades))
	n, err := io.ReadFull(flate.NewReader(bytes.NewReader(packed)), data)
	if err != io.ErrUnexpectedEOF || n < fixedBytes || game.Color(data[0]) > game.Black {
		return nil, errBadModel
	}
	m := &model{turn: game.Color(data[0])}
	data = data[1+copy(m.codeOf[:], data[1:]) : n]
	for i := range m.codes {
		data = data[must(binary.Decode(data, order, m.shares[i][:])):]
		if !m.codes[i].init(&m.shares[i]) {
			return nil, errBadModel
		}
	}
	var members [][]grade
	var group []grade
	for ; len(data) >= 2; data = data[2:] {
		g := grade(order.Uint16(data))
		if group = append(group, g%grades); g&lastMember != 0 {
			members, group = append(members, group), nil
		}
		if !(g % grades).isValid() {
			return nil, errBadModel
		}
	}
	if len(members) > maxSymbols {
		return nil, errBadModel
	}
	m.alphabet = newAlphabet(members)
	return m, nil
}
