package explorer

import (
	"cmp"
	"context"
	"html/template"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/form"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A game is a position as pages show it: a picture that links to its page.
type game struct {
	Ruleset  string `json:"ruleset"`
	Position string `json:"position"`
}

func gameOf(s *solver.Solver, p solver.Position) game { return game{s.Info().Name, p.String()} }

func (g game) URL() string { return g.Link("/position") }

// Link returns the address of another page about the game.
func (g game) Link(path string, pairs ...string) string {
	return link(path, append([]string{"ruleset", g.Ruleset, "game", g.Position}, pairs...)...)
}

// Label is the spelling, cut to a length that fits a heading.
func (g game) Label() string { return clip(g.Position, 120) }

// pictureLimits are small, since a page has many pictures and a game without one is written out.
var pictureLimits = input.Limits{Work: 30_000}

// picture draws a game to fit a box. It returns nothing if the game is best written out, as any
// text that is no game is.
func (e *Explorer) picture(g game, width, height, factor float64) template.HTML {
	r, err := e.rulesets.Lookup(g.Ruleset)
	if _, pictured := r.(solver.Pictured); err != nil || !pictured {
		return ""
	}
	ctx, s := context.Background(), solver.New(r, pictureLimits)
	p, err := s.Parse(ctx, g.Position)
	if err != nil {
		return ""
	}
	var drawn draw.Picture
	if s.Budget().Run(ctx, func() { drawn = draw.Position(r, p) }) != nil || !drawn.Pictorial() {
		return ""
	}
	return svg(drawn.Figure().Within(width, height, factor))
}

// svg marks a figure as safe: it has escaped its own text.
func svg(f draw.Figure) template.HTML { return template.HTML(f.SVG()) }

func clip(text string, n int) string {
	for i := range text {
		if n == 0 {
			return text[:i] + "…"
		}
		n--
	}
	return text
}

// An excerpt is the start of a text, which opens to show all of it.
type excerpt struct{ Start, Whole string }

func excerptOf(text string, n int) excerpt { return excerpt{clip(text, n), text} }

// A player is a side of a ruleset.
type player struct {
	Letter, Name, Class string
	Tile                template.HTML // on a board
}

var playerNames = map[string]string{"L": "Left", "C": "Center", "R": "Right"}

func playersOf(r solver.Ruleset) []player {
	info := r.Info()
	players := make([]player, info.Players)
	for i := range players {
		p := &players[i]
		p.Letter, p.Class = info.Letter(solver.Player(i)), colourClass(info.Players, i)
		p.Name = playerNames[p.Letter]
		if p.Name == "" || info.Names != "" {
			p.Name = "Player " + p.Letter
		}
		if rules, ok := r.(solver.BoardGame); ok {
			if key, ok := draw.Key(info, rules, i); ok {
				p.Tile = svg(key.Scaled(0.5))
			}
		}
	}
	return players
}

// A start is what happens when a player starts.
type start struct {
	Starter player
	Result  string
}

// startsOf reads out an outcome class, if its convention names a winner or nobody for each starter.
func startsOf(info solver.Info, players []player, c solver.Convention, outcome string) []start {
	if traits := c.Traits(); !traits.ByStarter || traits.Deciders {
		return nil
	}
	starts := make([]start, len(players))
	for i, starter := range players {
		ending := c.Ending(info, solver.Outcome(outcome), solver.Player(i))
		starts[i] = start{starter, resultOf(info, players, c, ending)}
	}
	return starts
}

// resultOf puts an ending in words.
func resultOf(info solver.Info, players []player, c solver.Convention, ending solver.Ending) string {
	if ending.Winner != solver.Nobody {
		return players[ending.Winner].Name + " wins"
	}
	if ending.Decider != solver.Nobody {
		return players[ending.Decider].Name + " decides"
	}
	if !c.Traits().SafeLists {
		return draw.Verdict(info, c, ending)
	}
	var safe []string
	for i, p := range players {
		if ending.Wins(solver.Player(i)) {
			safe = append(safe, p.Name)
		}
	}
	if len(safe) == 0 {
		return "nobody is safe"
	}
	return english.WordSeries(safe, "and") + english.PluralWord(len(safe), " is safe", " are safe")
}

func colourClass(players, player int) string { return "c" + string(draw.PlayerColour(players, player)) }

// outcomeHTML sets an outcome class, or a winner, with each player's letter in his colour.
// An empty convention is the ruleset's default.
func (e *Explorer) outcomeHTML(ruleset string, convention solver.Convention, outcome string) template.HTML {
	names := form.PlayerNames(3)
	if r, err := e.rulesets.Lookup(ruleset); err == nil {
		info := r.Info()
		names = form.PlayerNames(info.Players)
		if convention == "" || convention == info.Convention {
			names = info.Letters()
		}
	}
	if convention.Traits().Numeric || len(outcome) > form.MaxPlayers || strings.Trim(outcome, names+"NPQlcr,/-") != "" {
		return template.HTML("<code>" + template.HTMLEscapeString(outcome) + "</code>")
	}
	html := `<span class="outcome">`
	for _, letter := range strings.Split(outcome, "") {
		class := "nobody"
		if player := strings.Index(names, letter); player >= 0 {
			class = colourClass(len(names), player)
		} else if letter == "," {
			class = "comma"
		} else if letter == "/" { // between the lists of safe players
			class = "stroke"
		}
		html += `<b class="` + class + `">` + template.HTMLEscapeString(letter) + "</b>"
	}
	return template.HTML(html + "</span>")
}

// orNull makes the empty string a JSON null.
func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func orEmpty(text *string) string { return *cmp.Or(text, new("")) }
