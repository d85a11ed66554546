package explorer

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/input"
)

// A playPage is a game in progress. Its address holds the moves so far, so the server keeps nothing.
type playPage struct {
	game                         // what is left
	Board      string            `json:"board"` // the position that play began from
	Convention solver.Convention `json:"convention"`
	You        string            `json:"you"`
	Starter    string            `json:"starter"`
	Turns      []turn            `json:"turns"`
	Offers     []offer           `json:"offers"`
	Over       bool              `json:"over"`
	Winner     string            `json:"winner"` // under perfect play from here on
	// PlayedAs is the convention of every result: Convention itself, unless that only sorts games into classes.
	PlayedAs solver.Convention `json:"played_as"`
	Out      []string          `json:"out"` // the players who have left, under elimination

	Hints    bool     `json:"-"`
	Players  []player `json:"-"`
	Forecast string   `json:"-"`
	Setup    setup    `json:"-"`
	// History is the turns, with one in its place for each player who has left.
	History []turn `json:"-"`
	// Roomy is set if the picture scrolls on a phone, where its buttons would else be too small.
	Roomy bool `json:"-"`
	// Choices are the offers that begin with the cells picked so far.
	Choices []offer `json:"-"`
	// A move is made by one Direct click, or Stepwise by a click on each cell, or else only
	// from the list. Picked names the cells clicked so far.
	Direct   bool   `json:"-"`
	Stepwise bool   `json:"-"`
	Picked   string `json:"-"`
	// Figure is the board. A game that is played by name has its Parts instead.
	Figure template.HTML   `json:"-"`
	Parts  []template.HTML `json:"-"`
	match  *match
}

type turn struct {
	Player string `json:"player"`
	Tile   int    `json:"tile"` // the move's number
	Move   string `json:"move"` // and its name
	Left   string `json:"-"`    // what it left, in a game that is played by name
}

// An offer is a move open to the player whose turn it is.
type offer struct {
	Tile   int    `json:"tile"`
	To     string `json:"to"`
	Winner string `json:"winner"`
	Best   bool   `json:"best"`
	URL    string `json:"url"`
	Move   string `json:"move"`

	Result string        `json:"-"`
	Leaves string        `json:"-"` // To, but on graphs with the vertices numbered as they are drawn
	Laid   template.HTML `json:"-"` // the move on its board or graph
	move   numberedMove
}

func (*playPage) Title() string { return "Play" }

func (e *Explorer) play(r *request, s *solver.Solver) (page, error) {
	choice, err := setupOf(r, s.Ruleset())
	if err != nil {
		return stalledPlayOf(r, choice), err
	}
	var p *playPage
	err = input.Catch(func() (err error) {
		p, err = playOn(r, s, choice)
		return err
	})
	if err != nil {
		return stalledPlayOf(r, choice), err
	}
	return p, nil
}

// playOn replays a request's moves, and then the opponents move until it is the reader's turn.
func playOn(r *request, s *solver.Solver, choice setup) (*playPage, error) {
	m, err := newMatch(r, s, choice)
	if err != nil {
		return nil, err
	}
	if r.Get("starter") != "" && m.starter != choice.starter {
		return nil, input.Errorf("it is %s's turn in this position, so %s cannot start", choice.Players[m.starter].Letter, choice.Starter())
	}
	choice.starter = m.starter
	if err := m.replay(r, r.Get("moves")); err != nil {
		return nil, err
	}
	ending, moves, err := m.answer(r)
	if err != nil {
		return nil, err
	}
	position, err := m.position(r)
	if err != nil {
		return nil, err
	}
	p := &playPage{
		game: gameOf(s, position), Convention: choice.Convention, PlayedAs: m.rule, You: choice.You(), Starter: choice.Starter(),
		Turns: []turn{}, Offers: []offer{}, Out: []string{}, Over: len(moves) == 0, Winner: ending.Text,
		Hints: r.Get("hints") != "", Players: choice.Players, Setup: choice, match: m,
	}
	p.Forecast = p.tell(ending)
	p.Setup.By = ""
	switch a := m.arena.(type) {
	case *boardArena:
		p.list(a.parameter(a.start), moves)
		err = p.drawBoard(r, a)
	case *graphArena:
		p.list(a.start, moves)
		p.drawGraphs(a)
	case *namedArena:
		p.Setup.By = byName
		p.list(a.start.String(), moves)
		err = s.Budget().Run(r, func() { p.drawParts(position) })
	}
	return p, err
}

