package retro

import (
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A packed row is a stream. It has four states, which take the tokens in turn. For each
// strip it has the bits that lead to the next states, first for the even lanes and then
// for the odd, and then the escaped tokens. Last, it says which member each shared
// symbol is.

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
	events  [][8]event // by strip: those of the even lanes, and then of the odd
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
		var events [8]event
		for i := range 4 {
			events[i], events[i+4] = newEvent(g.even>>(16*i), token(tokens>>(16*i))), newEvent(g.odd>>(16*i), token(tokens>>(16*i+8)))
		}
		p.events = append(p.events, events)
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
	var current [4]uint16
	for strip := len(p.events) - 1; strip >= 0; strip-- {
		var steps [8]field
		var escaped lanes
		for i := 7; i >= 0; i-- {
			event := p.events[strip][i]
			e, t := &encodings[m.codeOf[event.situation()]%modelCodes], event.token()
			if e.shares[t] == 0 {
				escaped, t = escaped|lanes(t)<<(i%4*16+i/4*8), escape
			}
			current[i%4], steps[7-i] = e.stateBefore(t, current[i%4])
		}
		for ; escaped != 0; escaped <<= 8 {
			if t := escaped >> 56; t != 0 {
				fields = append(fields, field{uint16(t), 8})
			}
		}
		fields = append(fields, steps[:]...)
	}
	for _, state := range slices.Backward(current[:]) {
		fields = append(fields, field{state, stateBits})
	}
	p.fields = fields
	return appendFields(data, fields)
}

// decodeRow fills an empty record from a stream, and reports whether that ends as it
// should. The guesser must have been started.
func (m *model) decodeRow(r record, guesser *guesser, data []byte) bool {
	var in stream
	copy(in.data[:], data)
	var symbols symbolRow
	var g guess
	var current [4]uint16
	for i := range current {
		current[i] = uint16(in.read(stateBits))
	}
	for i := range strips {
		if strip := &strips[i]; guesser.guess(&g, strip) {
			tokens := m.readTokens(&in, &current, g.even) | m.readTokens(&in, &current, g.odd)<<8
			for escaped := tokens &^ (tokens >> 1) & (eachLane * lanes(escape)); escaped != 0; escaped &= escaped - 1 {
				tokens ^= lanes(token(in.read(8))^escape) << (bits.TrailingZeros64(uint64(escaped)) &^ 7)
			}
			found := g.symbols(tokens)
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
	return current == [4]uint16{} && int(in.bit+7)/8 == len(data)
}

// readTokens reads one for each of four situations, and returns them in the even lanes.
func (m *model) readTokens(in *stream, current *[4]uint16, situation uint64) lanes {
	lookUp := func(i int) transition {
		return m.codes[m.codeOf[situation>>(16*i)%situations]%modelCodes][current[i]%states]
	}
	a, b, c, d := lookUp(0), lookUp(1), lookUp(2), lookUp(3)
	next := in.peek()
	current[0], next = a.follow(next)
	current[1], next = b.follow(next)
	current[2], next = c.follow(next)
	current[3], _ = d.follow(next)
	in.bit += uint(uint8(a + b + c + d))
	return lanes(a.token()) | lanes(b.token())<<16 | lanes(c.token())<<32 | lanes(d.token())<<48
}
