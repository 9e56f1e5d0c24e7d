package compare

import (
	"context"
	"embed"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
)

//go:embed page
var pageFiles embed.FS

// ownHead matches the part of page.html that every version has had.
var ownHead = regexp.MustCompile(`\n<link rel="icon" href="data:,">\r?\n<title>K\w*vK\w*: from `)

// IsPage reports whether a file starts like one that [Report.WritePage] has written.
func IsPage(file io.Reader) bool {
	head, err := io.ReadAll(io.LimitReader(file, 1<<10))
	return err == nil && ownHead.Match(head)
}

// A page is what page.html shows. Everything from a user passes through
// html/template, and the scripts set only text, so names stay text.
type page struct {
	Material      string
	Men           int
	Labels        [2]string
	Legal, Change []count
	Histograms    [2]histogram
	Definitions   [2]string
	Style         template.CSS
	Script        template.JS
	Data          pageData
}

// pageData is what the scripts read.
type pageData struct {
	Rules    [2]pageRules  `json:"rules"`
	Examples []pageExample `json:"examples"`
	Man      string        `json:"man,omitempty"` // the third one's letter, for three men only
}

type pageRules struct {
	Label  string               `json:"label"`
	Pieces map[string]pagePiece `json:"pieces"`
	Atlas  *atlas               `json:"atlas,omitempty"` // for three men only
}

type pageExample struct {
	Title string      `json:"title"`
	FEN   string      `json:"fen"`
	Lines [2]pageLine `json:"lines"`
}

type pageLine struct {
	Value pageValue  `json:"value"`
	Note  string     `json:"note"`
	Moves []pageMove `json:"moves"`
}

type pageValue struct {
	Winner *game.Color `json:"winner"` // nil for a draw
	Plies  int         `json:"plies"`
}

func (p Play) pageValue() pageValue {
	winners := [...]*game.Color{WhiteWins: new(game.White), Draw: nil, BlackWins: new(game.Black)}
	return pageValue{winners[p.outcome], p.Plies}
}

type pageMove struct {
	SAN  string      `json:"san"`
	From game.Square `json:"from"`
	To   game.Square `json:"to"`
	FEN  string      `json:"fen"` // after the move
}

// WritePage writes the report as one web page that needs no other file.
func (r *Report) WritePage(ctx context.Context, w io.Writer) error {
	p := page{Material: r.Material, Men: r.material.Len(), Labels: r.labels(), Legal: r.legalCounts(), Change: r.changeCounts()}
	if len(r.Changes) > 1 {
		p.Change = slices.Insert(p.Change, 0, count{harness.Number(r.Changed), "results change in all"})
	}
	p.Data.Examples = r.pageExamples()
	p.Histograms = r.histograms()
	for i, e := range r.endings {
		p.Definitions[i] = e.rules.Definition()
		p.Data.Rules[i] = pageRules{Label: p.Labels[i], Pieces: pagePieces(e.rules, r.material)}
		if men := positions.OtherMen(r.material); len(men) == 1 {
			a, err := e.atlas(ctx, men[0])
			if err != nil {
				return err
			}
			p.Data.Man, p.Data.Rules[i].Atlas = letterOf(men[0]), a
		}
	}
	return p.write(w)
}

func (r *Report) pageExamples() []pageExample {
	examples := []pageExample{}
	for _, change := range r.Changes {
		for _, e := range change.examples() {
			example := pageExample{Title: e.title, FEN: e.FEN}
			for i, play := range []Play{e.A, e.B} {
				line := pageLine{Value: play.pageValue(), Note: play.Why, Moves: []pageMove{}}
				for _, c := range play.choices {
					line.Moves = append(line.Moves, pageMove{c.SAN, c.Move.From, c.Move.To, r.endings[i].rules.FEN(c.Next)})
				}
				example.Lines[i] = line
			}
			examples = append(examples, example)
		}
	}
	return examples
}

func (p page) write(w io.Writer) error {
	style, err := joinPageFiles("page.css")
	if err != nil {
		return err
	}
	script, err := joinPageFiles("position.js", "board.js", "player.js", "copy.js",
		"atlas.js", "map.js", "differences.js", "address.js", "explorer.js", "main.js")
	if err != nil {
		return err
	}
	p.Style, p.Script = template.CSS(style), template.JS(script)
	t, err := template.ParseFS(pageFiles, "page/page.html", "page/men.svg")
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

func joinPageFiles(names ...string) (string, error) {
	var joined strings.Builder
	for _, name := range names {
		text, err := pageFiles.ReadFile("page/" + name)
		if err != nil {
			return "", err
		}
		joined.Write(text)
	}
	return joined.String(), nil
}
