package compare

import (
	"context"
	"embed"
	"html/template"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

//go:embed page
var pageFiles embed.FS

// A page is what page.html shows. Everything from a user passes through
// html/template, and the scripts set only text, so names stay text.
type page struct {
	Material      string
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
	Labels   [2]string     `json:"labels"`
	Examples []pageExample `json:"examples"`

	// For three men only: the third one's letter, and an atlas for each rules.
	Man     string  `json:"man,omitempty"`
	Atlases []atlas `json:"atlases,omitempty"`
}

type pageExample struct {
	Title string      `json:"title"`
	FEN   string      `json:"fen"`
	Lines [2]pageLine `json:"lines"`
}

type pageLine struct {
	Verdict string     `json:"verdict"`
	Note    string     `json:"note"`
	Moves   []pageMove `json:"moves"`
}

type pageMove struct {
	SAN  string      `json:"san"`
	From game.Square `json:"from"`
	To   game.Square `json:"to"`
	FEN  string      `json:"fen"` // after the move
}

// WritePage writes the report as one web page that needs no other file.
func (r *Report) WritePage(ctx context.Context, w io.Writer) error {
	p := page{Material: r.Material, Labels: r.labels(), Legal: r.legalCounts(), Change: r.changeCounts()}
	p.Data.Labels, p.Data.Examples = p.Labels, r.pageExamples()
	p.Histograms = r.histograms()
	for i, e := range r.endings {
		p.Definitions[i] = e.rules.Definition()
		if men := otherMen(r.material); len(men) == 1 {
			a, err := e.atlas(ctx, men[0])
			if err != nil {
				return err
			}
			p.Data.Man, p.Data.Atlases = letterOf(men[0]), append(p.Data.Atlases, a)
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
				line := pageLine{Verdict: play.verdict(), Note: play.Why, Moves: []pageMove{}}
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
	script, err := joinPageFiles("board.js", "player.js", "atlas.js", "explorer.js", "main.js")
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
