package explorer

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/cgtdb/cgtdb/solver"
	"github.com/cgtdb/cgtdb/solver/picture"
)

// A graphArena keeps each vertex's number and place throughout a match. It moves by the script's
// plain twin, which renumbers and splits nothing.
type graphArena struct {
	solver, plain *solver.Solver
	start         string
	parts         []solver.Position // of the twin
	orders        []int             // the vertices that each part began with
}

// graphArenaOf reports false unless the text is graphs, and nothing else.
func graphArenaOf(ctx context.Context, s *solver.Solver, text string) (*graphArena, bool) {
	scripted, ok := s.Ruleset().(solver.Scripted)
	if !ok {
		return nil, false
	}
	a := &graphArena{solver: s, plain: solver.New(scripted.Plain(), s.Budget().Limits())}
	start, err := a.plain.Parse(ctx, text)
	if err != nil || solver.IsLiteral(start) {
		return nil, false
	}
	a.start, a.parts = start.String(), slices.Clone(start.Parts())
	for _, part := range a.parts {
		g, ok := a.graphOf(part)
		if !ok {
			return nil, false
		}
		a.orders = append(a.orders, len(g.Vertices))
	}
	return a, len(a.parts) > 0
}

func (a *graphArena) graphOf(part solver.Position) (picture.Graph, bool) {
	pictured, ok := a.plain.Ruleset().(solver.Pictured)
	if !ok {
		return picture.Graph{}, false
	}
	g, ok := pictured.Picture(part).(picture.Graph)
	return g, ok && !g.Grounded
}

// inPlace returns the graph that a part has become, with gaps for any last vertices that have gone.
func (a *graphArena) inPlace(i int, part solver.Position) (picture.Graph, bool) {
	g, ok := a.graphOf(part)
	gone := make([]picture.Piece, max(0, a.orders[i]-len(g.Vertices)))
	g.Vertices = slices.Concat(g.Vertices, gone)
	return g, ok
}

// spellSum joins parts in their order.
func spellSum(parts []solver.Position) string {
	var terms []string
	for _, part := range parts {
		terms = append(terms, part.String())
	}
	return joinTerms(terms)
}

// joinTerms leaves out the empty games.
func joinTerms(terms []string) string {
	terms = slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return term == "" || term == "0" })
	if len(terms) == 0 {
		return "0"
	}
	return strings.Join(terms, "+")
}

func (a *graphArena) position(ctx context.Context) (solver.Position, error) {
	return a.solver.Parse(ctx, spellSum(a.parts))
}

func (a *graphArena) spellAfter(move numberedMove) string {
	parts := slices.Clone(a.parts)
	parts[move.part] = move.to
	return spellSum(parts)
}

func (a *graphArena) after(ctx context.Context, move numberedMove) (solver.Position, error) {
	return a.solver.Parse(ctx, a.spellAfter(move))
}

func (a *graphArena) play(move numberedMove) { a.parts[move.part] = move.to }

func (a *graphArena) legalMoves(ctx context.Context, player solver.Player) (numbered []numberedMove, err error) {
	for i, part := range a.parts {
		moves, err := a.plain.ListMoves(ctx, part, player)
		if err != nil {
			return nil, err
		}
		for _, move := range moves {
			if len(a.parts) > 1 {
				move.Name = strconv.Itoa(i+1) + ":" + move.Name
			}
			numbered = append(numbered, numberedMove{player: player, number: len(numbered), name: move.Name, to: move.To, part: i})
		}
	}
	return numbered, nil
}