// list adds the position that play began from, the moves made, and those on offer.
func (p *playPage) list(start string, moves []numberedMove) {
	m := p.match
	p.Board, p.Setup.Board = start, start
	for i, move := range m.played {
		p.listDepartures(i)
		made := turn{Player: p.Players[move.player].Letter, Tile: move.number, Move: move.name}
		if p.Setup.By == byName {
			made.Left = move.to.String()
		}
		p.Turns, p.History = append(p.Turns, made), append(p.History, made)
	}
	p.listDepartures(len(m.played))
	for _, move := range moves {
		judged := move.result
		p.Offers = append(p.Offers, offer{
			Tile: move.number, To: judged.To.String(), Winner: judged.Winner, Best: judged.Best, Move: move.name, move: move,
			URL: p.address(append(slices.Clip(m.played), move), p.Hints), Leaves: judged.To.String(),
			Result: resultOf(m.solver.Info(), p.Players, m.rule, m.endingAfter(move)),
		})
	}
	p.Choices = p.Offers
}

// listDepartures adds the players who left after so many moves.
func (p *playPage) listDepartures(moves int) {
	for i, player := range p.match.out {
		if p.match.outAfter[i] == moves {
			letter := p.Players[player].Letter
			p.Out, p.History = append(p.Out, letter), append(p.History, turn{Player: letter})
		}
	}
}

// maxParts is the number of parts that are drawn one by one.
const maxParts = 64

func partBox(parts int) (width, height float64) {
	if parts > 1 {
		return 280, 240
	}
	return 600, 360
}

func (p *playPage) drawParts(position solver.Position) {
	s := p.match.solver
	parts := namedParts(s, position)
	if len(parts) < 2 || len(parts) > maxParts {
		parts = []solver.Position{position}
	}
	var figures []draw.Figure
	for _, part := range parts {
		figures = append(figures, draw.Position(s.Ruleset(), part).Numbered().Figure())
	}
	width, height := partBox(len(parts))
	p.Parts = atOneScale(figures, width, height)
}

// atOneScale fits each figure to a box, and draws none larger than another unless its labels need it.
func atOneScale(figures []draw.Figure, width, height float64) (drawn []template.HTML) {
	scale := 2.4
	if len(figures) > 1 {
		scale = 1.6
	}
	for _, f := range figures {
		scale = min(scale, width/f.Width, height/f.Height)
	}
	for _, f := range figures {
		drawn = append(drawn, svg(f.Within(width, height, scale)))
	}
	return drawn
}

const (
	// leastTarget is the width in pixels of the smallest button, and phoneWidth that of a picture on a phone.
	leastTarget = 32
	phoneWidth  = 330
)

// touchable fits a picture with buttons to a box, unless they would then be too small for a finger.
func (p *playPage) touchable(f draw.Figure, width, height float64) template.HTML {
	const least, most = leastTarget / (2 * draw.TargetRadius), 3.6
	if f.Width*least > phoneWidth {
		p.Roomy = true
		return svg(f.Scaled(least))
	}
	return svg(f.Scaled(max(least, min(most, width/f.Width, height/f.Height))))
}

func (p *playPage) address(played []numberedMove, hints bool, pairs ...string) string {
	numbers := make([]string, len(played))
	for i, move := range played {
		numbers[i] = strconv.Itoa(move.number)
	}
	all := []string{
		"ruleset", p.Ruleset, "board", p.Board, "by", p.Setup.By, "convention", p.Setup.asked,
		"you", p.You, "starter", p.Starter, "moves", strings.Join(numbers, "."),
	}
	if hints {
		all = append(all, "hints", "1")
	}
	return link("/play", append(all, pairs...)...)
}

// Player returns the player with a letter.
func (p *playPage) Player(letter string) player {
	return p.Players[slices.IndexFunc(p.Players, func(candidate player) bool { return candidate.Letter == letter })]
}

// Pictured reports whether the choices are shown as pictures. Plain clicks on a board need none.
func (p *playPage) Pictured() bool {
	return len(p.Choices) <= maxMoves && !p.Direct
}

// Here is the address of the game as it stands, with no cell picked.
func (p *playPage) Here() string { return p.address(p.match.played, p.Hints) }

// OtherHints is the address of the game with hints switched.
func (p *playPage) OtherHints() string { return p.address(p.match.played, !p.Hints, "pick", p.Picked) }

// Undo is the address of the game before the reader's last move, or nothing if he has made none.
func (p *playPage) Undo() string {
	for i, move := range slices.Backward(p.match.played) {
		if move.player == p.match.you {
			return p.address(p.match.played[:i], p.Hints)
		}
	}
	return ""
}

// Remainder is the address of the page of what is left.
func (p *playPage) Remainder() string {
	return p.Link("/position", "convention", p.Setup.asked)
}
