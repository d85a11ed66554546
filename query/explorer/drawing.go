package explorer

import (
	"cmp"
	"html/template"
	"io"
	"net/http"
	"path"
	"strconv"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A drawingPage is what cgtdb draw makes of one game.
type drawingPage struct {
	game
	View   string  `json:"view"`
	Player *string `json:"player"`
	Depth  *int    `json:"depth"`
	Text   string  `json:"text"`
	SVG    string  `json:"svg"`
	TikZ   string  `json:"tikz"`

	Figure     template.HTML `json:"-"`
	Players    []player      `json:"-"`
	Convention string        `json:"-"` // if one was asked for
	Formless   bool          `json:"-"`
	// PastTeX is set if the TikZ shows less than the figure.
	PastTeX bool `json:"-"`
	// Wide is set if the figure would not stay readable when shrunk to fit a phone.
	Wide bool `json:"-"`
}

const maxDrawnDepth = 100

func (p *drawingPage) Title() string { return "Drawing of " + p.Label() }

// drawing draws a game. On the page itself, the nodes of a tree lead to their pages.
func (e *Explorer) drawing(r *request, s *solver.Solver) (page, error) {
	linked := r.path == "/drawing"
	asked, err := r.convention(s.Ruleset())
	if err != nil {
		return nil, err
	}
	position, err := s.ParseUnder(r, r.Get("game"), asked)
	if err != nil {
		return nil, err
	}
	p := &drawingPage{game: gameOf(s, position), View: cmp.Or(r.Get("view"), "position"), Players: playersOf(s.Ruleset())}
	hasNoValue := asked != "" && !asked.HasForms(s.Info().Players)
	p.Convention, p.Formless = string(asked), s.Info().Formless || hasNoValue
	options := draw.TreeOptions{Convention: asked}
	options.Depth, err = r.number("depth", 0, 1, maxDrawnDepth)
	if err != nil {
		return p, err
	}
	if options.Depth > 0 {
		p.Depth = &options.Depth
	}
	if linked {
		options.Href = func(spelling string) string {
			return game{p.Ruleset, spelling}.Link("/position", "convention", p.Convention)
		}
	}
	player := solver.Nobody
	if name := r.Get("player"); name != "" {
		player, err = s.Info().ParsePlayer(name)
		if err != nil {
			return p, err
		}
		p.Player = &p.Players[player].Letter
	}
	var drawing draw.Drawing
	switch {
	case p.View == "position":
		drawing, err = draw.Game(r, s, position)
	case p.View == "tree" && player == solver.Nobody:
		drawing, err = draw.GameTree(r, s, position, options)
	case p.View == "tree":
		drawing, err = draw.PartialTree(r, s, position, player, options)
	case p.View == "thermograph" && hasNoValue:
		return p, input.Errorf("a thermograph is that of a value, and under the convention %s a game has none", asked)
	case p.View == "thermograph":
		drawing, err = draw.Thermograph(r, s, position, player)
	default:
		return p, input.Errorf("unknown view %.40q: the views are position, tree and thermograph", p.View)
	}
	if err != nil {
		return p, err
	}
	figure := drawing.Figure()
	if linked {
		p.show(figure)
	} else {
		p.Text, p.SVG, p.TikZ = drawing.Text(), figure.SVG(), figure.TikZ()
	}
	return p, nil
}

// show enlarges a figure that has room. One that would be too small to read on a phone scrolls there instead.
func (p *drawingPage) show(figure draw.Figure) {
	p.PastTeX = !figure.FitsTeX()
	p.Wide = figure.Width > 420 && p.View != "thermograph"
	most := 1.6
	switch {
	case p.Wide:
		most = 1.25
	case p.View == "position":
		most = 2.8
	}
	p.Figure = svg(figure.Scaled(max(1, min(1100/figure.Width, 640/figure.Height, most))))
}

func (e *Explorer) drawingFile(w http.ResponseWriter, r *request) error {
	drawn, err := e.solving(e.config.Limits, e.drawing)(r)
	if err != nil {
		return err
	}
	p := drawn.(*drawingPage)
	content, kind := p.SVG, "image/svg+xml"
	if path.Ext(r.path) == ".tex" {
		content, kind = p.TikZ, "application/x-tex"
	}
	attach(w, p.View+path.Ext(r.path), kind)
	_, _ = io.WriteString(w, content) // the reader has gone
	return nil
}

func attach(w http.ResponseWriter, name, kind string) {
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}

// Is reports whether the page shows a view for a player, who may be empty.
func (p *drawingPage) Is(view, player string) bool {
	return p.View == view && orEmpty(p.Player) == player
}

// File returns the address of the drawing as a file.
func (p *drawingPage) File(ending string) string {
	depth := ""
	if p.Depth != nil {
		depth = strconv.Itoa(*p.Depth)
	}
	return p.Link("/drawing"+ending, "view", p.View, "player", orEmpty(p.Player), "depth", depth, "convention", p.Convention)
}
