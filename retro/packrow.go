package retro

import (
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A packed row is a stream: two states, which take the tokens in turn; the bits that
// lead from each state to the next; and for each shared symbol, which member it is.

// start readies the guesser for a row, whose captures l looks up.
func (r *guesser) start(m *model, l *lookahead, s *setup, legal *row) error {
	s.legal(legal, m.turn)
	var sheet game.BitSheet
	err := l.captures(&sheet, s, m.turn, legal)
	m.spell(&r.captures, &sheet)
	r.legal, r.draw = legal, eachLane*lanes(m.symbolOf[drawGrade])
	r.seen[0] = r.draw // the first strip is its own neighbour
	return err
}

// A rowPacker is one thread's means of packing rows.
type rowPacker struct {
	lookahead
	guesser guesser
	legal   row
	sheet   game.BitSheet
	symbols symbolRow
	events  []event
	fields  []field

	stream, block []byte
}

// describe sets events to those of a row.
func (p *rowPacker) describe(m *model, s *setup) error {
	if err := p.own.unpack(&p.sheet, m.turn, p.own.find(s)); err != nil {
		return err
	}
	if err := p.guesser.start(m, &p.lookahead, s, &p.legal); err != nil {
		return err
	}
	m.spell(&p.symbols, &p.sheet)
	p.events = p.events[:0]
	var g guess
	for i := range strips {
		strip := &strips[i]
		if !p.guesser.guess(&g, strip) {
			continue
		}
		symbols := p.symbols[strip.at]
		symbols = g.likely.orElse(symbols, laneFlags[uint8(p.legal[strip.at/8]>>(strip.at%8*8))])
		tokens := g.tokens(symbols)
		for shift := 0; shift < 64; shift += 16 {
			p.events = append(p.events, newEvent(g.even>>shift, token(tokens>>shift)), newEvent(g.odd>>shift, token(tokens>>shift>>8)))
		}
		p.guesser.see(&g, strip, symbols)
	}
	return nil
}

// appendRow appends the stream of the row that was last described.
func (p *rowPacker) appendRow(data []byte, m *model, encodings *[modelCodes]encoding) []byte {
	fields := p.fields[:0]
	m.eachShared(&p.symbols, &p.legal, func(k kings, members []grade) {
		member := slices.Index(members, gradeOf(p.sheet.Value(k[game.White], k[game.Black])))
		fields = append(fields, field{uint16(max(member, 0)), uint16(bits.Len(uint(len(members) - 1)))})
	})
	slices.Reverse(fields)
	var state, other uint16
	for _, e := range slices.Backward(p.events) {
		fields, state = encodings[m.codeOf[e.situation()]%modelCodes].prepend(fields, e.token(), state)
		state, other = other, state
	}
	p.fields = append(fields, field{state, stateBits}, field{other, stateBits})
	return appendFields(data, p.fields)
}

// decodeRow fills an empty record from a stream, and reports whether that ends as it
// should. The guesser must have been started.
func (m *model) decodeRow(r record, guesser *guesser, data []byte) bool {
	var in stream
	copy(in.data[:], data)
	var symbols symbolRow
	var g guess
	current := [2]uint{in.read(stateBits), in.read(stateBits)}
	for i := range strips {
		if strip := &strips[i]; guesser.guess(&g, strip) {
			found := g.symbols(m.readTokens(&in, &current, g.even, g.odd))
			symbols[strip.at%rowBytes] = found
			guesser.see(&g, strip, found)
		}
	}
	m.fill(r, &symbols, guesser.legal)
	m.eachShared(&symbols, guesser.legal, func(k kings, members []grade) {
		member := members[min(int(in.read(bits.Len(uint(len(members)-1)))), len(members)-1)]
		for plane := range m.planesOf(member.planes() ^ members[0].planes()).all {
			r.planes[plane][k[game.White]] ^= 1 << k[game.Black]
		}
	})
	return current == [2]uint{} && int(in.bit+7)/8 == len(data)
}

// readTokens reads those of a strip, whose lanes are in some situations.
func (m *model) readTokens(in *stream, current *[2]uint, even, odd uint64) (tokens lanes) {
	follow := func(situation uint64, state uint) (lanes, uint) {
		t := &m.codes[m.codeOf[situation%situations]%modelCodes][state%states]
		state = uint(t.base) + in.read(int(t.width%16))
		if t.token == escape {
			return lanes(in.read(8)), state
		}
		return lanes(t.token), state
	}
	first, second := current[0], current[1]
	for range 4 {
		var a, b lanes
		a, first = follow(even, first)
		b, second = follow(odd, second)
		tokens, even, odd = tokens>>16|a<<48|b<<56, even>>16, odd>>16
	}
	current[0], current[1] = first, second
	return tokens
}
