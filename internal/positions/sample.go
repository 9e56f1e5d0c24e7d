package positions

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// MaxSample is the most positions that a command should let its user ask for.
const MaxSample = 1_000_000

// SampleOptions say which positions to choose. The same options give the same positions.
type SampleOptions struct {
	Count int
	Seed  uint64

	// Wanted, if set, restricts the choice to the values that it accepts.
	Wanted func(game.Value) bool
	// Playable leaves out the positions in which the game is over.
	Playable bool
	// Telling gives over half of the sample to the positions that have a [Theme].
	Telling bool
}

// A Sampled is a legal position with its value in the table.
type Sampled struct {
	game.Position
	Value game.Value
	Theme Theme // why it was chosen; "" if only for its value
}

// SampleMemory returns about how many bytes a [Sample] of count positions takes.
func SampleMemory(m game.Material, count int) int64 {
	const perPosition, perLayout = 56, 112
	layouts := 2 << (6 * max(m.Len()-2, 0))
	return int64(count)*perPosition + int64(min(count, layouts))*perLayout
}

// Sample returns distinct positions of m in random order. There are fewer than
// options.Count only if the ending has no more that are wanted.
//
// A uniform choice would hold hardly any short or very long mate, so each result gets
// an equal share, and within it each distance. It reads the table a sheet at a time,
// and so does not need to visit the whole of a large ending.
func Sample(ctx context.Context, tables *retro.Tablebase, referee *oracle.Referee, m game.Material, options SampleOptions) ([]Sampled, error) {
	table, err := tables.Table(ctx, m)
	if err != nil {
		return nil, err
	}
	if options.Wanted == nil {
		options.Wanted = func(game.Value) bool { return true }
	}
	s := &sampler{
		ctx: ctx, tables: tables, referee: referee, material: m, options: options,
		summaries: [2]retro.Summary{table.Summary(game.White), table.Summary(game.Black)},
		random:    rand.New(rand.NewPCG(options.Seed, 0)),
		chosen:    make([]Sampled, 0, options.Count),
		index:     newSampleIndex(options.Count),
	}
	if options.Telling {
		s.addTelling()
	}
	s.spread(options.Count-len(s.chosen), options.Wanted, "")
	if s.err != nil {
		return nil, s.err
	}
	s.random.Shuffle(len(s.chosen), func(i, j int) { s.chosen[i], s.chosen[j] = s.chosen[j], s.chosen[i] })
	return s.chosen, nil
}

// A sampler is the state of one [Sample]. Its first error sticks, and makes every
// later sheet empty.
type sampler struct {
	ctx       context.Context
	tables    *retro.Tablebase
	referee   *oracle.Referee
	material  game.Material
	options   SampleOptions
	summaries [2]retro.Summary

	random *rand.Rand
	chosen []Sampled
	index  sampleIndex
	err    error
}

// add takes p into the sample, unless it is not wanted, not new, or one too many. After
// an error v means nothing, and it takes none.
func (s *sampler) add(p game.Position, v game.Value, theme Theme) bool {
	slot := s.index.slot(s.chosen, p)
	if s.err != nil || len(s.chosen) >= s.options.Count || *slot != 0 || !s.options.Wanted(v) ||
		s.options.Playable && v.Plies == 0 && len(s.referee.Moves(p)) == 0 {
		return false
	}
	s.chosen = append(s.chosen, Sampled{p, v, theme})
	*slot = int32(len(s.chosen))
	return true
}

func (s *sampler) read(sheet *game.BitSheet, at game.Layout) {
	if s.err = cmp.Or(s.err, s.ctx.Err()); s.err == nil {
		s.err = s.tables.ProbeSheet(s.ctx, sheet, at)
	}
	if s.err != nil {
		*sheet = game.BitSheet{}
	}
}

func (s *sampler) value(p game.Position) (v game.Value) {
	if s.err = cmp.Or(s.err, s.ctx.Err()); s.err == nil {
		v, s.err = s.tables.Probe(s.ctx, p)
	}
	return v
}

// place returns the position of a layout with the kings on a legal placement.
func (s *sampler) place(at game.Layout, k kings) game.Position {
	p, err := PlaceKings(at, k.white, k.black)
	if s.err == nil {
		s.err = err
	}
	return p
}
