package explorer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver/input"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// drawBoard draws the board with a button for each move or, if those would not be told apart,
// for each cell that can be picked next. A strip then gets none: its moves are few, and the cells
// that a long one shifts or topples come in no telling order.
func (p *playPage) drawBoard(r *request, a *boardArena) error {
	m, info := p.match, a.solver.Info()
	var made, buttons []draw.Play
	for i, move := range m.played {
		made = append(made, draw.Play{Move: move.cells, Player: int(move.player), Label: p.Players[move.player].Letter + strconv.Itoa(i+1)})
	}
	var picked picture.Move
	switch {
	case haveOwnPlaces(p.Offers):
		p.Direct = true
		for _, o := range p.Offers {
			buttons = append(buttons, p.moveButton(o, o.move.cells))
		}
	case a.now.Tiling != picture.Strip:
		var err error
		picked, err = p.pick(r.Get("pick"))
		if err != nil {
			return err
		}
		p.Stepwise = true
		buttons = p.stepButtons(a.now, len(picked))
	}
	shown, marks := marked(a.start, made, info.Players)
	if len(picked) > 0 {
		marks = append(marks, draw.Play{Move: unchanged(shown, picked), Player: int(m.you)})
	}
	figure := draw.Played(info, shown, marks, buttons)
	p.Figure = p.touchable(figure.Titled("a game on the board "+a.Notation().Write(a.start)), 600, 440)
	if p.Pictured() {
		for i, o := range p.Choices {
			p.Choices[i].Laid = svg(laid(info, a.now, o.move.cells, int(m.you), o.Move).Within(150, 110, 1))
		}
	}
	return nil
}

// haveOwnPlaces reports whether each move has one or two cells, with a middle that is no other move's.
func haveOwnPlaces(offers []offer) bool {
	taken := map[picture.Cell]bool{}
	for _, o := range offers {
		cells := o.move.cells
		first, last := cells[0], cells[len(cells)-1]
		twiceMiddle := picture.Cell{Row: first.Row + last.Row, Col: first.Col + last.Col}
		if len(cells) > 2 || taken[twiceMiddle] {
			return false
		}
		taken[twiceMiddle] = true
	}
	return true
}

// pick keeps the choices that begin with the named cells, as in a1-b1, and returns those cells.
func (p *playPage) pick(names string) (picture.Move, error) {
	if names == "" {
		return nil, nil
	}
	count := 1 + strings.Count(names, "-")
	p.Picked = names
	p.Choices = slices.DeleteFunc(slices.Clone(p.Offers), func(o offer) bool {
		return len(o.move.cells) < count || o.move.cells[:count].String() != names
	})
	if len(p.Choices) == 0 {
		return nil, input.Errorf("none of your moves begins with the cells %.40q", names)
	}
	return p.Choices[0].move.cells[:count], nil
}

// stepButtons sorts the choices by their next cell. A move that has no more goes on its first, as
// an amazon's arrow does when she shoots back to where she stood.
func (p *playPage) stepButtons(board picture.Board, picked int) (buttons []draw.Play) {
	var cells []picture.Cell
	through := map[picture.Cell][]offer{}
	for _, o := range p.Choices {
		next := o.move.cells[0].Cell
		if len(o.move.cells) > picked {
			next = o.move.cells[picked].Cell
		}
		if through[next] == nil {
			cells = append(cells, next)
		}
		through[next] = append(through[next], o)
	}
	for _, c := range cells {
		offers := through[c]
		place := picture.Cover(c)
		if _, isStone := board.At(c).Owner(); isStone {
			place = unchanged(board, place) // which gets a smaller button
		}
		switch {
		case len(offers) == 1:
			buttons = append(buttons, p.moveButton(offers[0], place))
		case len(offers[0].move.cells) > picked: // else they differ only in their pieces, and are chosen from the list
			buttons = append(buttons, p.pickButton(offers, picked, place))
		}
	}
	return buttons
}

func (p *playPage) moveButton(o offer, place picture.Move) draw.Play {
	label, title := "+", "play "+o.Move
	if p.Hints {
		label = p.hint(o.move)
		title += ": then " + o.Result
	}
	id := fmt.Sprintf("move-%d-%d", len(p.Turns), o.Tile)
	return draw.Play{Move: place, Player: int(p.match.you), Label: label, Link: &draw.Link{Href: o.URL, Label: title, ID: id, Class: "live offer"}}
}

// pickButton picks one more cell of some moves. Its hint is that of the best of them.
func (p *playPage) pickButton(offers []offer, picked int, place picture.Move) draw.Play {
	names := offers[0].move.cells[:picked+1].String()
	label := "…"
	if p.Hints {
		moves := make([]numberedMove, len(offers))
		for i, o := range offers {
			moves[i] = o.move
		}
		label = p.hint(bestOf(moves))
	}
	return draw.Play{Move: place, Player: int(p.match.you), Label: label, Link: &draw.Link{
		Href: p.address(p.match.played, p.Hints, "pick", names), Label: "pick " + names,
		ID: fmt.Sprintf("pick-%d-%s", len(p.Turns), names), Class: "live offer",
	}}
}

// hint fits a move's result on a button.
func (p *playPage) hint(move numberedMove) string {
	m := p.match
	switch {
	case !m.rule.Traits().SafeLists:
		return move.result.Winner
	case m.endingAfter(move).Wins(m.you):
		return "✓"
	}
	return "×"
}
