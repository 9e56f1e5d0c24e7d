package report

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

// A Census counts one ending, by the side to move.
type Census struct {
	harness.Rules
	Material string `json:"material"`
	White    Side   `json:"white"`
	Black    Side   `json:"black"`
	Proved   bool   `json:"proved,omitempty"`

	// Unread are the files in the folder of tables that are not Crosscheck's, and that
	// the proof is not about.
	Unread []string `json:"unread,omitempty"`

	material game.Material
}

// A Side counts the positions in which one side is to move, by its result.
type Side struct {
	Win       int64    `json:"win"`
	Draw      int64    `json:"draw"`
	Loss      int64    `json:"loss"`
	Longest   int      `json:"longest"`
	FEN       string   `json:"fen,omitempty"`
	Histogram []Bucket `json:"histogram,omitempty"`

	*Zeroing // nil unless [AddDTZ] has added it
}

// A Bucket counts the positions at one distance from the end.
type Bucket struct {
	Plies int   `json:"plies"`
	Win   int64 `json:"win"`
	Loss  int64 `json:"loss"`
}

// Brief returns r with its counts and longest distances only.
func (r Census) Brief() Census {
	r.White, r.Black = r.White.brief(), r.Black.brief()
	return r
}

func (s Side) brief() Side {
	s.FEN, s.Histogram = "", nil
	if z := s.Zeroing; z != nil {
		s.Zeroing = &Zeroing{CursedWin: z.CursedWin, BlessedLoss: z.BlessedLoss, LongestDTZ: z.LongestDTZ}
	}
	return s
}

// ParseMaterials reads the names of endings whose men the rules have.
func ParseMaterials(rules *game.Rules, names []string) ([]game.Material, error) {
	var materials []game.Material
	for _, name := range names {
		m, err := game.ParseMaterial(name)
		if err != nil {
			return nil, err
		}
		if err := rules.ValidateMaterial(m); err != nil {
			return nil, err
		}
		materials = append(materials, m)
	}
	return materials, nil
}

// TakeCensus builds materials with tables, which must be for rules, and reports on each
// once, in the order given.
func TakeCensus(ctx context.Context, rules *game.Rules, tables *solver.Tables, materials []game.Material) ([]Census, error) {
	built := map[game.Material]Census{}
	err := tables.Build(ctx, materials, func(m game.Material, t *retro.Table) {
		built[m] = Census{
			Rules: Label(rules), Material: m.String(), material: m,
			White: newSide(rules, t.Summary(game.White)), Black: newSide(rules, t.Summary(game.Black)),
		}
	})
	if err != nil {
		return nil, err
	}
	var reports []Census
	for _, m := range materials {
		if report, ok := built[m]; ok {
			reports = append(reports, report)
			delete(built, m)
		}
	}
	return reports, nil
}

// ProveCensus has the table checker prove the endings of some reports, which also holds
// their counts to its own, and marks them as proved.
func ProveCensus(ctx context.Context, tables *solver.Tables, reports []Census, progress func(done, total int)) error {
	materials := make([]game.Material, len(reports))
	for i, r := range reports {
		materials[i] = r.material
	}
	if err := tables.ProveAll(ctx, materials, progress); err != nil {
		return err
	}
	unread, err := tables.ForeignFiles()
	for i := range reports {
		reports[i].Proved, reports[i].Unread = true, unread
	}
	return err
}

func newSide(rules *game.Rules, s retro.Summary) Side {
	side := Side{Win: s.Wins, Draw: s.Draws, Loss: s.Losses, Longest: s.Longest}
	if len(s.Histogram) > 0 {
		side.FEN = rules.FEN(s.Deepest)
	}
	for _, b := range s.Histogram {
		side.Histogram = append(side.Histogram, Bucket{Plies: b.Plies, Win: b.Wins, Loss: b.Losses})
	}
	return side
}
