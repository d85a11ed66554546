package explorer

import (
	"slices"

	"github.com/cgtdb/cgtdb/query/draw"
	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// drawGraphs draws each part with its vertices in their places, and a button for each move if each has a place of its own.
func (p *playPage) drawGraphs(a *graphArena) {
	info := a.solver.Info()
	buttons := p.graphButtons(a)
	p.Direct = buttons != nil
	width, height := partBox(len(a.parts))
	for i, part := range a.parts {
		figure := a.figure(i, part)
		if g, ok := a.inPlace(i, part); ok {
			figure = draw.PlayedGraph(info, g, buttons[i]).Titled("the graph " + part.String())
		}
		p.Parts = append(p.Parts, p.touchable(figure, width, height))
	}
	for i, o := range p.Choices {
		p.Choices[i].Leaves = a.spellAfter(o.move)
		if p.Pictured() {
			p.Choices[i].Laid = svg(a.figure(o.move.part, o.move.to).Within(140, 140, 1))
		}
	}
}

func (a *graphArena) figure(i int, part solver.Position) draw.Figure {
	g, ok := a.inPlace(i, part)
	if !ok {
		return draw.Position(a.plain.Ruleset(), part).Figure()
	}
	return draw.Shape(a.solver.Info(), g, part.String()).Figure()
}

// graphButtons returns those of each part, or nil unless every move changes one vertex or edge, and no other move does that one.
func (p *playPage) graphButtons(a *graphArena) map[int][]draw.GraphPlay {
	buttons := map[int][]draw.GraphPlay{}
	for _, o := range p.Offers {
		i := o.move.part
		before, isGraph := a.inPlace(i, a.parts[i])
		after, _ := a.inPlace(i, o.move.to) // a graph that has gone has only gaps
		places := changedPlaces(before, after)
		if !isGraph || len(places) != 1 {
			return nil
		}
		button := draw.GraphPlay{Play: p.moveButton(o, nil), From: places[0].From, To: places[0].To}
		taken := slices.ContainsFunc(buttons[i], func(other draw.GraphPlay) bool { return other.From == button.From && other.To == button.To })
		if taken {
			return nil
		}
		buttons[i] = append(buttons[i], button)
	}
	return buttons
}

// changedPlaces lists the vertices that a move changes, each as a loop, or else the edges that it does.
func changedPlaces(before, after picture.Graph) (places []picture.Edge) {
	for v, piece := range before.Vertices {
		if v >= len(after.Vertices) || after.Vertices[v] != piece {
			places = append(places, picture.Edge{From: v, To: v})
		}
	}
	if places != nil {
		return places
	}
	return slices.DeleteFunc(slices.Clone(before.Edges), func(e picture.Edge) bool { return slices.Contains(after.Edges, e) })
}
