package explorer

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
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

	Hints    bool     `json:"-"`
	Editable bool     `json:"-"`
	Players  []player `json:"-"`
	Forecast string   `json:"-"`
	Setup    *setup   `json:"-"`
	// Choices are the offers that begin with the cells picked so far.
	Choices []offer `json:"-"`
	// A move on a board is made by one Direct click, or Stepwise by a click on each cell, or on a
	// Strip by its picture. Picked names the cells clicked so far.
	Direct   bool   `json:"-"`
	Stepwise bool   `json:"-"`
	Strip    bool   `json:"-"`
	Picked   string `json:"-"`
	// Figure is the board. A game that is played by name has its Parts instead.
	Figure template.HTML   `json:"-"`
	Parts  []template.HTML `json:"-"`
	match  *match
	by     string
}

type turn struct {
	Player string `json:"player"`
	Tile   int    `json:"tile"` // the move's number
	Move   string `json:"move"` // and its name
	Left   game   `json:"-"`    // what it left, in a game that is played by name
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
	Laid   template.HTML `json:"-"` // the move on its board
	move   numberedMove
}

// A setup is the form that starts a game.
type setup struct {
	Ruleset, Board, By, You, Starter, Button string
	Plain                                    bool // its button is not what the reader wants next
	Players                                  []player
	Convention                               solver.Convention
	Conventions                              []solver.Convention
}

// setupOf returns nil if the ruleset cannot be played.
func setupOf(r solver.Ruleset, players []player, board, button string) *setup {
	conventions := playableConventions(r)
	if len(conventions) == 0 {
		return nil
	}
	return &setup{Ruleset: r.Info().Name, Board: board, Button: button, Players: players, Conventions: conventions}
}

func (*playPage) Title() string { return "Play" }

func (e *Explorer) play(r *request, s *solver.Solver) (page, error) {
	m, err := e.match(r, s)
	if err != nil {
		return nil, err
	}
	moves, err := m.answer(r)
	if err != nil {
		return nil, err
	}
	position, err := m.position(r)
	if err != nil {
		return nil, err
	}
	result, err := s.Solve(r, position, m.request)
	if err != nil {
		return nil, err
	}
	players, ending := playersOf(s.Ruleset()), m.ending(result.Outcome, m.mover())
	p := &playPage{
		game: gameOf(s, position), Convention: result.Convention, You: players[m.you].Letter, Starter: players[m.starter].Letter,
		Turns: []turn{}, Offers: []offer{}, Over: len(moves) == 0, Winner: ending.Text,
		Hints: r.Get("hints") != "", Players: players, match: m,
	}
	p.Forecast = p.tell(ending)
	switch a := m.arena.(type) {
	case *boardArena:
		p.Board, p.Editable = a.parameter(a.start), true
		p.list(moves)
		err = p.drawBoard(r, a)
	case *namedArena:
		p.Board, p.Editable, p.by = a.start.String(), hasEdits(s, a.start), byName
		p.list(moves)
		err = s.Budget().Run(r, func() { p.drawParts(position) })
	}
	if err != nil {
		return nil, err
	}
	p.Setup = setupOf(s.Ruleset(), players, p.Board, "New game")
	p.Setup.You, p.Setup.Starter, p.Setup.Convention = p.You, p.Starter, p.Convention
	p.Setup.By, p.Setup.Plain = p.by, !p.Over
	return p, nil
}

// tell says how a game ends, from the reader's side.
func (p *playPage) tell(ending solver.Ending) string {
	wins, safeLists := ending.Wins(solver.Player(p.match.you)), p.Convention.Traits().SafeLists
	switch {
	case safeLists && p.Over && !wins:
		return "you lose"
	case safeLists && !wins:
		return "the others can make you lose"
	case safeLists && !p.Over:
		return "you are safe"
	case wins:
		return "you win"
	case ending.Winner == solver.Nobody && ending.Decider == solver.Nobody:
		return "nobody surely wins"
	}
	return resultOf(p.match.solver.Info(), p.Players, p.Convention, ending)
}

// list adds the moves made, and those on offer.
func (p *playPage) list(moves []numberedMove) {
	m := p.match
	for i, move := range m.played {
		made := turn{Player: p.Players[m.playerAt(i)].Letter, Tile: move.number, Move: move.name}
		if p.by == byName {
			made.Left = gameOf(m.solver, move.result.To)
		}
		p.Turns = append(p.Turns, made)
	}
	for _, move := range moves {
		judged := move.result
		p.Offers = append(p.Offers, offer{
			Tile: move.number, To: judged.To.String(), Winner: judged.Winner, Best: judged.Best, Move: move.name, move: move,
			URL:    p.address(append(slices.Clip(m.played), move), p.Hints),
			Result: resultOf(m.solver.Info(), p.Players, p.Convention, m.ending(judged.Outcome, m.you+1)),
		})
	}
	p.Choices = p.Offers
}

// maxParts is the number of parts that are drawn one by one.
const maxParts = 64

func (p *playPage) drawParts(position solver.Position) {
	s := p.match.solver
	parts := namedParts(s, position)
	width, height := 250.0, 200.0
	if len(parts) < 2 || len(parts) > maxParts {
		parts, width, height = []solver.Position{position}, 600, 360
	}
	for _, part := range parts {
		figure := draw.Position(s.Ruleset(), part).Figure()
		p.Parts = append(p.Parts, svg(figure.Within(width, height, 2.4)))
	}
}

func (p *playPage) address(played []numberedMove, hints bool, pairs ...string) string {
	numbers := make([]string, len(played))
	for i, move := range played {
		numbers[i] = strconv.Itoa(move.number)
	}
	all := []string{
		"ruleset", p.Ruleset, "board", p.Board, "by", p.by, "convention", unlessDefault(p.match.solver.Info(), p.Convention),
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

// Rule says why the game is over.
func (p *playPage) Rule() string {
	stuck := p.Players[p.match.mover()].Name
	traits := p.Convention.Traits()
	switch {
	case traits.StuckWins:
		return stuck + " cannot move, and so wins."
	case traits.SafeLists:
		return stuck + " cannot move, and so is the only loser."
	}
	return stuck + " cannot move, and the last to move wins."
}

// Here is the address of the game as it stands, with no cell picked.
func (p *playPage) Here() string { return p.address(p.match.played, p.Hints) }

// OtherHints is the address of the game with hints switched.
func (p *playPage) OtherHints() string { return p.address(p.match.played, !p.Hints, "pick", p.Picked) }

// Undo is the address of the game before the reader's last move, or nothing if he has made none.
func (p *playPage) Undo() string {
	for i := range slices.Backward(p.match.played) {
		if p.match.playerAt(i) == p.match.you {
			return p.address(p.match.played[:i], p.Hints)
		}
	}
	return ""
}

// Remainder is the address of the page of what is left.
func (p *playPage) Remainder() string {
	return p.Link("/position", "convention", unlessDefault(p.match.solver.Info(), p.Convention))
}
